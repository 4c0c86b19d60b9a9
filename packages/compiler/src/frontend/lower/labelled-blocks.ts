/**
 * `goto`, and falling through `case` labels, as structured control flow.
 *
 * Labels are numbered in source order, and one variable holds the number of the label that control is on its way to,
 * or 0. A block is cut into segments, each starting at an item that has labels in it. A jump sets the variable and
 * leaves the current segment of the innermost block that holds its label; segments that end before the label skip
 * themselves, an `if` or a loop round the label lets control in without its test, and the label clears the variable.
 * A jump backwards starts the block again. This takes any flow, irreducible too, without copying code or nesting deeper
 * for more labels.
 *
 * The back ends expect a group to reach a barrier in the same trip of every loop round it. So the items between two
 * barriers form a stretch, and a jump backwards within a stretch starts only that stretch again.
 */
import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { Body, Label } from '../../ir/nodes';
import { mapBodies } from '../../ir/walk';
import type { LabelRange, Statement } from '../tree';
import type { LabelledBlock, Lowering } from './context';

interface Item {
  readonly body: Body;
  readonly jumps: LabelledBlock['jumps'];
  /** The last label before it, and the last in or before it. */
  readonly before: number;
  readonly through: number;
  readonly synchronizes: boolean;
}

export function lowerGoto({ builder, destination, labelledBlocks }: Lowering, id: number): void {
  const block = labelledBlocks.findLast(({ labels }) => labels.first <= id && id <= labels.last) as LabelledBlock;
  const standIn = { name: 'goto' };
  block.jumps.set(standIn, id);
  builder.set(destination, u32(id));
  builder.break(standIn);
}

export function lowerLabelledBlock(lowering: Lowering, statements: readonly Statement[], labels: LabelRange): void {
  const { builder, labelledBlocks, destination } = lowering;
  const items = lowerItems(lowering, statements, labels);
  const repeats = items.some((item) => jumpsBack(item, 0, item.through));
  const stretches = repeats ? cut(items, (item, previous) => item.synchronizes || previous.synchronizes) : [items];
  // Nothing can be on its way to a label when the function starts.
  const entered = repeats || labelledBlocks.length > 0 || lowering.breakTarget !== undefined;

  /** A jump to a label up to `outside` takes `again`, and one to a later label behind it, `nearby`. */
  const addSegments = (stretch: readonly Item[], outside: number, again?: Label, nearby?: Label): void => {
    for (const segment of cut(stretch, (item) => item.through > item.before)) {
      const { through } = segment[0];
      builder.block('segment', (next) => {
        if (through < labels.last && (entered || segment[0] !== items[0])) {
          builder.breakIf(builder.op('gt', builder.get(destination), through), next);
        }
        const target = (id: number): Label => (id > through ? next : ((id > outside ? nearby : again) as Label));
        for (const item of segment) for (const node of withTargets(item, target)) builder.add(node);
      });
    }
  };
  const outsideOf = ([first]: readonly Item[]): number => (first.synchronizes ? first.through : first.before);
  const crosses = stretches.some((stretch) => stretch.some((item) => jumpsBack(item, 0, outsideOf(stretch))));
  restartable(builder, crosses, (again) => {
    for (const stretch of stretches) {
      const outside = outsideOf(stretch);
      const loops = stretch.some((item) => jumpsBack(item, outside, item.through));
      restartable(builder, loops, (nearby) => addSegments(stretch, outside, again, nearby));
    }
  });
}

function lowerItems(lowering: Lowering, statements: readonly Statement[], labels: LabelRange): Item[] {
  const block: LabelledBlock = { labels, jumps: new Map() };
  lowering.labelledBlocks.push(block);
  let through = 0;
  const items = statements.map((statement): Item => {
    const { barriers } = lowering;
    const before = through;
    through = statement.labels?.last ?? before;
    block.jumps = new Map();
    const body = lowering.builder.body(() => lowering.statement(statement));
    return { body, jumps: block.jumps, before, through, synchronizes: lowering.barriers > barriers };
  });
  lowering.labelledBlocks.pop();
  return items;
}

/** Whether the item jumps to a label after the one and up to the other. */
function jumpsBack({ jumps }: Item, after: number, upTo: number): boolean {
  return jumps.size > 0 && [...jumps.values()].some((id) => id > after && id <= upTo);
}

function cut(items: readonly Item[], startsRun: (item: Item, previous: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index === 0 || startsRun(item, items[index - 1])) runs.push([item]);
    else runs[runs.length - 1].push(item);
  }
  return runs;
}

/** Builds code that, if `needed`, runs once more each time that it breaks to the label that it is given. */
function restartable(builder: Builder, needed: boolean, build: (again?: Label) => void): void {
  if (!needed) {
    build();
    return;
  }
  builder.loop('labels', (done) =>
    builder.block('again', (again) => {
      build(again);
      builder.break(done);
    }),
  );
}

function withTargets({ body, jumps }: Item, target: (id: number) => Label): Body {
  const retarget = (list: Body): Body =>
    list.map((node) => {
      const id = node.op === 'break' ? jumps.get(node.label) : undefined;
      return node.op === 'break' && id !== undefined ? { ...node, label: target(id) } : mapBodies(node, retarget);
    });
  return jumps.size > 0 ? retarget(body) : body;
}
