/**
 * The loops for a kernel that observes its group: its phases in turn, each over the group's work-items.
 *
 *     phase 0: a();        run(group) { clear local memory;
 *     phase 1: b();   ->     for each work-item: a();
 *                            for each work-item: b(); }
 */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { FixedRoot, IdNode, IrFunction, Parameter, Value } from '../../ir/nodes';
import { U32 } from '../../ir/types';
import type { Size3 } from '../../variant';
import { countUp, parameter, SCRATCH, ZERO_MEMORY } from '../machine';
import type { MemoryLayout } from '../memory-layout';
import type { GroupValues } from '../passes/saved-values';
import { type PhasePlan, resumptionOrder } from '../passes/split-at-barriers';
import { AXES, define, instantiate, SINGLE, type Sweep, type Versions } from './versions';

export function runGroups(name: string, plan: PhasePlan, localSize: Size3, layout: MemoryLayout): IrFunction {
  const group = AXES.map((axis) => parameter(`group${axis}`));
  const phases = plan.phases.map((each, index) => runPhase(`${name}.phase${index}`, each, group, localSize));
  return define(name, group, (builder) => {
    const { offset, bytes } = layout.localMemory;
    if (bytes > 0) builder.target(ZERO_MEMORY, [builder.op('add', builder.target(SCRATCH), offset), u32(bytes)]);
    const run = (phase: IrFunction): void => {
      builder.call(phase, group);
      if (plan.groupValues) passOn(builder, plan.groupValues, layout);
    };
    for (const phase of plan.pending ? phases.slice(0, 1) : phases) run(phase);
    const { pending } = plan;
    if (!pending) return;
    const resume = (root: FixedRoot, index: number, then: () => void): void => {
      const flag = builder.op('add', layout.base(builder, root), 4 * index);
      const waiting = builder.add({ op: 'read', type: U32, root, args: [flag], align: 4, volatile: true });
      builder.if(builder.op('ne', waiting, 0), () => {
        builder.write(root, flag, u32(0), 4);
        run(phases[index]);
        then();
      });
    };
    builder.loop('phases', () =>
      builder.block('next', (next) => {
        for (const index of resumptionOrder(plan)) resume(pending, index, () => builder.break(next));
        builder.return();
      }),
    );
  });
}

function passOn(builder: Builder, { read, written }: GroupValues, layout: MemoryLayout): void {
  if (read.bytes === 0) return;
  countUp(builder, u32(0), u32(read.bytes), 4, (offset) => {
    const [from, to] = [written, read].map((root) => builder.op('add', layout.base(builder, root), offset));
    const word = builder.add({ op: 'read', type: U32, root: written, args: [from], align: 4, volatile: true });
    builder.write(read, to, word, 4);
  });
}

function runPhase(
  name: string,
  { body, edges = { body, step: SINGLE }, fast }: Versions,
  group: readonly Parameter[],
  localSize: Size3,
): IrFunction {
  const idValue = (builder: Builder, { id, dimension }: IdNode, local: Value): Value => {
    if (id !== 'global') return id === 'local' ? local : group[dimension];
    return builder.op('add', builder.op('mul', group[dimension], localSize[dimension]), local);
  };
  const sweep = (suffix: string, { body, step }: Sweep): IrFunction =>
    define(`${name}.${suffix}`, group, (builder) => {
      const nest = (axis: number, ids: readonly Value[]): void => {
        if (axis < 0) instantiate(builder, body, (copier, id) => idValue(copier, id, ids[id.dimension]));
        else if (localSize[axis] === step[axis]) nest(axis - 1, [u32(0), ...ids]);
        else countUp(builder, u32(0), u32(localSize[axis]), step[axis], (index) => nest(axis - 1, [index, ...ids]));
      };
      nest(2, []);
    });
  if (!fast) return sweep('general', edges);
  const { applies } = fast;
  if (!applies) return sweep('fast', fast);
  return define(name, group, (builder) => {
    const corners = AXES.flatMap((axis) => {
      const first = builder.op('mul', group[axis], localSize[axis]);
      return [first, builder.op('add', first, localSize[axis] - 1)];
    });
    builder.if(
      builder.call(applies, corners),
      () => builder.call(sweep('fast', fast), group),
      () => builder.call(sweep('general', edges), group),
    );
  });
}
