/**
 * Splits vectors of 8 and 16 lanes into vectors of 4.
 *
 *     float8 c = a + b;        float4 c0 = a0 + b0, c1 = a1 + b1;
 *
 * Requires: bitcasts are lane-wise.
 */

import { constant } from '../../ir/constants';
import { asNumeric, numeric } from '../../ir/types';
import { allLanes, gather, type LaneOf, range } from '../lanes';
import type { Program } from '../program';
import { type Representation, represent } from './representation';

const WIDE_VECTORS: Representation = {
  replaces: (type) => type.lanes > 4,
  partTypes: (type) => range(type.lanes / 4).map(() => numeric(type.scalar, 4)),
  partsOfConstant: ({ type, lanes }) => fours(lanes).map((part) => constant(numeric(type.scalar, 4), part)),
  lower(node, args, builder) {
    const type = asNumeric(node.type);
    const assemble = (lanes: readonly LaneOf[]) => fours(lanes).map((part) => gather(builder, part));
    switch (node.op) {
      case 'construct': {
        const lanes = allLanes(args.flat());
        return assemble(range(type.lanes).map((lane) => lanes[lane % lanes.length]));
      }
      case 'swizzle': {
        const lanes = allLanes(args[0]);
        return assemble(node.lanes.map((lane) => lanes[lane]));
      }
      case 'insert':
        return args[0].map((part, k) =>
          k === node.lane >> 2 ? builder.insert(part, args[1][0], node.lane & 3) : part,
        );
      default:
        // Lane-wise. Only a select's condition can be a scalar.
        return WIDE_VECTORS.partTypes(type).map((part, k) =>
          builder.add({ ...node, type: part, args: args.map((arg) => arg[k] ?? arg[0]) }),
        );
    }
  },
};

export const splitWideVectors = (program: Program): Program => represent(program, WIDE_VECTORS);

function fours<Item>(items: readonly Item[]): Item[][] {
  return range(Math.ceil(items.length / 4)).map((k) => items.slice(4 * k, 4 * k + 4));
}
