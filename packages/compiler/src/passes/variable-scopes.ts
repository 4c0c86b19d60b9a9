import type { Body, Variable } from '../ir/nodes';
import { childBodies } from '../ir/walk';

export interface VariableScope {
  /** The list in which it is first set, if every other use comes later in that list. It then never shows its zero. */
  home: Body | undefined;
  sets: number;
}

const cache = new WeakMap<Body, ReadonlyMap<Variable, VariableScope>>();

/** How each variable of a function's body is used. */
export function variableScopes(body: Body): ReadonlyMap<Variable, VariableScope> {
  const known = cache.get(body);
  if (known) return known;
  const scopes = new Map<Variable, VariableScope>();
  const open = new Set<Body>();
  const scan = (list: Body): void => {
    open.add(list);
    for (const node of list) {
      if (node.op === 'get' || node.op === 'set') {
        const scope = scopes.get(node.variable) ?? { home: node.op === 'set' ? list : undefined, sets: 0 };
        if (scope.home && !open.has(scope.home)) scope.home = undefined;
        if (node.op === 'set') scope.sets++;
        scopes.set(node.variable, scope);
      }
      for (const child of childBodies(node)) scan(child);
    }
    open.delete(list);
  };
  scan(body);
  cache.set(body, scopes);
  return scopes;
}
