/**
 * The loops for a kernel that cannot observe its group. A box is `x0` to `x1` and `y0` to `y1`, ends excluded, at `z`.
 *
 *     body(x, y);   ->   run(tile) { if the whole box is interior: for y, for x in fours: fast(x, y);
 *                                    else halve the box, or if it is small: for y, for x: body(x, y); }
 */

import type { IrFunction, Parameter, Value } from '../../ir/nodes';
import { LAUNCH_HEADER } from '../../launch-block';
import { WASM_JOB } from '../abi';
import { countUp, parameter, procedure } from '../machine';
import { jobField } from '../memory-layout';
import { AXES, define, type FastPath, instantiate, SINGLE, type Sweep, type Versions } from './versions';

/** A box of this many work-items is not worth halving again to find its interior. */
const SMALLEST_BOX = 32;
/** Nor is one of this many, if its centre is not interior. */
const SMALLEST_OUTER_BOX = 1024;

export function runTiles(name: string, { body: general, edges, fast }: Versions): IrFunction {
  const box = ['x0', 'x1', 'y0', 'y1', 'z'].map((bound) => parameter(bound));
  const [x0, x1, y0, y1, z] = box;
  const sweep = (suffix: string, { body, step }: Sweep): IrFunction =>
    define(`${name}.${suffix}`, box, (builder) =>
      countUp(builder, y0, y1, step[1], (y) =>
        countUp(builder, x0, x1, step[0], (x) => instantiate(builder, body, (_, id) => [x, y, z][id.dimension])),
      ),
    );
  const single = sweep('general', { body: general, step: SINGLE });
  const cover = fast
    ? subdivide(name, box, fast, { fast: sweep('fast', fast), general: edges ? sweep('edges', edges) : single, single })
    : single;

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

/** Halves a box until each piece suits the fast path, or is too small to matter. `single` takes what is left of a step. */
function subdivide(
  name: string,
  box: readonly Parameter[],
  { step, applies: test }: FastPath,
  { fast, general, single }: Record<'fast' | 'general' | 'single', IrFunction>,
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
      builder.if(builder.op('eq', whole, 0), () => finish(single, box));
      builder.if(builder.op('ne', whole, size), () => cut(whole));
    }
    if (!test) return finish(fast, box);

    const last = (end: Value): Value => builder.op('sub', end, 1);
    const passes = (...[left, right, top, bottom]: Value[]): Value =>
      builder.call(test, [left, last(right), top, last(bottom), z, z]);
    const half = (size: Value, axis: number): Value => builder.op('and', builder.op('shr', size, 1), -step[axis]);
    const area = builder.op('mul', width, height);
    builder.if(passes(x0, x1, y0, y1), () => finish(fast, box));
    builder.if(builder.op('le', area, SMALLEST_BOX), () => finish(general, box));

    // The middle row and column tell which way the edge runs, and so which cut leaves one half clear of it.
    const middle = (start: Value, size: Value): Value[] => {
      // A little off the middle, where a row of a power of two would end.
      const at = builder.op('add', start, builder.op('shr', builder.op('mul', size, 29), 6));
      return [at, builder.op('add', at, 1)];
    };
    const [column, row] = [middle(x0, width), middle(y0, height)];
    builder.if(builder.op('and', builder.op('gt', height, step[1]), passes(x0, x1, ...row)), () =>
      cutY(half(height, 1)),
    );
    builder.if(passes(...column, y0, y1), () => {
      builder.if(builder.op('gt', width, step[0]), () => cutX(half(width, 0)));
      finish(general, box);
    });
    builder.if(
      builder.op('and', builder.op('le', area, SMALLEST_OUTER_BOX), builder.op('not', passes(...column, ...row))),
      () => finish(general, box),
    );
    builder.if(builder.op('and', builder.op('ge', width, height), builder.op('gt', width, step[0])), () =>
      cutX(half(width, 0)),
    );
    return cutY(half(height, 1));
  }).body;
  return cover;
}
