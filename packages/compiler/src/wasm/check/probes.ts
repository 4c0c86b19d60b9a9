/**
 * The first pass of a checked build. It turns the front end's annotations into markers, while the user's operators and
 * calls can still be told from the library's.
 *
 *     q = a / b;   ->   q = b == 0 ? undefined('division-by-zero', a / b) : a / b;
 *     if (q) ...        branch(q); if (q) ...
 *
 * `trackUndefinedValues` later reports such a value if it comes to matter.
 */

import { type Annotation, annotationOf } from '../../frontend/lower/annotations';
import { bool, u32 } from '../../ir/constants';
import type { SourceKernel } from '../../ir/kernel';
import type { Body, CallNode, IrFunction, Node, SourcePlace, Value, Variable } from '../../ir/nodes';
import { isOperator } from '../../ir/operators';
import { type Rewriter, rewriteBody } from '../../ir/rewrite';
import { asNumeric, I32, POINTER, U32 } from '../../ir/types';
import { visit } from '../../ir/walk';
import {
  builtinFault,
  conversionFault,
  describeOperator,
  domainOf,
  nonFiniteFault,
  operatorFaults,
} from './arithmetic-faults';
import { report } from './findings';
import { type Fault, mark, markUndefined } from './markers';
import { WideSizes } from './wide-sizes';

interface ProbeOptions {
  readonly finiteOnly: boolean;
  readonly findsNonFinite: boolean;
}

/** `enabled` names the optional kinds to look for. */
export function addProbes(source: SourceKernel, enabled: readonly string[]): IrFunction {
  const options = {
    finiteOnly: source.relaxations?.finiteOnly ?? false,
    findsNonFinite: enabled.includes('non-finite-result'),
  };
  // Bodies are filled in from a queue, so that the depth of calls costs no stack.
  const probers = new Map<IrFunction, Prober>();
  const proberOf = (fn: IrFunction): Prober => {
    const prober = probers.get(fn) ?? new Prober(fn, proberOf, options);
    probers.set(fn, prober);
    return prober;
  };
  const entry = proberOf(source.annotatedEntry?.() ?? source.entry).probed;
  for (const prober of probers.values()) prober.probed.body = prober.run();
  return entry;
}

class Prober {
  /** The function with its probes, once its body has been filled in. */
  readonly probed: IrFunction & { body: Body };
  private readonly sizes: WideSizes;
  private readonly unset = new Set<Variable>();

  constructor(
    private readonly fn: IrFunction,
    private readonly proberOf: (callee: IrFunction) => Prober,
    private readonly options: ProbeOptions,
  ) {
    this.sizes = new WideSizes(fn);
    this.probed = { ...fn, ...this.sizes.signature };
    visit(fn.body, (node) => {
      if (node.op === 'set' && annotationOf(node.args[0])?.kind === 'unset') this.unset.add(node.variable);
    });
  }

  run(): Body {
    return rewriteBody(this.fn.body, (node, b, original) => {
      const annotation = annotationOf(node);
      if (annotation) return this.annotated(b, annotation, node.args[0], original);
      switch (node.op) {
        case 'call': {
          if (node.callee.library) return this.builtin(b, node);
          const { probed, sizes } = this.proberOf(node.callee);
          return this.sizes.call(b, original as CallNode, probed, sizes);
        }
        case 'return':
          this.sizes.return(b, original);
          return null;
        case 'set':
          this.sizes.follow(b, original);
          return undefined;
        case 'store':
          return copyMember(b, node, original.args[1]);
        case 'if':
        case 'switch': {
          const place = placeOfCondition(original.args[0]);
          if (place) mark(b, { kind: 'branch' }, node.args, place);
          return undefined;
        }
        default:
          return undefined;
      }
    });
  }

  private annotated(b: Rewriter, annotation: Annotation, value: Value, original: Node): Value {
    const { place } = original;
    switch (annotation.kind) {
      case 'unset':
      case 'unset-memory':
        return mark(b, { kind: annotation.kind }, [value]);
      case 'missing-return': {
        const message = `'${annotation.name}' ends without returning a value`;
        if (this.fn.result.kind !== 'numeric') report(b, 'missing-return', place, message);
        return markUndefined(
          b,
          value,
          { finding: 'missing-return', condition: bool(true), message, values: [] },
          place,
        );
      }
      case 'index': {
        const { length, addressOnly } = annotation;
        // A last member of one element is the old way to declare an array of any length.
        if (length === 1) return value;
        const fault: Fault = {
          finding: 'array-index-out-of-bounds',
          condition: b.op(addressOnly ? 'gt' : 'ge', value, length),
          message: `index {} is outside an array of ${length} elements, which is part of a larger object`,
          values: [b.convert(I32, value)],
        };
        return markUndefined(b, value, fault, place);
      }
      default: {
        const named = this.nameVariable(b, value, original);
        return withFaults(
          b,
          named,
          [...this.faultsOf(b, annotation, original), this.sizes.evaluate(b, original)],
          place,
        );
      }
    }
  }

