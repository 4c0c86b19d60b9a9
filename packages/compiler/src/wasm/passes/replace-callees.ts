import type { Body, IrFunction } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';

/** Gives a pass that points every call, at any depth, at what `change` makes of its callee. Each is changed once. */
export function calleeReplacer(change: (callee: IrFunction) => IrFunction): (body: Body) => Body {
  const changed = new Map<IrFunction, IrFunction>();
  const replace = (body: Body): Body =>
    rewriteBody(body, (node, builder) => {
      if (node.op !== 'call') return undefined;
      const callee = changed.get(node.callee) ?? change({ ...node.callee, body: replace(node.callee.body) });
      changed.set(node.callee, callee);
      return builder.add({ ...node, callee });
    });
  return replace;
}
