import { lowerPrintf } from '../../builtins/printf';
import { constant, u32 } from '../../ir/constants';
import { buildIntrinsic } from '../../ir/intrinsics';
import type { Value } from '../../ir/nodes';
import { asNumeric, BOOL, type NumericType, numeric, POINTER, SAMPLER } from '../../ir/types';
import type { AssignExpression, Call, ChainExpression, ConditionalExpression, Expression } from '../tree';
import { irType, isAggregate, type NumberType, type Type } from '../types';
import { lowerBranches } from './branches';
import type { Lowering } from './context';
import { addressOfType, copy } from './memory';
import { lowerAddress, lowerPlace, readPlace, writePlace } from './places';

/** Stands for the value of a `void` expression, which nothing uses. */
const NOTHING = u32(0);

/** Evaluates an expression. A struct or union is given as its address. */
export function lowerValue(lowering: Lowering, expression: Expression): Value {
  if (!('operand' in expression)) return annotated(lowering, expression, lowerTerm(lowering, expression));
  const chain: ChainExpression[] = [];
  let first: Expression = expression;
  for (; 'operand' in first; first = first.operand) chain.push(first);
  let value = lowerValue(lowering, first);
  for (const link of chain.reverse()) value = annotated(lowering, link, lowerLink(lowering, link, value));
  return value;
}

function annotated(lowering: Lowering, { kind, type, at }: Expression, value: Value): Value {
  if (!lowering.annotates || type.kind !== 'number' || value.op === 'const') return value;
  const form = kind === 'unary' || kind === 'binary' ? 'operator' : kind === 'convert' ? 'conversion' : 'operand';
  return lowering.annotate({ kind: form, typeName: type.name }, value, at);
}

function lowerTerm(lowering: Lowering, expression: Exclude<Expression, ChainExpression>): Value {
  const { builder } = lowering;
  switch (expression.kind) {
    case 'constant':
      return expression.value;
    case 'placeholder':
    case 'error':
      return lowering.placeholders.get(expression) ?? NOTHING;
    case 'address':
      return lowerAddress(lowering, expression.base, true).pointer;
    case 'vector':
      return builder.construct(
        (expression.type as NumberType).ir,
        expression.parts.map((part) => lowerValue(lowering, part)),
      );
    case 'conditional':
      return lowerConditional(lowering, expression);
    case 'assign':
      return lowerAssignment(lowering, expression);
    case 'call':
      return lowerCall(lowering, expression);
    case 'intrinsic': {
      const args = expression.args.map((argument) => lowerValue(lowering, argument));
      return buildIntrinsic(builder, expression.name, args, expression.texts) ?? NOTHING;
    }
    case 'printf': {
      const args = expression.args.map((argument) => lowerValue(lowering, argument));
      return lowerPrintf(builder, expression.site, expression.index, args);
    }
    case 'statements':
      lowering.statement(expression.body);
      return expression.result ? lowerValue(lowering, expression.result) : NOTHING;
    default:
      return readPlace(lowering, lowerPlace(lowering, expression), expression.at);
  }
}

function lowerLink(lowering: Lowering, link: ChainExpression, value: Value): Value {
  const { builder } = lowering;
  switch (link.kind) {
    case 'convert':
      return convert(lowering, value, link.type);
    case 'bitcast':
      return reinterpret(lowering, value, (link.type as NumberType).ir);
    case 'unary':
      return builder.op(link.op, value);
    case 'binary':
      return builder.op(link.op, value, lowerValue(lowering, link.right));
    case 'comma':
      return lowerValue(lowering, link.right);
    case 'offset': {
      const right = lowerValue(lowering, link.right);
      return value.type === POINTER ? builder.offset(value, right) : builder.offset(right, value);
    }
    case 'and':
    case 'or': {
      if (isCheap(lowering, link.right)) return builder.op(link.kind, value, lowerValue(lowering, link.right));
      const result = lowering.carrier(BOOL);
      builder.set(result, value);
      builder.if(link.kind === 'and' ? value : builder.op('not', value), () =>
        builder.set(result, lowerValue(lowering, link.right)),
      );
      return builder.get(result);
    }
  }
}

function convert({ builder }: Lowering, value: Value, to: Type): Value {
  const type = irType(to);
  if (type === value.type || to.kind === 'void') return value;
  if (type === SAMPLER) return builder.add({ op: 'sampler', type, args: [value] });
  if (type === POINTER) return builder.add({ op: 'to_pointer', type, args: [value] });
  if (value.type === POINTER) return builder.add({ op: 'to_integer', type, args: [value] });
  const target = asNumeric(type);
  const isMask = asNumeric(value.type).scalar === 'bool' && target.lanes > 1;
  return isMask ? builder.select(value, constant(target, -1), constant(target, 0)) : builder.convert(target, value);
}

