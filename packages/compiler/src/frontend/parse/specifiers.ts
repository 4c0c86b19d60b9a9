/** The part of a declaration before its declarators: storage class, qualifiers and base type. */
import type { ImageAccess } from '../../reflection';
import { constantInteger } from '../check/conversions';
import type { StorageClass } from '../check/declarations';
import { undeclared } from '../check/primaries';
import type { Token } from '../preprocess/token';
import {
  type AddressSpace,
  ATOMIC_TYPES,
  alignOf,
  ERROR_TYPE,
  NAMED_TYPES,
  type Qualified,
  type Type,
  unqualified,
} from '../types';
import { type Attributes, attributes, raiseAlignment } from './attributes';
import { ACCESS_QUALIFIERS, ADDRESS_SPACES, SPECIFIERS } from './keywords';
import type { Parser } from './parser';

export interface Specifiers {
  readonly base: Qualified;
  readonly storage: StorageClass | undefined;
  readonly isKernel: boolean;
  readonly isInline: boolean;
  /** The typedef's name, if one gave the type. */
  readonly typedefName: string | undefined;
  readonly attributes: Attributes;
}

export interface QualifierState {
  isConst: boolean;
  isVolatile: boolean;
  isRestrict?: boolean;
  space: AddressSpace | undefined;
}

/** Type keywords in alphabetical order, and the type that they name together. */
const KEYWORD_TYPES: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries({
    char: ['char signed'],
    uchar: ['char unsigned'],
    short: ['int short', 'short signed', 'int short signed'],
    ushort: ['short unsigned', 'int short unsigned'],
    int: ['signed', 'int signed'],
    uint: ['unsigned', 'int unsigned'],
    long: [
      'int long',
      'long signed',
      'int long signed',
      'long long',
      'int long long',
      'long long signed',
      'int long long signed',
    ],
    ulong: ['long unsigned', 'int long unsigned', 'long long unsigned', 'int long long unsigned'],
  }).flatMap(([name, spellings]) => spellings.map((spelling) => [spelling, name])),
);

/** Each with the feature that it belongs to. */
const UNSUPPORTED_TYPES: ReadonlyMap<string, string> = new Map([
  ['pipe', 'pipes'],
  ['reserve_id_t', 'pipes'],
  ['queue_t', 'device-side queues'],
  ['clk_event_t', 'device-side queues'],
  ['ndrange_t', 'device-side queues'],
]);

function namedType(parser: Parser, name: string): Qualified | undefined {
  const entity = parser.checker.names.find(name);
  if (entity) return entity.kind === 'typedef' ? entity.declared : undefined;
  const type = builtinType(parser, name);
  return type && unqualified(type);
}

function builtinType({ checker }: Parser, name: string): Type | undefined {
  return NAMED_TYPES.get(name) ?? (checker.dialect.version >= 200 ? ATOMIC_TYPES.get(name) : undefined);
}

function addressSpace({ checker }: Parser, word: string): AddressSpace | undefined {
  return word === 'generic' && checker.defaultSpace === 'generic' ? word : ADDRESS_SPACES.get(word);
}

export function startsType(parser: Parser, { kind, text }: Token): boolean {
  if (kind !== 'identifier') return false;
  const entity = parser.checker.names.find(text);
  if (entity) return entity.kind === 'typedef';
  return (
    SPECIFIERS.has(text) || ACCESS_QUALIFIERS.has(text) || !!builtinType(parser, text) || !!addressSpace(parser, text)
  );
}

/** Reads `const`, `volatile`, `restrict` or an address space, if one comes next. */
export function qualifier(parser: Parser, state: QualifierState): boolean {
  const { text } = parser.token;
  const word = SPECIFIERS.get(text);
  const space = addressSpace(parser, text);
  if (word === 'const') state.isConst = true;
  else if (word === 'volatile') state.isVolatile = true;
  else if (space) addSpace(parser, state, space, parser.token);
  else if (word === 'restrict') state.isRestrict = true;
  else return false;
  parser.advance();
  return true;
}

function addSpace(parser: Parser, state: QualifierState, space: AddressSpace, at: Token): void {
  if (state.space && state.space !== space) {
    parser.checker.error('address-space', at, `a type cannot be both ${state.space} and ${space}`);
  }
  state.space = space;
}

