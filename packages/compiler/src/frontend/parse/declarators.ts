/** The part of a declaration that gives a name, and derives its type from the specifiers'. */
import { constantInteger } from '../check/conversions';
import { checkSize, type Parameter } from '../check/declarations';
import type { Token } from '../preprocess/token';
import {
  arrayOf,
  ERROR_TYPE,
  isComplete,
  isHandle,
  isScalar,
  typeName as nameOfType,
  numberType,
  pointerTo,
  type Qualified,
  type Qualifiers,
  qualified,
  type Type,
  unqualified,
} from '../types';
import { type Attributes, attributes } from './attributes';
import type { Parser, TokenRange } from './parser';
import { type QualifierState, qualifier, specifiers, startsType } from './specifiers';

interface ParameterList {
  readonly parameters: readonly Parameter[];
  readonly range: TokenRange;
}

interface Declarator {
  readonly name: Token | undefined;
  /** For a function, what it returns. */
  readonly declared: Qualified;
  readonly function?: ParameterList;
}

type Derivation = { readonly at: Token } & (
  | { readonly kind: 'pointer'; readonly qualifiers: Qualifiers }
  | { readonly kind: 'array'; readonly length: number | undefined }
  | ({ readonly kind: 'function' } & ParameterList)
);

/** Reads a declarator, with or without a name. Its attributes are added to `found`. */
export function declarator(parser: Parser, base: Qualified, found: Attributes): Declarator {
  const { checker } = parser;
  const { name, steps } = derivations(parser, found);
  let declared = base;
  if (found.vectorLanes && base.type.kind === 'number' && isScalar(base.type) && base.type.ir.scalar !== 'bool') {
    declared = qualified(numberType(base.type.ir.scalar, found.vectorLanes), base);
  }
  for (const step of steps) {
    const { type } = declared;
    const at = name ?? step.at;
    if (step.kind === 'function' && step === steps.at(-1)) return { name, declared, function: step };
    if (type.kind === 'error') {
      declared = unqualified(type);
    } else if (step.kind === 'function' || isHandle(type)) {
      const what = step.kind === 'function' ? 'functions' : `'${nameOfType(type)}'`;
      checker.error('invalid-type', at, `OpenCL C has no pointers to, or arrays of, ${what}`);
      declared = unqualified(ERROR_TYPE);
    } else if (step.kind === 'pointer') {
      declared = qualified(pointerTo({ ...declared, space: declared.space ?? checker.defaultSpace }), step.qualifiers);
    } else if (isComplete(type)) {
      declared = { ...declared, type: arrayOf(type, step.length) };
    } else {
      checker.error('incomplete-type', at, `an array cannot hold the incomplete type '${nameOfType(type)}'`);
      declared = unqualified(ERROR_TYPE);
    }
    checkSize(checker, declared.type, at);
  }
  return { name, declared };
}

/** A declarator where a function cannot be declared. */
export function objectDeclarator(parser: Parser, base: Qualified, found: Attributes): Declarator {
  const first = parser.token;
  const result = declarator(parser, base, found);
  if (!result.function) return result;
  parser.checker.error('invalid-type', result.name ?? first, 'a function type is not allowed here');
  return { name: result.name, declared: unqualified(ERROR_TYPE) };
}

/** type-name: specifiers declarator-without-a-name */
export function typeName(parser: Parser): Qualified {
  const { base, attributes: found } = specifiers(parser, false);
  const { name, declared } = objectDeclarator(parser, base, found);
  if (name) parser.checker.error('syntax', name, `expected ')', not '${name.text}'`);
  return declared;
}

/**
 * declarator: ( `*` qualifier* )* ( name | `(` declarator `)` )? ( `[` length? `]` | `(` parameters `)` )*
 *
 * The steps come in the order in which they apply to the base type.
 */
function derivations(parser: Parser, found: Attributes): { name: Token | undefined; steps: Derivation[] } {
  const pointers: Derivation[] = [];
  parser.enter();
  attributes(parser, found);
  while (parser.is('*')) {
    const qualifiers: QualifierState = { isConst: false, isVolatile: false, space: undefined };
    pointers.push({ kind: 'pointer', at: parser.advance(), qualifiers });
    do attributes(parser, found);
    while (qualifier(parser, qualifiers));
  }
  let inner: ReturnType<typeof derivations> = { name: undefined, steps: [] };
  if (parser.atName) inner.name = parser.advance();
  else if (parser.is('(') && parser.peek().text !== ')' && !startsType(parser, parser.peek())) {
    parser.advance();
    inner = derivations(parser, found);
    parser.expect(')');
  }
  const suffixes: Derivation[] = [];
  while (parser.is('[') || parser.is('(')) {
    const at = parser.token;
    suffixes.push(
      at.text === '['
        ? { kind: 'array', at, length: arrayLength(parser) }
        : { kind: 'function', at, ...parameterList(parser) },
    );
  }
  attributes(parser, found);
  parser.leave();
  return { name: inner.name, steps: [...pointers, ...suffixes.reverse(), ...inner.steps] };
}

function arrayLength(parser: Parser): number | undefined {
  parser.advance();
  const ignored: QualifierState = { isConst: false, isVolatile: false, space: undefined };
  while (parser.accept('static') || qualifier(parser, ignored));
  if (parser.accept(']')) return undefined;
  const at = parser.token;
  const length =
    constantInteger(parser.checker, parser.grammar.assignmentExpression(parser), at, "an array's length") ?? 1n;
  parser.expect(']');
  if (length < 0n) parser.checker.error('invalid-type', at, `an array's length cannot be negative (${length})`);
  return length < 0n ? 1 : Number(length);
}

/** parameters: `(` ( `void` | parameter,* ) `)` */
function parameterList(parser: Parser): ParameterList {
  const first = parser.index;
  const parameters: Parameter[] = [];
  parser.advance();
  if (!parser.is(')')) {
    do {
      if (parser.is('...'))
        parser.checker.error('invalid-declaration', parser.advance(), 'OpenCL C has no variadic functions');
      else parameters.push(parameter(parser));
    } while (parser.accept(','));
  }
  const range = { first, last: parser.index };
  if (!parser.accept(')')) parser.fail("',' or ')'");
  const none = parameters.length === 1 && parameters[0].name === '' && parameters[0].declared.type.kind === 'void';
  return { parameters: none ? [] : parameters, range };
}

/** parameter: specifiers declarator */
export function parameter(parser: Parser): Parameter {
  const first = parser.token;
  const { base, typedefName, attributes: found } = specifiers(parser, false);
  const { name, declared } = objectDeclarator(parser, base, found);
  const { type, space = parser.checker.defaultSpace } = declared;
  const adjusted =
    type.kind === 'array' ? unqualified(pointerTo({ ...qualified(type.element, declared), space })) : declared;
  const written = (part: Type): string => {
    if (typedefName && part === base.type) return typedefName;
    if (part.kind === 'pointer') return `${written(part.target.type)}*`;
    return part.kind === 'array' ? `${written(part.element)}[${part.length ?? ''}]` : part.name;
  };
  return { at: name ?? first, name: name?.text ?? '', declared: adjusted, writtenType: written(adjusted.type) };
}
