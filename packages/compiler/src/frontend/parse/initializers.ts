/** Initialisers, with designators and elided braces (C99, "Initialization"), flattened to offsets and values. */
import { fieldPath } from '../check/access';
import { coerce, constantInteger, vectorLiteral } from '../check/conversions';
import { isStatic } from '../check/static-values';
import { LIMITS } from '../limits';
import type { Token } from '../preprocess/token';
import type { Expression, Initializer, InitializerPart } from '../tree';
import {
  type ArrayType,
  arrayOf,
  ERROR_TYPE,
  isAggregate,
  isVector,
  type RecordType,
  sizeOf,
  type Type,
  typeName,
} from '../types';
import type { Parser } from './parser';

interface Slot {
  readonly type: Type;
  readonly offset: number;
}

/** An aggregate being filled, and which of its members is next. */
interface Cursor {
  readonly type: ArrayType | RecordType;
  readonly offset: number;
  index: number;
}

/** initializer: assignment-expression | `{` ( designation? initializer ),* `,`? `}` */
export function initializer(parser: Parser, declared: Type): { type: Type; parts: Initializer } {
  const parts: InitializerPart[] = [];
  const length = fill(parser, { type: declared, offset: 0 }, parts);
  const open = declared.kind === 'array' && declared.length === undefined;
  return { type: open ? arrayOf(declared.element, length) : declared, parts };
}

/** Reads the initialiser of one object. For an array, tells how many elements it reached. */
function fill(parser: Parser, slot: Slot, parts: InitializerPart[]): number {
  const at = parser.token;
  if (!parser.accept('{')) return place(parser, slot, parser.grammar.assignmentExpression(parser), at, parts);
  parser.enter();
  const { type, offset } = slot;
  const wrapsString = parser.token.kind === 'string' && isCharacterArray(type);
  const length =
    isAggregate(type) && !wrapsString
      ? members(parser, { type, offset, index: 0 }, parts)
      : single(parser, slot, parts);
  if (!parser.accept('}')) parser.fail("',' or '}'");
  parser.leave();
  return length;
}

const isCharacterArray = (type: Type): type is ArrayType =>
  type.kind === 'array' && type.element.kind === 'number' && type.element.ir.bits === 8 && type.element.ir.lanes === 1;

const isString = (value: Expression): boolean => value.kind === 'variable' && value.variable.bytes !== undefined;

function place(parser: Parser, { type, offset }: Slot, value: Expression, at: Token, parts: InitializerPart[]): number {
  if (type.kind !== 'array') {
    parts.push({ offset, type, value: coerce(parser.checker, value, type, at, 'in this initialiser') });
    return 1;
  }
  if (value.kind !== 'variable' || !isString(value) || !isCharacterArray(type)) {
    if (value.kind !== 'error')
      parser.checker.error('invalid-initializer', at, 'an array needs an initialiser in braces');
    return 1;
  }
  const characters = value.variable.initializer ?? [];
  if (characters.length > (type.length ?? Infinity))
    parser.checker.warn(at, `the string is too long for '${typeName(type)}'`);
  for (const character of characters.slice(0, type.length)) {
    place(parser, { type: type.element, offset: offset + character.offset }, character.value as Expression, at, parts);
  }
  return characters.length + 1;
}

/** The contents of braces round a scalar, a vector or a string. */
function single(parser: Parser, slot: Slot, parts: InitializerPart[]): number {
  const { type, offset } = slot;
  if (parser.is('}')) {
    parts.push({ offset, type, value: undefined });
    return 0;
  }
  if (type.kind === 'number' && isVector(type) && !parser.is('{')) {
    const at = parser.peek(-1);
    const operands = [parser.grammar.assignmentExpression(parser)];
    while (parser.accept(',') && !parser.is('}')) operands.push(parser.grammar.assignmentExpression(parser));
    parts.push({ offset, type, value: vectorLiteral(parser.checker, type, operands, at) });
    return 1;
  }
  const length = type.kind === 'error' ? discard(parser, type) : fill(parser, slot, parts);
  while (parser.accept(',') && !parser.is('}')) discard(parser, type);
  return length;
}

/** Reads an initialiser that has nothing to initialise. */
function discard(parser: Parser, full: Type): number {
  if (full.kind !== 'error') parser.checker.warn(parser.token, `'${typeName(full)}' has no room for this initialiser`);
  else if (parser.is('.') || parser.is('[')) parser.abandon();
  return fill(parser, { type: ERROR_TYPE, offset: 0 }, []);
}

function slotAt({ type, offset, index }: Cursor): Slot | undefined {
  if (type.kind === 'array') {
    return index < (type.length ?? Infinity)
      ? { type: type.element, offset: offset + index * sizeOf(type.element) }
      : undefined;
  }
  const field = type.fields?.[index];
  const flexible = field?.type.kind === 'array' && field.type.length === undefined;
  return field && !flexible ? { type: field.type, offset: offset + field.offset } : undefined;
}

function step(cursor: Cursor): void {
  cursor.index = cursor.type.kind === 'record' && cursor.type.keyword === 'union' ? Infinity : cursor.index + 1;
}

