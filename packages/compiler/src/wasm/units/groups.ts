/** The loops for a kernel that observes its group: its phases in turn, each over the group's work-items. */

import type { Builder } from '../../ir/builder';
import { constantNumber, u32 } from '../../ir/constants';
import type { Body, FixedRoot, IdNode, IrFunction, Parameter, Value } from '../../ir/nodes';
import { U32 } from '../../ir/types';
import type { Size3 } from '../../variant';
import { countUp, parameter, SCRATCH, ZERO_MEMORY } from '../machine';
import type { MemoryLayout, Span } from '../memory-layout';
import type { PhasePlan } from '../passes/split-at-barriers';
import { AXES, define, type IdBounds, instantiate, SINGLE, type Versions } from './versions';

const LOCAL_FENCE = 1;

export interface GroupMemory {
  readonly layout: MemoryLayout;
  readonly local: Span;
  /** The checker's record of local accesses since the last barrier. */
  readonly shadows: Span;
}

/** `versions` has one entry for each phase of the plan. */
export function runGroups(
  name: string,
  plan: PhasePlan,
  versions: readonly Versions[],
  localSize: Size3,
  memory: GroupMemory,
): IrFunction {
  const group = AXES.map((axis) => parameter(`group${axis}`));
  const phases = versions.map((each, index) => runPhase(`${name}.phase${index}`, each, group, localSize));
  return define(name, group, (builder) => {
    const zero = ({ offset, bytes }: Span): void => {
      if (bytes > 0) builder.call(ZERO_MEMORY, [builder.op('add', SCRATCH, offset), u32(bytes)]);
    };
    zero(memory.local);
    zero(memory.shadows);
    for (const phase of plan.pending ? phases.slice(0, 1) : phases) builder.call(phase, group);
    const { pending } = plan;
    if (!pending) return;
    const resume = (root: FixedRoot, index: number, then: () => void): void => {
      const flag = builder.op('add', memory.layout.base(builder, root), 4 * index);
      const waiting = builder.add({ op: 'read', type: U32, root, args: [flag], align: 4, volatile: true });
      builder.if(builder.op('ne', waiting, 0), () => {
        builder.write(root, flag, u32(0), 4);
        const fences = constantNumber(plan.phases[index].barrier?.args[0] ?? u32(0)) ?? LOCAL_FENCE;
        if (fences & LOCAL_FENCE) zero(memory.shadows);
        builder.call(phases[index], group);
        then();
      });
    };
    builder.loop('phases', () =>
      builder.block('next', (next) => {
        for (let index = 1; index < phases.length; index++) resume(pending, index, () => builder.break(next));
        builder.return();
      }),
    );
  });
}

function runPhase(
  name: string,
  { general, fast }: Versions,
  group: readonly Parameter[],
  localSize: Size3,
): IrFunction {
  const idValue = (builder: Builder, { id, dimension }: IdNode, local: Value): Value => {
    if (id !== 'global') return id === 'local' ? local : group[dimension];
    return builder.op('add', builder.op('mul', group[dimension], localSize[dimension]), local);
  };
  const sweep = (suffix: string, body: Body, step: Size3): IrFunction =>
    define(`${name}.${suffix}`, group, (builder) => {
      const nest = (axis: number, ids: readonly Value[]): void => {
        if (axis < 0) instantiate(builder, body, (copier, id) => idValue(copier, id, ids[id.dimension]));
        else if (localSize[axis] === step[axis]) nest(axis - 1, [u32(0), ...ids]);
        else countUp(builder, u32(0), u32(localSize[axis]), step[axis], (index) => nest(axis - 1, [index, ...ids]));
      };
      nest(2, []);
    });
  if (!fast) return sweep('general', general, SINGLE);
  const { applies } = fast;
  if (!applies) return sweep('fast', fast.body, fast.step);
  return define(name, group, (builder) => {
    const bounds: IdBounds = (id) => [
      idValue(builder, id, u32(0)),
      idValue(builder, id, u32(localSize[id.dimension] - 1)),
    ];
    builder.if(
      applies(builder, bounds),
      () => builder.call(sweep('fast', fast.body, fast.step), group),
      () => builder.call(sweep('general', general, SINGLE), group),
    );
  });
}
