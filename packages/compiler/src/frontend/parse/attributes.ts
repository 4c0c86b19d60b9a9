import { constantInteger } from '../check/conversions';
import { spell, type Token } from '../preprocess/token';
import { VECTOR_WIDTHS } from '../types';
import { SPECIFIERS } from './keywords';
import type { Parser } from './parser';

/** The attributes that change what a program means. The rest are hints, and are passed over. */
export interface Attributes {
  packed?: boolean;
  align?: number | undefined;
  overloadable?: boolean;
  requiredLocalSize?: readonly [number, number, number];
  vectorLanes?: number;
  unroll?: boolean;
  /** Every attribute as it was written, hints too. */
  written?: readonly string[];
}

/** What `aligned` without a number means. */
const DEFAULT_ALIGNMENT = 16;
export const KNOWN_ATTRIBUTES: ReadonlySet<string> = new Set(
  'packed overloadable aligned reqd_work_group_size ext_vector_type opencl_unroll_hint'.split(' '),
);
const UNSUPPORTED = new Set(['vector_size', 'mode', 'address_space', 'cleanup', 'alias']);

/** attributes: ( `__attribute__` `((` ( name ( `(` arguments `)` )? ),* `))` )* */
export function attributes(parser: Parser, into: Attributes = {}): Attributes {
  while (parser.token.kind === 'identifier' && SPECIFIERS.get(parser.token.text) === 'attribute') {
    parser.advance();
    parser.expect('(');
    parser.expect('(');
    do {
      if (parser.token.kind !== 'identifier') continue;
      const first = parser.index;
      attribute(parser, parser.advance(), into);
      into.written = [...(into.written ?? []), spell(parser.tokens.slice(first, parser.index))];
    } while (parser.accept(','));
    parser.expect(')');
    parser.expect(')');
  }
  return into;
}

function attribute(parser: Parser, token: Token, into: Attributes): void {
  const name = token.text.replace(/^__(.*)__$/, '$1');
  const refuse = (needs: string): void =>
    void parser.checker.error('invalid-attribute', token, `'${name}' needs ${needs}`);
  if (name === 'packed' || name === 'overloadable') into[name] = true;
  if (name === 'aligned') {
    const [align = DEFAULT_ALIGNMENT] = integerArguments(parser);
    raiseAlignment(parser, into, align, token);
  } else if (name === 'reqd_work_group_size') {
    const sizes = integerArguments(parser);
    if (sizes.length === 3 && sizes.every((size) => size > 0 && size < 2 ** 32))
      into.requiredLocalSize = [sizes[0], sizes[1], sizes[2]];
    else refuse('three sizes above zero');
  } else if (name === 'ext_vector_type') {
    const [lanes] = integerArguments(parser);
    if (VECTOR_WIDTHS.includes(lanes)) into.vectorLanes = lanes;
    else refuse(`one of the widths ${VECTOR_WIDTHS.join(', ')}`);
  } else if (name === 'opencl_unroll_hint') {
    into.unroll = integerArguments(parser)[0] !== 1;
  } else {
    if (UNSUPPORTED.has(name)) parser.checker.error('unsupported', token, `the attribute '${name}' is not supported`);
    if (parser.is('(')) skipParenthesized(parser);
  }
}

export function raiseAlignment({ checker }: Parser, into: Attributes, align: number, at: Token): void {
  const isPowerOfTwo = align > 0 && align <= 2 ** 28 && (align & (align - 1)) === 0;
  if (isPowerOfTwo) into.align = Math.max(align, into.align ?? 1);
  else checker.error('invalid-attribute', at, `'${at.text}' needs a power of two`);
}

function integerArguments(parser: Parser): number[] {
  const values: number[] = [];
  if (!parser.accept('(')) return values;
  while (!parser.is(')') && (values.length === 0 || parser.accept(','))) {
    const at = parser.token;
    values.push(
      Number(constantInteger(parser.checker, parser.grammar.assignmentExpression(parser), at, 'this argument') ?? 2),
    );
  }
  parser.expect(')');
  return values;
}

function skipParenthesized(parser: Parser): void {
  let depth = 0;
  do {
    if (parser.atEnd) parser.fail("')'");
    const { text } = parser.advance();
    depth += text === '(' ? 1 : text === ')' ? -1 : 0;
  } while (depth > 0);
}
