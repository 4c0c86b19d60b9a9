/**
 * Computes `size_t` arithmetic a second time, in 64 bits, to find where a device with wider addresses would differ.
 *
 *     long dx = get_global_id(0) - 32;   ->   if (dx != (long)((ulong)get_global_id(0) - 32)) report('size-t-wraps');
 *
 * Wrapping alone is no fault: `int dx = get_global_id(0) - 32` is the same on every device. A function takes a second
 * parameter for each `size_t`, and one that returns a `size_t` returns both numbers, as the lanes of a vector.
 */

import { annotationOf } from '../../frontend/lower/annotations';
import { constant } from '../../ir/constants';
import type { CallNode, IrFunction, Node, Parameter, Value, Variable } from '../../ir/nodes';
import { isOperator, OPERATORS, type Operator } from '../../ir/operators';
import type { Rewriter } from '../../ir/rewrite';
import { asNumeric, I32, isFloat, numeric, U32 } from '../../ir/types';
import { visit } from '../../ir/walk';
import { parameter } from '../machine';
import type { Fault } from './markers';

const U64 = numeric('u64');
/** The low half of their result depends on the high half of an operand. */
const LOOK_AT_HIGH_BITS: readonly Operator[] = ['div', 'rem', 'shr'];
const BOTH = numeric('u64', 2);

export class WideSizes {
  /** For each annotation of a `size_t`: its value in 64 bits, or null where that is the same number. */
  private readonly wide = new Map<Value, Value | null>();
  private readonly twins = new Map<Variable, Variable>();

  private readonly wideParameters = new Map<Value, Parameter>();
  /** The function's, as the probes leave it. */
  readonly signature: Pick<IrFunction, 'parameters' | 'result'>;

  /** A kernel has no `size_t` among its parameters, so its signature stays as it is. */
  constructor(private readonly fn: IrFunction) {
    const sized = new Set<Value>();
    let { result } = fn;
    visit(fn.body, (node) => {
      const [value] = node.args;
      if (node.op === 'return' && value && 'args' in value && isSizeTyped(value)) result = BOTH;
      if (!isSizeTyped(node)) return;
      sized.add(value);
      if (value.op === 'get') this.twins.set(value.variable, { name: `${value.variable.name}.wide`, type: U64 });
    });
    visit(fn.body, (node) => node.op === 'set' && this.twins.has(node.variable) && sized.add(node.args[0]));
    for (const each of fn.parameters)
      if (sized.has(each)) this.wideParameters.set(each, parameter(`${each.name}.wide`, U64));
    for (const [narrow, wide] of this.wideParameters) this.wide.set(narrow, wide);
    this.signature = { parameters: [...fn.parameters, ...this.wideParameters.values()], result };
  }

  /** `original` is a call of the function that `sizes` describes, and `callee` is that function with its probes. */
  call(b: Rewriter, original: CallNode, callee: IrFunction, sizes: WideSizes): Value {
    const wideArgs = original.args.filter((_, index) => sizes.wideParameters.has(sizes.fn.parameters[index]));
    const args = [...original.args.map((arg) => b.mapped(arg)), ...wideArgs.map((arg) => this.widened(b, arg))];
    const result = b.call(callee, args, original.place);
    if (callee.result === original.type) return result;
    this.wide.set(original, b.lane(result, 1));
    return b.convert(U32, b.lane(result, 0));
  }

  /** `original` is a `return` of the function. */
  return(b: Rewriter, { args: [value] }: Node): void {
    if (this.signature.result === this.fn.result) b.return(value && b.mapped(value));
    else b.return(b.construct(BOTH, [b.convert(U64, b.mapped(value)), this.widened(b, value)]));
  }

  /** `original` is a `set` of the function. */
  follow(b: Rewriter, original: Node): void {
    const twin = original.op === 'set' && this.twins.get(original.variable);
    if (twin) b.set(twin, this.widened(b, original.args[0]));
  }

  /** `original` is an annotation of an expression. Gives the fault if its value may differ. */
  evaluate(b: Rewriter, original: Node): Fault | undefined {
    const [inner] = original.args;
    const kind = annotationOf(original)?.kind;
    const operands = 'args' in inner ? inner.args : [];
    if (kind === 'operator' && isOperator(inner.op)) {
      const sized = inner.op === 'shl' || inner.op === 'shr' ? operands.slice(0, 1) : operands;
      if (sized.some((operand) => this.wide.has(operand))) return this.operate(b, original, inner.op, operands);
    }
    if (isSizeTyped(original)) this.wide.set(original, this.origin(b, inner));
    const source = kind === 'conversion' && inner.op === 'convert' ? this.wide.get(operands[0]) : undefined;
    const type = asNumeric(inner.type);
    if (!source || (type.bits < 64 && !isFloat(type))) return undefined;
    const message =
      'a size_t wraps at 32 bits and is then converted to a wider type: it is {} here, and {} on a 64-bit device';
    return differs(b, b.mapped(inner), b.convert(type, source), message);
  }

  private origin(b: Rewriter, inner: Value): Value | null {
    const twin = inner.op === 'get' && this.twins.get(inner.variable);
    if (twin) return b.get(twin);
    if (inner.op === 'convert' && !isFloat(inner.args[0].type)) return b.convert(U64, b.mapped(inner.args[0]));
    return this.wide.get(inner) ?? null;
  }

  private operate(b: Rewriter, original: Node, operator: Operator, operands: readonly Value[]): Fault | undefined {
    const observes = OPERATORS[operator].compares || LOOK_AT_HIGH_BITS.includes(operator);
    // Such a constant has lost its type: it may have been a negative int, or a large unsigned one.
    const isAmbiguous = operands.some((operand) => operand.op === 'const' && Number(operand.lanes[0]) >= 2 ** 31);
    if (observes && (isAmbiguous || !operands.some((operand) => this.wide.get(operand)))) {
      if (original.type === U32) this.wide.set(original, null);
      return undefined;
    }
    const [first, ...rest] = operands.map((operand) => this.widened(b, operand));
    const wide = b.op(operator, first, ...rest);
    if (original.type === U32) this.wide.set(original, wide);
    if (!observes) return undefined;
    const result = b.mapped(original.args[0]);
    const message = 'a size_t wraps at 32 bits, so that this gives {} here, and {} on a 64-bit device';
    return differs(b, result, b.convert(asNumeric(result.type), wide), message);
  }

  private widened(b: Rewriter, value: Value): Value {
    if (value.op === 'const') return constant(U64, BigInt.asUintN(64, BigInt(constant(I32, value.lanes[0]).lanes[0])));
    return this.wide.get(value) ?? b.convert(U64, b.mapped(value));
  }
}

function isSizeTyped(node: Node): boolean {
  const annotation = annotationOf(node);
  return annotation !== undefined && 'typeName' in annotation && annotation.typeName === 'size_t';
}

function differs(b: Rewriter, narrow: Value, wide: Value, message: string): Fault {
  return { finding: 'size-t-wraps', condition: b.op('ne', narrow, wide), message, values: [narrow, wide] };
}