/** specifiers: ( storage-class | qualifier | function-specifier | attributes | type-specifier )+ */
export function specifiers(parser: Parser, mayHaveStorage: boolean): Specifiers {
  const { checker } = parser;
  const first = parser.token;
  const state: QualifierState = { isConst: false, isVolatile: false, space: undefined };
  const found: Attributes = {};
  const words: string[] = [];
  let named: Qualified | undefined;
  let typeToken = first;
  let storage: StorageClass | undefined;
  let access: { value: ImageAccess; at: Token } | undefined;
  let isKernel = false;
  let isInline = false;
  let typedefName: string | undefined;
  while (parser.token.kind === 'identifier') {
    if (qualifier(parser, state)) continue;
    const { token } = parser;
    const word = SPECIFIERS.get(token.text);
    const accessValue = ACCESS_QUALIFIERS.get(token.text);
    if (word === 'attribute') {
      attributes(parser, found);
    } else if (word === '_Alignas') {
      alignmentSpecifier(parser, found);
    } else if (word === '_Noreturn') {
      parser.advance();
    } else if (accessValue) {
      if (access && access.value !== accessValue)
        checker.error('invalid-type', token, 'an image has only one access qualifier');
      access = { value: accessValue, at: parser.advance() };
    } else if (word === 'typedef' || word === 'extern' || word === 'static') {
      if (!mayHaveStorage || storage) checker.error('invalid-declaration', token, `'${word}' is not allowed here`);
      else storage = word;
      parser.advance();
    } else if (word === 'auto' || word === 'register') {
      checker.error('invalid-declaration', parser.advance(), `OpenCL C has no storage class '${word}'`);
    } else if (word === 'inline' || word === 'kernel') {
      if (!mayHaveStorage)
        checker.error('invalid-declaration', token, `the keyword '${token.text}' is not allowed here`);
      isKernel ||= word === 'kernel';
      isInline ||= word === 'inline';
      parser.advance();
    } else if (word && (named || (words.length > 0 && /^(struct|union|enum|typeof)$/.test(word)))) {
      parser.fail("a name or ';'");
    } else if (word === 'struct' || word === 'union' || word === 'enum') {
      named = unqualified(parser.grammar.taggedType(parser));
    } else if (word === 'typeof') {
      named = typeOf(parser);
    } else if (word) {
      words.push(word);
      typeToken = parser.advance();
    } else {
      if (named || words.length > 0) break;
      named = namedType(parser, token.text) ?? unknownType(parser);
      if (!named) break;
      typedefName = parser.advance().text;
    }
  }
  if (!named && words.length === 0 && (parser.token === first || !parser.atName)) parser.fail('a type');
  let type = named?.type ?? keywordType(parser, words, typeToken);
  if (access && type.kind === 'image') type = { ...type, access: access.value };
  else if (access && type.kind !== 'error')
    checker.error('invalid-type', access.at, `'${access.at.text}' is for images only`);
  if (named?.space) addSpace(parser, state, named.space, first);
  const isConst = state.isConst || named?.isConst === true;
  const isVolatile = state.isVolatile || named?.isVolatile === true;
  return {
    base: {
      type,
      isConst,
      isVolatile,
      isRestrict: state.isRestrict || named?.isRestrict,
      space: state.space,
      align: named?.align,
    },
    storage,
    isKernel,
    isInline,
    typedefName,
    attributes: found,
  };
}

function keywordType(parser: Parser, words: string[], at: Token): Type {
  if (words.length === 0) parser.checker.warn(parser.token, "no type is given, so it is 'int'");
  const spelling = words.length === 1 ? words[0] : words.toSorted().join(' ') || 'int';
  const type = NAMED_TYPES.get(KEYWORD_TYPES[spelling] ?? spelling);
  if (!type) parser.checker.error('invalid-type', at, `'${words.join(' ')}' is not a type of OpenCL C`);
  return type ?? ERROR_TYPE;
}

/** A name that is followed by a declarator was meant as a type. */
function unknownType(parser: Parser): Qualified | undefined {
  const { token, checker } = parser;
  const next = parser.peek();
  if (!parser.atName || (next.kind !== 'identifier' && next.text !== '*')) return undefined;
  const tag = checker.tags.find(token.text);
  if (tag) checker.error('undeclared', token, `'${token.text}' must be written '${tag.keyword} ${token.text}'`);
  else if (ATOMIC_TYPES.has(token.text) || token.text === 'generic')
    checker.error('needs-extension', token, `'${token.text}' needs -cl-std=CL2.0 or CL3.0`);
  else if (UNSUPPORTED_TYPES.has(token.text)) {
    checker.error(
      'unsupported',
      token,
      `'${token.text}' needs ${UNSUPPORTED_TYPES.get(token.text)}, which texelcl lacks`,
    );
  } else
    undeclared(checker, token, 'type ', () => [...NAMED_TYPES.keys(), ...SPECIFIERS.keys(), ...ADDRESS_SPACES.keys()]);
  // A misspelt qualifier is followed by the real type, or by more qualifiers.
  if (startsType(parser, next)) parser.abandon();
  return unqualified(ERROR_TYPE);
}

/** typeof: `__typeof__` `(` ( type-name | expression ) `)` */
function typeOf(parser: Parser): Qualified {
  parser.advance();
  parser.enter();
  parser.expect('(');
  const { grammar, checker } = parser;
  const declared = startsType(parser, parser.token)
    ? grammar.typeName(parser)
    : unqualified(checker.unevaluated(() => grammar.expression(parser)).result.type);
  parser.expect(')');
  parser.leave();
  return declared;
}

/** alignment-specifier: `_Alignas` `(` ( type-name | constant ) `)` */
function alignmentSpecifier(parser: Parser, found: Attributes): void {
  const { grammar, checker } = parser;
  const at = parser.advance();
  parser.enter();
  parser.expect('(');
  const align = startsType(parser, parser.token)
    ? alignOf(grammar.typeName(parser).type)
    : Number(constantInteger(checker, grammar.conditionalExpression(parser), at, 'an alignment') ?? 0);
  parser.expect(')');
  parser.leave();
  if (align !== 0) raiseAlignment(parser, found, align, at);
}
