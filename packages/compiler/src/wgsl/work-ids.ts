/** The entry point's signature, and the ids that it gives. */

import type { Builder } from '../ir/builder';
import { u32 } from '../ir/constants';
import type { IdNode, Value } from '../ir/nodes';
import { U32 } from '../ir/types';
import { LAUNCH_HEADER } from '../launch-block';
import type { Size3, Variant } from '../variant';
import type { LaunchUniform } from './memory/launch-uniform';
import type { ModuleScope } from './module-scope';
import { callNative } from './native';

const AXES = ['x', 'y', 'z'] as const;

/** By the launch's count of dimensions. Rows of 32 give each warp one stretch of memory. */
const DEFAULT_SIZES: readonly Size3[] = [
  [256, 1, 1],
  [32, 8, 1],
  [8, 8, 4],
];

export class WorkIds {
  readonly workgroupSize: Size3;
  /** The size on each axis, as a literal or an override. */
  private readonly sizeNames: readonly string[];
  private readonly names: { readonly group: string; readonly local: string };
  private readonly values = new Map<string, Value>();

  constructor(
    private readonly variant: Variant,
    scope: ModuleScope,
    private readonly launch: LaunchUniform,
    private readonly prologue: Builder,
  ) {
    const size = variant.localSize ?? DEFAULT_SIZES[(variant.dimensions ?? 2) - 1];
    this.workgroupSize = size;
    this.names = { group: scope.namer.name('workgroup_id'), local: scope.namer.name('local_id') };
    this.sizeNames = AXES.map((axis, k) => {
      if (variant.localSize) return String(size[k]);
      const name = scope.namer.name(`group_size_${axis}`);
      scope.declarations.push(`override ${name}: u32 = ${size[k]};`);
      return name;
    });
  }

  signature(name: string): string {
    const { group, local } = this.names;
    const parameters = `@builtin(workgroup_id) ${group}: vec3u, @builtin(local_invocation_id) ${local}: vec3u`;
    return `@compute @workgroup_size(${this.sizeNames.join(', ')})\nfn ${name}(${parameters})`;
  }

  value(id: IdNode['id'], dimension: number): Value {
    const key = `${id}_${AXES[dimension]}`;
    const value = this.values.get(key) ?? this.compute(id, dimension, key);
    this.values.set(key, value);
    return value;
  }

  private compute(id: IdNode['id'], dimension: number, hint: string): Value {
    const { prologue: b, names, variant } = this;
    const axis = AXES[dimension];
    const word = (text: string, varying = false): Value => callNative(b, U32, [], { text: () => text, hint, varying });
    if (id === 'local') return word(`${names.local}.${axis}`, true);
    if (id === 'group') {
      return b.op('add', word(`${names.group}.${axis}`), this.launch.word(b, LAUNCH_HEADER.firstGroup + 4 * dimension));
    }
    const size = variant.localSize ? u32(variant.localSize[dimension]) : word(this.sizeNames[dimension]);
    const sum = b.op('add', b.op('mul', this.value('group', dimension), size), this.value('local', dimension));
    return callNative(b, U32, [sum], { text: (text) => text, hint, named: true });
  }
}
