import { bool, u32 } from '../../ir/constants';
import type { Constant, SwitchCase, Value } from '../../ir/nodes';
import { asNumeric, BOOL } from '../../ir/types';
import type { Expression, Statement, SwitchStatement } from '../tree';
import type { Lowering } from './context';
import { lowerValue } from './expressions';
import { lowerLabelledBlock } from './labelled-blocks';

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
      lowering.statement(body);
      return;
    }
    lowering.breakTarget = exit;
    const arms = runs.map(({ items, ids, fallsThrough }) => ({
      ids,
      build: (): void => {
        if (fallsThrough) {
          aim(selector, ids);
          lowerLabelledBlock(lowering, items, { first: ids[0], last: ids[ids.length - 1] });
        } else for (const item of items) if (item.kind !== 'label') lowering.statement(item);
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
