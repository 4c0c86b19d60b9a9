/** The ways to share work-items out among invocations. */

import type { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { IdNode, Value } from '../ir/nodes';
import { LAUNCH_HEADER } from '../launch-block';
import { addId, type LaunchBinding } from '../passes/bind-launch';
import type { MergedItems } from './lockstep';
import { IRREGULAR } from './lockstep-plan';

/**
 * The work-items that the first invocation does, for a count of 2 and a launch of 16 in groups of 4:
 * - `neighbours`: 0 and 1.
 * - `spread`: 0 and 8, so that neighbouring invocations go on touching neighbouring elements.
 * - `spread-in-group`: 0 and 2, which is the same within each work-group.
 * - `groups`: 0 and 4, which have the same local id in neighbouring work-groups.
 */
export type Arrangement = 'neighbours' | 'spread' | 'spread-in-group' | 'groups';

export interface Arranged {
  readonly arrangement: Arrangement;
  readonly axis: 0 | 1;
  readonly count: number;
}

/** How many invocations share the launch's work-items along an axis. */
export function invocationsAlong(b: Builder, launch: LaunchBinding, axis: number, count: number): Value {
  return b.op('div', b.op('add', launch.header(b, LAUNCH_HEADER.globalSize, axis), count - 1), count);
}

export function itemsOf({ arrangement, axis, count }: Arranged, launch: LaunchBinding): MergedItems {
  const ownLocalMemory = arrangement === 'groups';
  const shared: IdNode['id'] = ownLocalMemory ? 'local' : 'group';
  const common = (stride: number): Omit<MergedItems, 'id'> => ({
    count,
    ownLocalMemory,
    strideOfId: ({ id, dimension }) => (dimension === axis && id !== shared ? stride : 0),
  });
  const scaled = (b: Builder, id: IdNode['id'], item: number): Value =>
    b.op('add', b.op('mul', addId(b, id, axis), count), item);
  const groupSize = launch.variant.localSize?.[axis] ?? 1;
  const globalId = (b: Builder, group: Value, local: Value): Value => b.op('add', b.op('mul', group, groupSize), local);

  switch (arrangement) {
    case 'neighbours':
      return { ...common(1), id: (b, { id }, item) => scaled(b, id, item) };
    case 'spread':
      return {
        ...common(IRREGULAR),
        id: (b, _, item) =>
          b.op('add', addId(b, 'global', axis), b.op('mul', invocationsAlong(b, launch, axis, count), item)),
      };
    case 'spread-in-group':
      return {
        ...common(groupSize / count),
        id(b, { id }, item) {
          const local = b.op('add', addId(b, 'local', axis), (item * groupSize) / count);
          return id === 'local' ? local : globalId(b, addId(b, 'group', axis), local);
        },
      };
    case 'groups':
      return {
        ...common(IRREGULAR),
        id: (b, { id }, item) =>
          id === 'group' ? scaled(b, id, item) : globalId(b, scaled(b, 'group', item), addId(b, 'local', axis)),
        exists: (b, item) =>
          item === 0
            ? bool(true)
            : b.op('lt', scaled(b, 'group', item), launch.header(b, LAUNCH_HEADER.numGroups, axis)),
      };
  }
}
