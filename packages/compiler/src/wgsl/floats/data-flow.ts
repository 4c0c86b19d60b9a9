import type { Node, Value } from '../../ir/nodes';
import { type Storage, storageOf, storedValue } from './terms';

/** Which float nodes each float node can reach, as an operand or by way of a variable or a root. */
export class DataFlow {
  private readonly users = new Map<Value | Storage, Node[]>();

  constructor(nodes: readonly Node[]) {
    for (const node of nodes) {
      const loaded = storedValue(node) ? undefined : storageOf(node);
      for (const used of loaded ? [loaded] : node.args) {
        if (!this.users.get(used)?.push(node)) this.users.set(used, [node]);
      }
    }
  }

  /** The starting nodes, and all that they reach through nodes that pass the test. */
  reachedFrom(start: readonly Node[], passes: (user: Node) => boolean): Set<Node> {
    const reached = new Set(start);
    const followed = new Set<Value | Storage>();
    // A set's iterator also visits what is added on the way.
    for (const node of reached) {
      const source = (storedValue(node) && storageOf(node)) || node;
      if (followed.has(source)) continue;
      followed.add(source);
      for (const user of this.users.get(source) ?? []) if (storedValue(user) || passes(user)) reached.add(user);
    }
    return reached;
  }
}
