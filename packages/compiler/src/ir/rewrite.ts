import { Builder } from './builder';
import type { Body, Node, Value } from './nodes';
import { mapBodies, withArgs } from './walk';

/**
 * Says what becomes of one node. `node` has its arguments already replaced (its nested lists not yet), and `original`
 * is the node as it stood. Return `undefined` to keep it, nested lists rewritten. Or add nodes through the builder and
 * return the value that now stands for it, or `null` where it has no result.
 */
export type Rule = (node: Node, builder: Rewriter, original: Node) => Value | null | undefined;

/** A builder that can also copy existing nodes through a rule. */
export class Rewriter extends Builder {
  private readonly replacements = new Map<Value, Value>();

  constructor(private readonly rule: Rule) {
    super();
  }

  /** What stands for a value of the original. */
  mapped(value: Value): Value {
    return this.replacements.get(value) ?? value;
  }

  replace(original: Value, replacement: Value): void {
    this.replacements.set(original, replacement);
  }

  /** Adds a node as it is, with its nested lists rewritten. */
  keep(node: Node): Value {
    return this.add(mapBodies(node, (child) => this.body(() => this.copy(child))));
  }

  /** Rewrites a list into the current one. */
  copy(body: Body): void {
    for (const original of body) {
      if (this.ended) return;
      const changed = original.args.some((arg) => this.replacements.has(arg));
      const node: Node = changed
        ? withArgs(
            original,
            original.args.map((arg) => this.mapped(arg)),
          )
        : original;
      let result = this.rule(node, this, original);
      if (result === undefined) result = this.keep(node);
      if (result && result !== original) this.replacements.set(original, result);
    }
  }
}

/** A new body, made by applying the rule to each node in order. Nodes that nothing changes are shared with the old. */
export function rewriteBody(body: Body, rule: Rule): Body {
  const rewriter = new Rewriter(rule);
  return rewriter.body(() => rewriter.copy(body));
}