/** The contents of braces round an array, a struct or a union. */
function members(parser: Parser, outermost: Cursor, parts: InitializerPart[]): number {
  // The aggregates inside this one that were entered without braces of their own follow it on the stack.
  const stack = [outermost];
  const top = (): Cursor => stack[stack.length - 1];
  let length = 0;
  let reached = 0;
  while (!parser.is('}')) {
    const copies = parser.is('.') || parser.is('[') ? designation(parser, stack) : 0;
    const [depth, firstPart] = [stack.length, parts.length];
    let slot = slotAt(top());
    while (!slot && stack.length > 1) {
      stack.pop();
      step(top());
      slot = slotAt(top());
    }
    const at = parser.token;
    if (!slot) {
      discard(parser, outermost.type);
    } else {
      length = Math.max(length, outermost.index + 1);
      const value = parser.is('{') ? undefined : parser.grammar.assignmentExpression(parser);
      while (
        value &&
        isAggregate(slot.type) &&
        slot.type !== value.type &&
        !(isString(value) && isCharacterArray(slot.type))
      ) {
        const inner: Cursor = { type: slot.type, offset: slot.offset, index: 0 };
        const first = slotAt(inner);
        if (!first) break;
        stack.push(inner);
        slot = first;
      }
      // A second initialiser of an aggregate replaces the whole of the first.
      if (slot.offset < reached && isAggregate(slot.type)) parts.push({ ...slot, value: undefined });
      reached = Math.max(reached, slot.offset + sizeOf(slot.type));
      if (value) place(parser, slot, value, at, parts);
      else fill(parser, slot, parts);
      if (copies > 0) {
        if (stack.length > depth)
          parser.checker.error('unsupported', at, 'after a range, an aggregate needs its braces');
        repeat(parser, slot, copies, parts, parts.slice(firstPart));
        top().index += copies;
        length = Math.max(length, outermost.index + 1);
        reached = Math.max(reached, slot.offset + (copies + 1) * sizeOf(slot.type));
      }
      step(top());
    }
    if (!parser.accept(',')) break;
  }
  return length;
}

/** Gives the elements after `slot` the same value, for GNU's `[2 ... 5] = value`. */
function repeat(
  { checker, token }: Parser,
  slot: Slot,
  copies: number,
  parts: InitializerPart[],
  own: Initializer,
): void {
  const varying = own.find(({ value }) => value && !isStatic(value))?.value;
  if (varying) checker.error('unsupported', varying.at, 'the value for a range of elements must be a constant');
  if (parts.length + copies * (own.length + 1) > LIMITS.tokens) {
    checker.diagnostics.fatal('limit-exceeded', token, `this initialiser has more than ${LIMITS.tokens} values`);
  }
  for (let copy = 1; copy <= copies; copy++) {
    const distance = copy * sizeOf(slot.type);
    if (isAggregate(slot.type)) parts.push({ type: slot.type, offset: slot.offset + distance, value: undefined });
    for (const part of own) parts.push({ ...part, offset: part.offset + distance });
  }
}

/**
 * designation: ( `.` name | `[` constant ( `...` constant )? `]` )+ `=`
 *
 * Tells how many more elements a range covers.
 */
function designation(parser: Parser, stack: Cursor[]): number {
  const { checker } = parser;
  let copies = 0;
  const refuse = (at: Token, message: string): never => {
    checker.error('invalid-initializer', at, message);
    return parser.abandon();
  };
  let slot: Slot | undefined = stack[0];
  const outermost = stack[0];
  stack.length = 0;
  const enter = (type: ArrayType | RecordType, offset: number, index: number): Slot | undefined => {
    const cursor = stack.length === 0 ? Object.assign(outermost, { index }) : { type, offset, index };
    stack.push(cursor);
    return slotAt(cursor);
  };
  while (parser.is('.') || parser.is('[')) {
    const at = parser.advance();
    const { type, offset }: Slot = slot;
    if (at.text === '.' && type.kind === 'record') {
      for (const { index } of fieldPath(checker, type, parser.expectName("a member's name")) ?? parser.abandon()) {
        slot = enter(slot.type as RecordType, slot.offset, index) ?? refuse(at, 'this member cannot be initialised');
      }
    } else if (at.text === '[' && type.kind === 'array') {
      const first = parser.token;
      const index =
        constantInteger(checker, parser.grammar.conditionalExpression(parser), first, 'a designator') ??
        parser.abandon();
      const last = parser.accept('...')
        ? (constantInteger(checker, parser.grammar.conditionalExpression(parser), first, 'a designator') ??
          parser.abandon())
        : index;
      parser.expect(']');
      copies = Number(last - index);
      if (copies < 0 || (copies > 0 && last >= (type.length ?? LIMITS.objectBytes))) {
        refuse(first, `${index} ... ${last} is not a range inside '${typeName(type)}'`);
      }
      if (copies > 0 && !parser.is('=')) checker.error('unsupported', first, 'a range must be the last designator');
      const inner: Slot | undefined =
        index >= 0n && index < LIMITS.objectBytes ? enter(type, offset, Number(index)) : undefined;
      slot = inner ?? refuse(first, `index ${index} is outside '${typeName(type)}'`);
    } else if (type.kind === 'error') parser.abandon();
    else refuse(at, `'${typeName(type)}' cannot be designated with '${at.text}'`);
  }
  parser.expect('=');
  return copies;
}
