import type { Body, Node, Value } from './nodes';
import { isOperator } from './operators';

const NO_BODIES: readonly Body[] = [];

/** The lists nested directly in a node. */
export function childBodies(node: Node): readonly Body[] {
  switch (node.op) {
    case 'if':
      return [node.ifTrue, node.ifFalse];
    case 'switch':
      return [...node.cases.map((arm) => arm.body), node.otherwise];
    case 'block':
    case 'loop':
      return [node.body];
    default:
      return NO_BODIES;
  }
}

/** The node with each nested list replaced, in the order of `childBodies`. A node without lists is returned as it is. */
export function mapBodies(node: Node, map: (body: Body) => Body): Node {
  switch (node.op) {
    case 'if':
      return { ...node, ifTrue: map(node.ifTrue), ifFalse: map(node.ifFalse) };
    case 'switch': {
      const cases = node.cases.map((arm) => ({ values: arm.values, body: map(arm.body) }));
      return { ...node, cases, otherwise: map(node.otherwise) };
    }
    case 'block':
    case 'loop':
      return { ...node, body: map(node.body) };
    default:
      return node;
  }
}

/** A copy of the node with other arguments. The common kinds are spelled out, as spreading them is ten times slower. */
export function withArgs(node: Node, args: readonly Value[]): Node {
  const { type, place } = node;
  switch (node.op) {
    case 'swizzle':
      return { op: node.op, type, args, lanes: node.lanes };
    case 'insert':
      return { op: node.op, type, args, lane: node.lane };
    case 'get':
    case 'set':
      return { op: node.op, type, args, variable: node.variable, place };
    case 'call':
      return { op: node.op, type, args, callee: node.callee, place };
    case 'target':
      return { op: node.op, type, args, operation: node.operation, place };
    case 'read':
    case 'write': {
      const { root, align, inBounds, volatile, guarded } = node;
      return { op: node.op, type, args, root, align, inBounds, volatile, guarded, place };
    }
    case 'select':
    case 'convert':
    case 'bitcast':
    case 'construct':
      return { op: node.op, type, args, place };
    default:
      return isOperator(node.op) ? { op: node.op, type, args, place } : { ...node, args };
  }
}

/** Calls `action` on every node in program order, a node before those nested in it. It does not follow calls. */
export function visit(body: Body, action: (node: Node) => void): void {
  for (const node of body) {
    action(node);
    for (const child of childBodies(node)) visit(child, action);
  }
}

export function someNode(body: Body, test: (node: Node) => boolean): boolean {
  return body.some((node) => test(node) || childBodies(node).some((child) => someNode(child, test)));
}

export function countNodes(body: Body): number {
  let count = 0;
  visit(body, () => count++);
  return count;
}
