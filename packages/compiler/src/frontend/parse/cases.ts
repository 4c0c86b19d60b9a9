/** The `case` and `default` labels of a switch. */
import { constant } from '../../ir/constants';
import { constantInteger, convertNumber, evaluatedOnce } from '../check/conversions';
import { binaryNode, conditionalNode, constantOf } from '../check/fold';
import type { Token } from '../preprocess/token';
import type { Expression, Statement } from '../tree';
import { type NumberType, numberType } from '../types';
import { conditionalExpression } from './expressions';
import type { Jumps, OpenSwitch } from './jumps';
import type { Parser } from './parser';

/** case-label: `case` constant ( `...` constant )? | `default`. One that matches nothing gives no statement. */
export function caseLabel(parser: Parser, jumps: Jumps): Statement[] {
  const { checker } = parser;
  const keyword = parser.advance();
  const isCase = keyword.text === 'case';
  const at = isCase ? parser.token : keyword;
  const read = (): bigint | undefined => constantInteger(checker, conditionalExpression(parser), at, "a case's value");
  const givenFirst = isCase ? read() : undefined;
  const givenLast = isCase && parser.accept('...') ? read() : givenFirst;
  const open = jumps.switch;
  if (!open) checker.error('invalid-jump', keyword, `'${keyword.text}' is not inside a switch`);
  if (open?.type.kind !== 'number') return [];

  if (!isCase) {
    if (open.seen.has(undefined))
      checker.redefinition(at, 'this switch already has a default', open.seen.get(undefined));
    return [addLabel(jumps, open, undefined, at)];
  }
  if (givenFirst === undefined || givenLast === undefined) return [];
  const [first, last] = constant(open.type.ir, [givenFirst, givenLast]).lanes.map(BigInt);
  if (first > last) {
    checker.warn(at, 'this range of cases is empty');
    return [];
  }
  const previous = overlapping(open, first, last);
  const what = first < last ? `one of the cases ${first} to ${last}` : `the case ${givenFirst}`;
  if (previous) checker.redefinition(at, `this switch already has ${what}`, previous);
  if (first < last) open.ranges.push({ first, last, at });
  return [addLabel(jumps, open, first, at)];
}

function addLabel(jumps: Jumps, open: OpenSwitch, value: bigint | undefined, at: Token): Statement {
  const label = jumps.nextLabel();
  open.seen.set(value, at);
  open.cases.set(label.labels.first, value === undefined ? value : constant((open.type as NumberType).ir, value));
  return label;
}

function overlapping({ seen, ranges }: OpenSwitch, first: bigint, last: bigint): Token | undefined {
  const range = ranges.find((other) => other.first <= last && first <= other.last);
  if (range || first === last) return range?.at ?? seen.get(first);
  for (const [value, at] of seen) if (value !== undefined && first <= value && value <= last) return at;
  return undefined;
}

/** With `case 1 ... 5`, the switch is on `x - 1 <= 4u ? 1 : x`. */
export function selectorWithRanges(selector: Expression, { ranges }: OpenSwitch): Expression {
  if (ranges.length === 0) return selector;
  const type = selector.type as NumberType;
  const unsigned = numberType(type.ir.bits === 64 ? 'u64' : 'u32');
  return evaluatedOnce(selector, (value) =>
    ranges.reduce((rest, { first, last, at }) => {
      const distance = binaryNode('-', convertNumber(value, unsigned), constantOf(unsigned, first, at), at);
      const isInside = binaryNode('<=', distance, constantOf(unsigned, last - first, at), at);
      return conditionalNode(isInside, constantOf(type, first, at), rest, at);
    }, value),
  );
}
