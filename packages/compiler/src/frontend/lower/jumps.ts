/**
 * `goto` and `switch` as structured control flow.
 *
 * Labels are numbered in source order, and one variable holds the number of the label that control is on its way to,
 * or 0. A block is cut into segments, each starting at an item that has labels in it. A jump sets the variable and
 * leaves the current segment of the innermost block that holds its label; segments that end before the label skip
 * themselves, an `if` or a loop round the label lets control in without its test, and the label clears the variable.
 * A jump backwards starts the block again. This takes any flow, irreducible too, without copying code or nesting deeper
 * for more labels.
 */
import { NO_ARGS } from '../../ir/builder';
import { bool, u32 } from '../../ir/constants';
import type { Constant, Label, SwitchCase, Value } from '../../ir/nodes';
import { asNumeric, BOOL, VOID } from '../../ir/types';
import type { Expression, LabelRange, Statement, SwitchStatement } from '../tree';
import type { LabelledBlock, Lowering } from './context';
import { lowerValue } from './expressions';
import { lowerStatement } from './statements';

export function lowerLabelledBlock(lowering: Lowering, items: readonly Statement[], labels: LabelRange): void {
  const { builder, labelledBlocks } = lowering;
  const segments: Statement[][] = [];
  for (const item of items) {
    const previous = segments.at(-1);
    if (previous && !item.labels) previous.push(item);
    else segments.push([item]);
  }
  const block: LabelledBlock = { labels, segment: { name: '' }, lastLabel: 0, again: undefined };
  labelledBlocks.push(block);
  const bodies = segments.map((segment) => {
    block.segment = { name: 'segment' };
    block.lastLabel = segment[0].labels?.last ?? 0;
    const body = builder.body(() => {
      for (const item of segment) lowerStatement(lowering, item);
    });
    return { label: block.segment, lastLabel: block.lastLabel, body };
  });
  labelledBlocks.pop();

  const addSegments = (): void =>
    bodies.forEach(({ label, lastLabel, body }, index) => {
      // Nothing can be on its way to a label when the function starts, or past the last segment.
      const skips =
        index < bodies.length - 1 && (index > 0 || block.again || labelledBlocks.length > 0 || lowering.breakTarget);
      const guard = builder.body(() => {
        if (skips) builder.breakIf(builder.op('gt', builder.get(lowering.destination), lastLabel), label);
      });
      builder.add({ op: 'block', type: VOID, args: NO_ARGS, label, body: [...guard, ...body] });
    });
  const { again } = block;
  if (!again) {
    addSegments();
    return;
  }
  builder.loop('labels', (done) => {
    const body = builder.body(() => {
      addSegments();
      builder.break(done);
    });
    builder.add({ op: 'block', type: VOID, args: NO_ARGS, label: again, body });
  });
}

export function lowerGoto(lowering: Lowering, id: number): void {
  const block = lowering.labelledBlocks.findLast(
    ({ labels }) => labels.first <= id && id <= labels.last,
  ) as LabelledBlock;
  lowering.builder.set(lowering.destination, u32(id));
  if (id <= block.lastLabel) block.again ??= { name: 'again' };
  lowering.builder.break(id > block.lastLabel ? block.segment : (block.again as Label));
}

/** The test that guards `body`, in a statement that a jump may enter. */
export function lowerEntryTest(lowering: Lowering, condition: Expression, body: Statement): Value {
  const { builder } = lowering;
  const result = lowering.carrier(BOOL);
  const destination = builder.get(lowering.destination);
  builder.if(
    builder.op('eq', destination, 0),
    () => builder.set(result, lowerValue(lowering, condition)),
    () => builder.set(result, body.labels ? builder.op('le', destination, body.labels.last) : bool(false)),
  );
  return builder.get(result);
}

/** Statements that control runs through from one or more `case` labels at their start or among them. */
interface Run {
  readonly items: Statement[];
  readonly ids: number[];
  /** Whether a label stands after the first statement. */
  fallsThrough: boolean;
}

