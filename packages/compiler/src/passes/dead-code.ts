/**
 * Removes what cannot affect memory, a result or termination: unused values, variables that are never read, private
 * memory that is only written, and branches left empty.
 *
 *     if (c) t = a * b; out[i] = a;   =>   out[i] = a;
 */

import { declaredEffect } from '../ir/effects';
import type { Body, Label, Node, Root, Value, Variable } from '../ir/nodes';
import { childBodies, mapBodies } from '../ir/walk';

/** With `keepAccesses`, the checker's, every access stays. */
export function removeDeadCode(body: Body, keepAccesses = false): Body {
  const parents = new Map<Node, Node | undefined>();
  /** The nodes that matter once something reads this variable or private root, or once this block is needed. */
  const dependents = new Map<Variable | Label | Root, Node[]>();
  const loops = new Set<Label>();
  const pending: Node[] = [];

  const dependsOn = (node: Node): Variable | Label | Root | undefined => {
    if (node.op === 'set') return node.variable;
    if (node.op === 'break') return loops.has(node.label) ? undefined : node.label;
    return node.op === 'write' && node.root.kind === 'private' && !keepAccesses ? node.root : undefined;
  };
  const scan = (list: Body, parent?: Node): void => {
    for (const node of list) {
      parents.set(node, parent);
      if (node.op === 'loop') loops.add(node.label);
      const owner = dependsOn(node);
      if (owner) {
        const others = dependents.get(owner);
        if (others) others.push(node);
        else dependents.set(owner, [node]);
      } else if (hasEffect(node, keepAccesses)) pending.push(node);
      for (const child of childBodies(node)) scan(child, node);
    }
  };
  scan(body);

  const live = new Set<Value>();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (live.has(node)) continue;
    live.add(node);
    for (const arg of node.args) if (arg.op !== 'const' && arg.op !== 'param') pending.push(arg);
    const parent = parents.get(node);
    if (parent) pending.push(parent);
    const needed = usedBy(node);
    if (!needed) continue;
    for (const dependent of dependents.get(needed) ?? []) pending.push(dependent);
    dependents.delete(needed);
  }

  const sweep = (list: Body): Body => {
    const kept: Node[] = [];
    const overwritten = new Set<Variable>();
    for (let index = list.length - 1; index >= 0; index--) {
      const node = list[index];
      if (!live.has(node) || (node.op === 'set' && overwritten.has(node.variable))) continue;
      if (node.op === 'set') overwritten.add(node.variable);
      else if (node.op === 'get') overwritten.delete(node.variable);
      else if (overwritten.size > 0 && childBodies(node).length > 0) overwritten.clear();
      kept.push(mapBodies(node, sweep));
    }
    return kept.reverse();
  };
  return sweep(body);
}

function usedBy(node: Node): Variable | Label | Root | undefined {
  if (node.op === 'get') return node.variable;
  if (node.op === 'block') return node.label;
  return node.op === 'read' || node.op === 'address' || node.op === 'update' ? node.root : undefined;
}

function hasEffect(node: Node, keepAccesses: boolean): boolean {
  switch (node.op) {
    case 'read':
      return keepAccesses && node.root.kind !== 'launch';
    case 'load':
      return keepAccesses;
    case 'atomic':
    case 'update':
    case 'loop':
      return true;
    case 'if':
    case 'switch':
    case 'block':
      return false;
    default:
      return node.type.kind === 'void' || declaredEffect(node) === 'writes';
  }
}