/** A 3-vector has the size of a 4-vector, which is how the IR needs to see it. */
function reinterpret({ builder }: Lowering, value: Value, to: NumericType): Value {
  const from = asNumeric(value.type);
  if ((from.lanes === 3) === (to.lanes === 3)) return builder.bitcast(to, value);
  if (to.lanes === 3) return builder.swizzle(builder.bitcast(numeric(to.scalar, 4), value), [0, 1, 2]);
  return builder.bitcast(to, builder.construct(numeric(from.scalar, 4), [value, constant(numeric(from.scalar), 0)]));
}

const CHEAP_NODES = 16;

/** Whether an expression may be evaluated even where C would skip it: it is small, and has no effects or loads. */
function isCheap(lowering: Lowering, expression: Expression): boolean {
  const nodes = [expression];
  for (const node of nodes) {
    if (nodes.length > CHEAP_NODES) return false;
    if (node.kind === 'variable') {
      const kind = lowering.storage.get(node.variable)?.kind;
      if (kind !== 'value' && kind !== 'variable') return false;
    } else if ('operand' in node) {
      if (node.kind === 'binary' && (node.op === 'div' || node.op === 'rem')) return false;
      nodes.push(node.operand);
      if ('right' in node) nodes.push(node.right);
    } else if (node.kind === 'swizzle') nodes.push(node.base);
    else if (node.kind === 'vector') nodes.push(...node.parts);
    else if (node.kind === 'conditional') nodes.push(node.condition, node.ifTrue, node.ifFalse);
    else if (node.kind !== 'constant') return false;
  }
  return true;
}

function lowerConditional(lowering: Lowering, expression: ConditionalExpression): Value {
  const { builder } = lowering;
  const { type } = expression;
  const selects = (node: ConditionalExpression): boolean =>
    (node.condition.type as NumberType).ir !== BOOL ||
    (type.kind !== 'void' && isCheap(lowering, node.ifTrue) && isCheap(lowering, node.ifFalse));
  const eager = selects(expression);
  const arms: ConditionalExpression[] = [];
  let last: Expression = expression;
  for (; last.kind === 'conditional' && selects(last) === eager; last = last.ifFalse) arms.push(last);
  if (eager) {
    const values = arms.map((arm) => [lowerValue(lowering, arm.condition), lowerValue(lowering, arm.ifTrue)]);
    return values.reduceRight((rest, [test, value]) => builder.select(test, value, rest), lowerValue(lowering, last));
  }
  const result = isAggregate(type) || type.kind === 'void' ? undefined : lowering.carrier(irType(type));
  const temporary = isAggregate(type) ? lowering.temporary(type) : NOTHING;
  const choose = (chosen: Expression) => (): void => {
    if (isAggregate(type))
      copy(lowering, addressOfType(temporary, type), lowerAddress(lowering, chosen), type, chosen.at);
    else if (result) builder.set(result, lowerValue(lowering, chosen));
    else lowerValue(lowering, chosen);
  };
  const branches = arms.map((arm) => ({ test: () => lowerValue(lowering, arm.condition), body: choose(arm.ifTrue) }));
  lowerBranches(lowering, branches, choose(last));
  return result ? builder.get(result) : temporary;
}

function lowerAssignment(lowering: Lowering, { target, value, compound, type, at }: AssignExpression): Value {
  if (isAggregate(type)) {
    const from = lowerAddress(lowering, value);
    const to = lowerAddress(lowering, target);
    copy(lowering, to, from, type, at);
    return to.align < from.align ? from.pointer : to.pointer;
  }
  // The right side comes first, as a call in it may change the target.
  const right = lowerValue(lowering, compound?.right ?? value);
  const place = lowerPlace(lowering, target);
  if (!compound) {
    writePlace(lowering, place, right, target.at);
    return right;
  }
  const previous = readPlace(lowering, place, target.at);
  lowering.placeholders.set(compound.operand, right).set(compound.previous, previous);
  const result = lowerValue(lowering, value);
  writePlace(lowering, place, result, target.at);
  return compound.yieldsPrevious ? previous : result;
}

function lowerCall(lowering: Lowering, { callee, args, at }: Call): Value {
  const values = args.map((argument) => {
    const { type } = argument;
    if (!isAggregate(type) || argument.kind === 'call') return lowerValue(lowering, argument);
    const temporary = lowering.temporary(type);
    copy(lowering, addressOfType(temporary, type), lowerAddress(lowering, argument), type, argument.at);
    return temporary;
  });
  const result = isAggregate(callee.result) ? lowering.temporary(callee.result) : undefined;
  const hidden = [callee.usesProgramVariables ? lowering.programVariables : undefined, result].filter((each) => !!each);
  const value = lowering.builder.call(lowering.functionOf(callee), [...hidden, ...values], lowering.place(at));
  return result ?? value;
}
