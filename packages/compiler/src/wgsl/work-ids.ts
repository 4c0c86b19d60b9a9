/** The work-group's size, and the ids that the entry point's inputs give. */

import type { Builder } from '../ir/builder';
import { u32 } from '../ir/constants';
import type { IdNode, Value } from '../ir/nodes';
import { U32 } from '../ir/types';
import { LAUNCH_HEADER } from '../launch-block';
import type { Size3, Variant } from '../variant';
import type { LaunchUniform } from './memory/launch-uniform';
import type { ModuleScope } from './module-scope';
import { addOperation } from './operation';

const AXES = ['x', 'y', 'z'] as const;

/** By the launch's count of dimensions. Rows of 32 give each warp one stretch of memory. */
const DEFAULT_SIZES: readonly Size3[] = [
  [256, 1, 1],
  [32, 8, 1],
  [8, 8, 4],
];

export class WorkIds {
  private readonly values = new Map<string, Value>();

  constructor(
    private readonly variant: Variant,
    private readonly scope: ModuleScope,
    private readonly launch: LaunchUniform,
    private readonly prologue: Builder,
  ) {
    const size = variant.localSize ?? DEFAULT_SIZES[(variant.dimensions ?? 2) - 1];
    const spellings = AXES.map((axis, k) => {
      if (variant.localSize) return String(size[k]);
      const name = scope.namer.name(`group_size_${axis}`);
      scope.declarations.push(`override ${name}: u32 = ${size[k]};`);
      return name;
    });
    scope.workgroup = { size, spellings };
    // Named before any variable of the kernel can take these names.
    scope.input('workgroup_id');
    scope.input('local_invocation_id');
  }

  value(id: IdNode['id'], dimension: number): Value {
    const key = `${id}_${AXES[dimension]}`;
    const value = this.values.get(key) ?? this.compute(id, dimension, key);
    this.values.set(key, value);
    return value;
  }

  private compute(id: IdNode['id'], dimension: number, name: string): Value {
    const { prologue: b, scope, variant } = this;
    const axis = AXES[dimension];
    const traits = { name, hint: name, result: U32, effect: 'none' } as const;
    const word = (text: string, varying = false): Value => addOperation(b, { ...traits, spell: () => text, varying });
    if (id === 'local') return word(`${scope.input('local_invocation_id')}.${axis}`, true);
    if (id === 'group') {
      const inDispatch = word(`${scope.input('workgroup_id')}.${axis}`);
      return b.op('add', inDispatch, this.launch.word(b, LAUNCH_HEADER.firstGroup + 4 * dimension));
    }
    const size = variant.localSize ? u32(variant.localSize[dimension]) : word(scope.workgroup.spellings[dimension]);
    const sum = b.op('add', b.op('mul', this.value('group', dimension), size), this.value('local', dimension));
    return addOperation(b, { ...traits, spell: (text) => text, named: true }, [sum]);
  }
}
