/**
 * Has all the reads of a stretch of code in flight before its first store. A driver tests each store against its
 * buffer's bounds, with a branch, and moves a read down into the branch that uses it. Four rows of a copy then wait for
 * memory four times, one after another.
 *
 *     out[i] = in[i];   =>   a = in[i], b = in[j];
 *     out[j] = in[j];        if (a and b have arrived) out[i] = a;
 *                            out[j] = b;
 *
 * Stores keep their order, and pass only what cannot see them.
 */

import { Builder } from '../ir/builder';
import type { Body, Node, Value } from '../ir/nodes';
import { childBodies, mapBodies, someNode, visit } from '../ir/walk';
import { readOnlyTest } from '../passes/simplify';
import { isArithmetic, isSafeToSpeculate } from '../passes/speculation';
import { haveArrived } from './wait-for';

/** Each takes a register until the stores are made. */
const MOST_READS_IN_FLIGHT = 32;

/** Returns the body itself if no read gains. */
export function groupStores(body: Body): Body {
  const isReadOnly = readOnlyTest(body);
  const used = new Set<Value>();
  visit(body, ({ args }) => {
    for (const arg of args) used.add(arg);
  });

  const ignoresStores = (node: Node): boolean => {
    if (!isSafeToSpeculate(node)) return false;
    if (node.op === 'texture') return isReadOnly(node.parameter);
    return node.op !== 'read' || node.root.kind !== 'allocation' || isReadOnly(node.root);
  };
  /** A store, or an `if` with nothing but stores and arithmetic. */
  const canWait = (node: Node): boolean => {
    if (node.op === 'if') return childBodies(node).every((arm) => arm.every(canWait));
    if (isStore(node)) return !used.has(node) && !('volatile' in node && node.volatile);
    return node.op !== 'get' && isArithmetic(node);
  };

  let changed = false;
  const regroup = (list: Body): Body => {
    const result: Node[] = [];
    let reads: Node[] = [];
    let stores: Node[] = [];
    const makeStores = (): void => {
      if (stores.length === 0) return;
      const [first, ...rest] = stores;
      const [needed, neededLater] = [operandsOf([first]), operandsOf(rest)];
      const awaited = reads.filter((read) => neededLater.has(read) && !needed.has(read));
      const branches = rest.some(({ op }) => op === 'if');
      const gains = branches && awaited.length > 0 && awaited.length <= MOST_READS_IN_FLIGHT;
      changed ||= gains;
      result.push(...(gains ? afterArrival(first, awaited) : [first]), ...rest);
      [reads, stores] = [[], []];
    };
    for (const node of list) {
      if (canWait(node) && someNode([node], isStore)) {
        stores.push(node);
        continue;
      }
      const isFull = isLoad(node) && reads.length >= MOST_READS_IN_FLIGHT;
      if (isFull || !(node.op === 'set' || ignoresStores(node))) makeStores();
      if (isLoad(node)) reads.push(node);
      result.push(mapBodies(node, regroup));
    }
    makeStores();
    return result;
  };
  const grouped = regroup(body);
  return changed ? grouped : body;
}

const isStore = (node: Node): boolean =>
  (node.op === 'write' || node.op === 'update') && node.root.kind === 'allocation';

const isLoad = (node: Node): boolean =>
  node.op === 'read' ? node.root.kind === 'allocation' : node.op === 'texture' && node.access !== 'store';

function afterArrival(store: Node, reads: readonly Value[]): Body {
  const b = new Builder();
  return b.body(() => b.if(haveArrived(b, reads), () => b.add(store)));
}

/** All that the statements are computed from, however indirectly. */
function operandsOf(statements: Body): Set<Value> {
  const operands = new Set<Value>();
  visit(statements, (node) => operands.add(node));
  // A set's iterator goes on to what is added meanwhile.
  for (const value of operands) if ('args' in value) for (const arg of value.args) operands.add(arg);
  return operands;
}