  private nameVariable(b: Rewriter, value: Value, original: Node): Value {
    let [source] = original.args;
    while (source.op === 'swizzle') [source] = source.args;
    if (source.op !== 'get' || !this.unset.has(source.variable)) return value;
    return mark(b, { kind: 'variable', name: source.variable.name }, [value], original.place);
  }

  private faultsOf(b: Rewriter, { kind }: Annotation, original: Node): (Fault | undefined)[] {
    const [given] = original.args;
    const node = given.op === 'opaque' ? given.args[0] : given;
    if (!('args' in node)) return [];
    const [result, ...operands] = [node, ...node.args].map((value) => b.mapped(value));
    if (kind === 'conversion' && node.op === 'convert')
      return [
        conversionFault(b, operands[0], asNumeric(node.type)),
        this.nonFinite(b, 'a conversion', operands, result),
      ];
    if (kind !== 'operator' || !isOperator(node.op)) return [];
    return [
      ...operatorFaults(b, node.op, operands, result),
      this.nonFinite(b, describeOperator(node.op), operands, result),
    ];
  }

  private nonFinite(b: Rewriter, what: string | undefined, args: readonly Value[], result: Value): Fault | undefined {
    return this.options.findsNonFinite && what ? nonFiniteFault(b, what, args, result) : undefined;
  }

  private builtin(b: Rewriter, node: CallNode): Value {
    const { place } = node;
    const { name } = node.callee;
    const args = [...node.args];
    // A negative base has no fractional power.
    const isRoot = name === 'pow' && args[1].op === 'const' && !args[1].lanes.every(Number.isInteger);
    const domain = domainOf(isRoot ? 'powr' : name);
    if (domain && args[0].op !== 'const')
      args[0] = mark(b, { kind: 'domain', name, low: domain[0], high: domain[1] }, [args[0]], place);
    if (name.startsWith('write_image')) args.push(mark(b, { kind: 'texel-written' }, args.splice(-1)));
    if (name.startsWith('async_work_group')) mark(b, { kind: 'async-copy' }, [hashOf(b, args.slice(0, -1))], place);
    if (name === 'wait_group_events') mark(b, { kind: 'async-wait' }, [], place);

    const result = b.add({ ...node, args });
    if (result.type.kind !== 'numeric') return result;
    if (name.startsWith('read_image')) return mark(b, { kind: 'texel-read' }, [result]);
    const faults = [
      builtinFault(b, name, args, result, this.options.finiteOnly),
      this.nonFinite(b, name, args, result),
    ];
    return withFaults(b, result, faults, place);
  }
}

function withFaults(
  b: Rewriter,
  value: Value,
  faults: readonly (Fault | undefined)[],
  place: SourcePlace | undefined,
): Value {
  return faults.reduce((marked, fault) => (fault ? markUndefined(b, marked, fault, place) : marked), value);
}

/** What an expression loads passes through an annotation, so a load that is stored as it is comes from a struct's copy. */
function copyMember(b: Rewriter, store: Node, stored: Value): Value | undefined {
  let source = stored;
  // A bool is converted from its byte and back.
  while (source.op === 'convert' || source.op === 'opaque') [source] = source.args;
  if (source.op !== 'load' || source.type !== stored.type || source.type === POINTER) return undefined;
  return b.add({ ...store, args: [store.args[0], mark(b, { kind: 'member' }, [b.mapped(source)])] });
}

/** Undefined for a branch that the front end made, as for a `goto`. */
function placeOfCondition(condition: Value): SourcePlace | undefined {
  if (!('args' in condition)) return undefined;
  if (annotationOf(condition)) return condition.place;
  return condition.args.length === 1 ? placeOfCondition(condition.args[0]) : undefined;
}

function hashOf(b: Rewriter, args: readonly Value[]): Value {
  return args
    .map((arg) => (arg.type === POINTER ? b.add({ op: 'to_integer', type: U32, args: [arg] }) : b.convert(U32, arg)))
    .reduce((hash, word) => mixInto(b, hash, word), u32(0));
}

/** One step of the FNV hash. */
export function mixInto(b: Rewriter, hash: Value, word: Value): Value {
  return b.op('mul', b.op('xor', hash, word), 0x01000193);
}