export function lowerSwitch(lowering: Lowering, statement: SwitchStatement & Statement): void {
  const { builder } = lowering;
  const { cases, body } = statement;
  const outer = lowering.breakTarget;
  const runs = statement.labels ? undefined : splitIntoRuns(body);
  const selector = runs && lowerValue(lowering, statement.selector);
  lowering.breakable('switch', (exit) => {
    /** Makes the label among `ids` that the selector chooses the destination. */
    const aim = (value: Value, ids: readonly number[]): void => {
      const arms = ids.map((id) => ({ ids: [id], build: () => builder.set(lowering.destination, u32(id)) }));
      dispatch(lowering, value, cases, arms, () => builder.break(exit()));
    };
    if (!runs || !selector) {
      const choose = (): void => aim(lowerValue(lowering, statement.selector), [...cases.keys()]);
      if (statement.labels) builder.if(builder.op('eq', builder.get(lowering.destination), 0), choose);
      else choose();
      lowering.breakTarget = exit;
      lowerStatement(lowering, body);
      return;
    }
    lowering.breakTarget = exit;
    const arms = runs.map(({ items, ids, fallsThrough }) => ({
      ids,
      build: (): void => {
        if (fallsThrough) {
          aim(selector, ids);
          lowerLabelledBlock(lowering, items, { first: ids[0], last: ids[ids.length - 1] });
        } else for (const item of items) if (item.kind !== 'label') lowerStatement(lowering, item);
      },
    }));
    dispatch(lowering, selector, cases, arms, () => {});
  });
  lowering.breakTarget = outer;
}

/** Cuts a switch's body wherever control cannot fall through, unless a `case` is inside another statement. */
function splitIntoRuns(body: Statement): Run[] | undefined {
  if (body.kind !== 'block' || body.items.some((item) => item.labels && item.kind !== 'label')) return undefined;
  const runs: Run[] = [];
  let open = false;
  for (const item of body.items) {
    if (item.kind === 'label' && !open) {
      runs.push({ items: [], ids: [], fallsThrough: false });
      open = true;
    }
    // What follows a jump, or comes before the first label, is never run.
    if (!open) continue;
    const run = runs[runs.length - 1];
    if (item.kind === 'label') {
      run.fallsThrough ||= run.items.length > run.ids.length;
      run.ids.push(item.labels.first);
    }
    open = !alwaysJumps(item);
    const rest = open ? item : withoutFinalBreak(item);
    if (rest) run.items.push(rest);
  }
  return runs;
}

function alwaysJumps(statement: Statement | undefined): boolean {
  if (statement?.kind === 'block') return statement.items.some(alwaysJumps);
  if (statement?.kind === 'if')
    return alwaysJumps(statement.otherwise) && statement.arms.every(({ body }) => alwaysJumps(body));
  return statement !== undefined && ['break', 'continue', 'return', 'goto'].includes(statement.kind);
}

/** The end of an arm leaves the switch anyway. */
function withoutFinalBreak(statement: Statement): Statement | undefined {
  if (statement.kind === 'break') return undefined;
  const ends = statement.kind === 'block' && statement.items.at(-1)?.kind === 'break';
  return ends ? { ...statement, items: statement.items.slice(0, -1) } : statement;
}

/** Runs the arm that has the selector's label, else the one with `default`, else `unmatched`. */
function dispatch(
  { builder }: Lowering,
  selector: Value,
  cases: ReadonlyMap<number, Constant | undefined>,
  arms: readonly { readonly ids: readonly number[]; readonly build: () => void }[],
  unmatched: () => void,
): void {
  const fallback = arms.find(({ ids }) => ids.some((id) => !cases.get(id)));
  const keyed = arms.filter((arm) => arm !== fallback);
  // The IR switches on 32 bits, so a wider selector is first replaced by its label's number.
  const wide = asNumeric(selector.type).bits === 64;
  let key = wide ? u32(0) : selector;
  const keyOf = (id: number): number => {
    const value = cases.get(id) as Constant;
    if (wide) key = builder.select(builder.op('eq', selector, value), u32(id), key);
    return wide ? id : Number(value.lanes[0]);
  };
  const built = keyed.map(({ ids, build }): SwitchCase => ({ values: ids.map(keyOf), body: builder.body(build) }));
  builder.switch(key, built, builder.body(fallback?.build ?? unmatched));
}
