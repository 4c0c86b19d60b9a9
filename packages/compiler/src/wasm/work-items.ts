/**
 * The loops round a kernel's body. The module's `run` does one *unit*: a work-group or, for a kernel that cannot observe
 * its group, a tile of work-items. Units are short, so an engine that optimises a function between calls gets its chance.
 */

import { Builder } from '../ir/builder';
import { constant, constantNumber, u32 } from '../ir/constants';
import type { Body, FixedRoot, IdNode, IrFunction, Parameter, Value } from '../ir/nodes';
import { Rewriter } from '../ir/rewrite';
import { asNumeric, U32 } from '../ir/types';
import { LAUNCH_HEADER } from '../launch-block';
import type { Size3 } from '../variant';
import { WASM_JOB } from './abi';
import { exposedVariables } from './control-flow';
import { countUp, LANE, parameter, procedure, SCRATCH, ZERO_MEMORY } from './machine';
import { jobField, type MemoryLayout, type Span } from './memory-layout';
import { hoistInvariants } from './passes/hoist';
import type { PhasePlan } from './passes/split-at-barriers';

/** The least and greatest value that an id takes in some box of work-items. */
export type IdBounds = (id: IdNode) => readonly [first: Value, last: Value];

/** A body that does `step` work-items along each axis at once, and is right wherever `applies` says so. */
export interface FastPath {
  readonly body: Body;
  readonly step: Size3;
  /** Whether neighbouring work-items use pixels that are not neighbours. */
  readonly scattered?: boolean;
  readonly applies?: (builder: Builder, bounds: IdBounds) => Value;
}

export interface Versions {
  readonly general: Body;
  readonly fast?: FastPath;
}

const SINGLE: Size3 = [1, 1, 1];
const AXES = [0, 1, 2] as const;
const LOCAL_FENCE = 1;
/** A box of this many work-items is not worth halving again to find its interior. */
const SMALLEST_BOX = 32;

function define(name: string, parameters: readonly Parameter[], build: (builder: Builder) => void): IrFunction {
  const builder = new Builder();
  return procedure(name, parameters, hoistInvariants(builder.body(() => build(builder))));
}

/** One pass through a body, with its ids replaced. */
function instantiate(builder: Builder, body: Body, idValue: (builder: Builder, id: IdNode) => Value): void {
  for (const variable of exposedVariables(body)) builder.set(variable, constant(asNumeric(variable.type), 0));
  builder.block('work-item', (end) => {
    const copier: Rewriter = new Rewriter((node) => {
      if (node.op === 'id') return idValue(copier, node);
      if (node.op !== 'return') return undefined;
      copier.break(end);
      return null;
    });
    copier.replace(LANE, u32(0));
    for (const node of copier.body(() => copier.copy(body))) builder.add(node);
  });
}

export function runTiles(name: string, { general, fast }: Versions): IrFunction {
  const box = ['x0', 'x1', 'y0', 'y1', 'z'].map((bound) => parameter(bound));
  const [x0, x1, y0, y1, z] = box;
  const sweep = (suffix: string, body: Body, step: Size3): IrFunction =>
    define(`${name}.${suffix}`, box, (builder) =>
      countUp(builder, y0, y1, step[1], (y) =>
        countUp(builder, x0, x1, step[0], (x) => instantiate(builder, body, (_, id) => [x, y, z][id.dimension])),
      ),
    );
  const anywhere = sweep('general', general, SINGLE);
  const cover = fast ? subdivide(name, box, fast, sweep('fast', fast.body, fast.step), anywhere) : anywhere;

  const unit = AXES.map((axis) => parameter(`tile${axis}`));
  return define(name, unit, (builder) => {
    const bounds = [0, 1].flatMap((axis) => {
      const size = jobField(builder, WASM_JOB.tile + 4 * axis);
      const start = builder.op('mul', unit[axis], size);
      const end = jobField(builder, WASM_JOB.launch + LAUNCH_HEADER.globalSize + 4 * axis);
      return [start, builder.op('min', builder.op('add', start, size), end)];
    });
    builder.call(cover, [...bounds, unit[2]]);
  });
}

/** Halves a box until each piece suits the fast path, or is too small to matter. */
function subdivide(
  name: string,
  box: readonly Parameter[],
  { step, applies }: FastPath,
  fast: IrFunction,
  general: IrFunction,
): IrFunction {
  const [x0, x1, y0, y1, z] = box;
  const cover = { ...procedure(`${name}.cover`, box, []) };
  cover.body = define(cover.name, box, (builder) => {
    const finish = (callee: IrFunction, ...boxes: (readonly Value[])[]): void => {
      for (const piece of boxes) builder.call(callee, piece);
      builder.return();
    };
    const cutX = (width: Value): void => {
      const cut = builder.op('add', x0, width);
      finish(cover, [x0, cut, y0, y1, z], [cut, x1, y0, y1, z]);
    };
    const cutY = (height: Value): void => {
      const cut = builder.op('add', y0, height);
      finish(cover, [x0, x1, y0, cut, z], [x0, x1, cut, y1, z]);
    };
    const [width, height] = [builder.op('sub', x1, x0), builder.op('sub', y1, y0)];
    for (const [axis, size, cut] of [[0, width, cutX] as const, [1, height, cutY] as const]) {
      const whole = builder.op('and', size, -step[axis]);
      builder.if(builder.op('eq', whole, 0), () => finish(general, box));
      builder.if(builder.op('ne', whole, size), () => cut(whole));
    }
    if (!applies) return finish(fast, box);

    const last = (end: Value): Value => builder.op('sub', end, 1);
    const bounds = [[x0, last(x1)] as const, [y0, last(y1)] as const, [z, z] as const];
    builder.if(
      applies(builder, (id) => bounds[id.dimension]),
      () => finish(fast, box),
    );
    builder.if(builder.op('le', builder.op('mul', width, height), SMALLEST_BOX), () => finish(general, box));
    const half = (size: Value, axis: number): Value => builder.op('and', builder.op('shr', size, 1), -step[axis]);
    builder.if(builder.op('ge', width, height), () => cutX(half(width, 0)));
    return cutY(half(height, 1));
  }).body;
  return cover;
}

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
