/** What looks like a call, but takes a type or leaves an argument unevaluated: `_Generic`, and some of clang's own. */
import { addressOf, dereference, member, subscript } from '../check/access';
import { anyInvalid, invalid } from '../check/checker';
import { cast, constantInteger, convertNumber, pointerBits, reinterpret, rvalue } from '../check/conversions';
import { constantOf, convertNode } from '../check/fold';
import type { Token } from '../preprocess/token';
import type { Expression, Uses } from '../tree';
import { BOOL, INT, pointerTo, SIZE, sameType, type Type, typeName, unqualified, VOID_TYPE } from '../types';
import type { Parser } from './parser';

/** Reads what follows the form's name. */
type SpecialForm = (parser: Parser, name: Token) => Expression;

export const SPECIAL_FORMS: ReadonlyMap<string, SpecialForm> = new Map(
  Object.entries({
    _Generic: genericSelection,
    __builtin_offsetof: offsetOf,
    __builtin_astype: asType,
    __builtin_convertvector: convertVector,
    __builtin_types_compatible_p: typesCompatible,
    __builtin_choose_expr: chooseExpression,
    __builtin_constant_p: isConstant,
    __builtin_assume: assume,
  }).map(([name, inside]) => [name, parenthesized(inside)]),
);

function parenthesized(inside: SpecialForm): SpecialForm {
  return (parser, name) => {
    parser.expect('(');
    const result = inside(parser, name);
    parser.expect(')');
    return result;
  };
}

const argument = (parser: Parser): Expression => parser.grammar.assignmentExpression(parser);
const typeArgument = (parser: Parser): Type => parser.grammar.typeName(parser).type;

function afterComma<T>(parser: Parser, read: (parser: Parser) => T): T {
  parser.expect(',');
  return read(parser);
}

/** `_Generic` `(` expression ( `,` ( type-name | `default` ) `:` expression )+ `)` */
function genericSelection(parser: Parser, name: Token): Expression {
  const { checker } = parser;
  const { type } = checker.unevaluated(() => rvalue(checker, argument(parser))).result;
  let chosen: Expression | undefined;
  let fallback: { result: Expression; uses: Uses } | undefined;
  while (parser.accept(',')) {
    const at = parser.token;
    const declared = parser.accept('default') ? undefined : parser.grammar.typeName(parser);
    const matches = declared && !declared.isConst && !declared.isVolatile && sameType(declared.type, type);
    parser.expect(':');
    if (type.kind !== 'error' && (declared ? matches && chosen : fallback)) {
      checker.redefinition(
        at,
        `_Generic already has ${declared ? `the type '${typeName(type)}'` : 'a default'}`,
        undefined,
      );
    }
    if (matches) chosen = argument(parser);
    else {
      const skipped = checker.unevaluated(() => argument(parser));
      if (!declared) fallback = skipped;
    }
  }
  if (chosen) return chosen;
  if (!fallback) return checker.error('invalid-operands', name, `_Generic has no choice for '${typeName(type)}'`);
  checker.addUses(fallback.uses);
  return fallback.result;
}

/** `__builtin_offsetof` `(` type-name `,` name ( `.` name | `[` expression `]` )* `)` */
function offsetOf(parser: Parser, at: Token): Expression {
  const { checker } = parser;
  const pointer = pointerTo({ ...unqualified(typeArgument(parser)), space: 'private' });
  let object = dereference(checker, convertNode(constantOf(SIZE, 0, at), pointer), at);
  let levels = 0;
  for (let operator = parser.expect(','); ; operator = parser.advance()) {
    parser.enter();
    levels++;
    if (operator.text === '[') {
      object = subscript(checker, object, parser.grammar.expression(parser), operator);
      parser.expect(']');
    } else object = member(checker, object, operator, parser.expectName("a member's name"));
    if (!parser.is('.') && !parser.is('[')) break;
  }
  parser.leave(levels);
  const address = addressOf(checker, object, at);
  return anyInvalid(address) ? address : convertNode(pointerBits(address), SIZE, at);
}

/** `__builtin_astype` `(` expression `,` type-name `)`, which is `as_T`. */
function asType(parser: Parser, name: Token): Expression {
  const [value, type] = [argument(parser), afterComma(parser, typeArgument)];
  if (type.kind === 'number' && type !== BOOL) return reinterpret(parser.checker, value, type, name);
  return type.kind === 'pointer' ? cast(parser.checker, value, type, name) : cannotConvert(parser, value, type, name);
}

/** `__builtin_convertvector` `(` expression `,` type-name `)`, which casts each lane. */
function convertVector(parser: Parser, name: Token): Expression {
  const [value, to] = [rvalue(parser.checker, argument(parser)), afterComma(parser, typeArgument)];
  const fits = value.type.kind === 'number' && to.kind === 'number' && value.type.ir.lanes === to.ir.lanes;
  return fits ? convertNumber(value, to) : cannotConvert(parser, value, to, name);
}

function cannotConvert({ checker }: Parser, { type }: Expression, to: Type, name: Token): Expression {
  if (type.kind === 'error' || to.kind === 'error') return invalid(name);
  return checker.error('invalid-conversion', name, `${name.text} cannot make '${typeName(to)}' of '${typeName(type)}'`);
}

/** `__builtin_types_compatible_p` `(` type-name `,` type-name `)` */
function typesCompatible(parser: Parser, name: Token): Expression {
  return constantOf(INT, Number(sameType(typeArgument(parser), afterComma(parser, typeArgument))), name);
}

/** `__builtin_choose_expr` `(` constant `,` expression `,` expression `)` */
function chooseExpression(parser: Parser, name: Token): Expression {
  const { checker } = parser;
  const takesFirst = constantInteger(checker, argument(parser), name, 'the condition') !== 0n;
  const [first, second] = [takesFirst, !takesFirst].map((taken) =>
    taken ? afterComma(parser, argument) : checker.unevaluated(() => afterComma(parser, argument)).result,
  );
  return takesFirst ? first : second;
}

/** `__builtin_constant_p` `(` expression `)` */
function isConstant(parser: Parser, name: Token): Expression {
  const { result } = parser.checker.unevaluated(() => rvalue(parser.checker, argument(parser)));
  return constantOf(INT, Number(result.kind === 'constant'), name);
}

/** `__builtin_assume` `(` expression `)`, a hint that is passed over. */
function assume(parser: Parser, name: Token): Expression {
  parser.checker.unevaluated(() => argument(parser));
  return convertNode(constantOf(INT, 0, name), VOID_TYPE);
}
