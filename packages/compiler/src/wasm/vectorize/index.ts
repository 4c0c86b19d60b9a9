/**
 * Runs 4, 8 or 16 neighbouring work-items at once: scalar arithmetic fills a vector, consecutive accesses become one, and a
 * stencil's neighbours share their loads.
 *
 *     out[x] = in[x] * 2;   ->   vstore4(vload4(0, in + x) * 2, 0, out + x);
 *
 * Requires: roots are placed, with `LANE` or the local index choosing each work-item's private memory.
 */

import { constant } from '../../ir/constants';
import type { Body, CallNode, IrFunction, Node, Value } from '../../ir/nodes';
import { asNumeric, numeric } from '../../ir/types';
import { countNodes, someNode, visit } from '../../ir/walk';
import { isAccess, longVector, parameter } from '../machine';
import { hoistInvariants } from '../passes/hoist';
import { oneAtATime } from './accesses';
import { normalizeControl } from './normalize';
import { linear, QUAD, type Spread, type SpreadBuilder, uniformValue, upTo, type Width } from './spread';
import { pack, type Storage, storageOf, storedTypes, unpack, VariableScopes } from './variables';
import { Guesses, Vectorizer } from './vectorizer';

export type { Width };

/** Past this size, engines take longer to optimise the vector version than it is likely to save. */
const MOST_NODES = 4000;
/** A `switch` becomes a chain of tests. */
const MOST_CASES = 64;

/** Work-items that wait for one another through memory must not be made to keep in step. */
export function canVectorize(body: Body): boolean {
  const used = new Set<Value>();
  visit(body, (node) => node.args.forEach((arg) => void used.add(arg)));
  const mayWait = (node: Node): boolean => node.op === 'update' && used.has(node);
  const unsuitable = (node: Node): boolean =>
    (node.op === 'loop' && someNode(node.body, mayWait)) ||
    ('volatile' in node && node.volatile === true) ||
    (node.op === 'switch' && node.cases.length > MOST_CASES);
  return countNodes(body) <= MOST_NODES && !someNode(body, unsuitable);
}

export function vectorize(body: Body, axis: number, width: Width): { body: Body; scattered: boolean } {
  const normal = normalizeControl(body);
  let scattered = false;
  const wide = new CallVectorizer(axis, width).settle(normal, (vectorizer) => {
    vectorizer.run(normal);
    scattered = someNode(
      normal,
      (node) => isAccess(node) && node.guarded === true && vectorizer.spread(node.args[0]).form !== 'linear',
    );
  });
  return { body: wide, scattered };
}

/** A function for several work-items. It takes the mask, then its arguments packed, and returns its result's parts joined. */
interface WideFunction {
  readonly fn: IrFunction;
  readonly storage: 'rows' | 'columns';
}

class CallVectorizer {
  private readonly widened = new Map<IrFunction, Map<string, WideFunction>>();

  constructor(
    private readonly axis: number,
    private readonly width: Width,
  ) {}

  /** Repeats an attempt until its guesses hold. They change in one direction only, so this ends. */
  settle(body: Body, attempt: (vectorizer: Vectorizer) => void): Body {
    const around = {
      scopes: new VariableScopes(body),
      guesses: new Guesses(),
      axis: this.axis,
      width: this.width,
      call: this.call,
    };
    for (;;) {
      around.guesses.corrected = false;
      const vectorizer = new Vectorizer(around);
      const result = vectorizer.builder.body(() => attempt(vectorizer));
      if (!around.guesses.corrected) return result;
    }
  }

  private readonly call = (
    builder: SpreadBuilder,
    node: CallNode,
    args: readonly Spread[],
    mask: Value | undefined,
  ): Spread => {
    const uniform = args.map(uniformValue);
    if (uniform.every((value) => value !== undefined)) return linear(builder.add({ ...node, args: uniform }));
    const { lanes } = asNumeric(node.type);
    if (lanes > QUAD || hasPrivateMemory(node.callee) || !canVectorize(node.callee.body))
      return oneAtATime(builder, node, args, mask);

    const storages = args.map((arg) => storageOf(builder, arg));
    const { fn, storage } = this.widen(builder, node.callee, storages);
    const packed = args.flatMap((arg, index) => pack(builder, arg, storages[index]));
    const joined = builder.call(fn, [mask ?? constant(builder.maskType, 1), ...packed]);
    if (lanes === 1) return unpack([joined], storage);
    const parts = storedTypes(builder, asNumeric(node.type), storage).map((type, index) =>
      builder.swizzle(
        joined,
        upTo(type.lanes).map((lane) => index * (type.lanes === 3 ? QUAD : type.lanes) + lane),
      ),
    );
    return unpack(parts, storage);
  };

  private widen(caller: SpreadBuilder, callee: IrFunction, storages: readonly Storage[]): WideFunction {
    const versions = this.widened.get(callee) ?? new Map<string, WideFunction>();
    this.widened.set(callee, versions);
    const known = versions.get(storages.join());
    if (known) return known;

    const { scalar, lanes } = asNumeric(callee.result);
    const joinedType = longVector(scalar, this.width * (lanes === 3 ? QUAD : lanes));
    const mask = parameter('mask', caller.maskType);
    const parameters = callee.parameters.map(({ name, type }, index) =>
      storedTypes(caller, asNumeric(type), storages[index]).map((stored) => parameter(name, stored)),
    );
    const result = { name: 'result', type: callee.result };
    const read: Node = { op: 'get', type: result.type, args: [], variable: result };
    const normal = [...normalizeControl(callee.body, result), read];
    let storage: WideFunction['storage'] = 'columns';
    const body = this.settle(normal, (vectorizer) => {
      const { builder } = vectorizer;
      callee.parameters.forEach(
        (each, index) => void vectorizer.bind(each, unpack(parameters[index], storages[index])),
      );
      vectorizer.run(normal, mask);
      const spread = vectorizer.get(result);
      storage = storageOf(builder, spread) === 'rows' ? 'rows' : 'columns';
      const parts = pack(builder, spread, storage).map((part) =>
        part.type === numeric(scalar, 3) ? builder.swizzle(part, [0, 1, 2, 2]) : part,
      );
      builder.return(builder.construct(joinedType, parts.length === 3 ? [...parts, parts[2]] : parts));
    });
    const fn = {
      ...callee,
      name: `${callee.name}.wide`,
      parameters: [mask, ...parameters.flat()],
      result: joinedType,
      body: hoistInvariants(body),
    };
    versions.set(storages.join(), { fn, storage });
    return { fn, storage };
  }
}

/** A function's own arrays have one copy in each thread. */
function hasPrivateMemory(fn: IrFunction): boolean {
  return someNode(fn.body, (node) => isAccess(node) && node.root.kind === 'private');
}
