import type { Tag } from '../check/checker';
import { constantInteger } from '../check/conversions';
import { completeRecord, type Member } from '../check/declarations';
import { constantOf } from '../check/fold';
import type { Token } from '../preprocess/token';
import { INT, type NumberType, numberType, type RecordType, type Type, UINT } from '../types';
import { type Attributes, attributes } from './attributes';
import { objectDeclarator } from './declarators';
import type { Parser } from './parser';
import { specifiers } from './specifiers';

/** tagged-type: ( `struct` | `union` | `enum` ) attributes name? ( `{` members-or-enumerators `}` attributes )? */
export function taggedType(parser: Parser): Type {
  const { checker } = parser;
  const keyword = parser.advance();
  const found = attributes(parser);
  const name = parser.atName ? parser.advance() : undefined;
  const defines = parser.is('{');
  if (!name && !defines) parser.fail("a name or '{'");
  let tag = name && (defines || parser.is(';') ? checker.tags.findHere(name.text) : checker.tags.find(name.text));
  if (name && tag && (tag.keyword !== keyword.text || (defines && tag.defined))) {
    checker.redefinition(name, `'${tag.keyword} ${name.text}' is already defined`, tag.at);
    tag = undefined;
  }
  if (!tag) {
    tag = newTag(keyword, name);
    if (name) checker.tags.declare(name.text, tag);
  }
  if (!defines) return tag.type;
  tag.defined = true;
  parser.enter();
  parser.advance();
  if (tag.type.kind === 'record') recordBody(parser, tag.type, found, keyword);
  else tag.type = enumBody(parser, tag.type.name, found);
  parser.leave();
  return tag.type;
}

function newTag(token: Token, tagName: Token | undefined): Tag {
  const keyword = token.text;
  const name = tagName ? `${keyword} ${tagName.text}` : `unnamed ${keyword}`;
  const type: RecordType | NumberType =
    keyword === 'struct' || keyword === 'union'
      ? { kind: 'record', keyword, name, fields: undefined, fieldIndex: new Map(), size: 0, align: 1, depth: 1 }
      : { ...UINT, name };
  return { keyword, at: tagName ?? token, type, defined: false };
}

function recordBody(parser: Parser, record: RecordType, found: Attributes, at: Token): void {
  const members: Member[] = [];
  const maxAlign = parser.pragmas.packing;
  while (!parser.is('}') && !parser.atEnd) parser.recovering(() => memberDeclaration(parser, members));
  parser.expect('}');
  completeRecord(parser.checker, record, members, { ...attributes(parser, found), maxAlign }, at);
}

/** member-declaration: specifiers declarator,* `;` */
function memberDeclaration(parser: Parser, members: Member[]): void {
  if (parser.accept(';') || parser.accept('__extension__')) return;
  if (parser.is('_Static_assert')) {
    parser.grammar.declaration(parser, []);
    return;
  }
  const first = parser.token;
  const { base, attributes: shared } = specifiers(parser, false);
  if (parser.accept(';')) {
    const anonymous = base.type.kind === 'record' && base.type.name.startsWith('unnamed ');
    if (anonymous) members.push({ at: first, name: '', declared: base, packed: false, align: shared.align });
    return;
  }
  do {
    const own = { ...shared };
    const { name, declared } = objectDeclarator(parser, base, own);
    if (parser.accept(':')) {
      parser.checker.error('invalid-declaration', name ?? first, 'OpenCL C has no bit-fields');
      parser.grammar.conditionalExpression(parser);
    } else if (!name) parser.fail("a member's name");
    if (name) members.push({ at: name, name: name.text, declared, packed: own.packed === true, align: own.align });
  } while (parser.accept(','));
  parser.expectSemicolon();
}

/** enumerators: ( name ( `=` constant )? ),+ `,`? */
function enumBody(parser: Parser, name: string, found: Attributes): NumberType {
  const { checker } = parser;
  const values: [string, number][] = [];
  let [value, least, most] = [-1n, 0n, 0n];
  do {
    if (parser.is('}') && values.length > 0) break;
    const at = parser.expectName("an enumerator's name");
    attributes(parser);
    value++;
    if (parser.accept('='))
      value =
        constantInteger(checker, parser.grammar.conditionalExpression(parser), at, "an enumerator's value") ?? value;
    if (value < least) least = value;
    if (value > most) most = value;
    const type = BigInt.asIntN(32, value) === value ? INT : holding(value, value, 32);
    checker.declare(at, { kind: 'enumerator', at, value: constantOf(type, value, at) });
    values.push([at.text, Number(value)]);
  } while (parser.accept(','));
  parser.expect('}');
  const { ir } = holding(least, most, attributes(parser, found).packed ? 8 : 32);
  return { kind: 'number', name, ir, enumerators: Object.fromEntries(values) };
}

/** As in clang: the narrowest type that holds the range, and unsigned unless it has negative numbers. */
function holding(least: bigint, most: bigint, minimumBits: number): NumberType {
  const signed = least < 0n;
  const wrap = signed ? BigInt.asIntN : BigInt.asUintN;
  const fits = (bits: number): boolean =>
    bits >= minimumBits && wrap(bits, least) === least && wrap(bits, most) === most;
  return numberType(`${signed ? 'i' : 'u'}${([8, 16, 32] as const).find(fits) ?? 64}`);
}
