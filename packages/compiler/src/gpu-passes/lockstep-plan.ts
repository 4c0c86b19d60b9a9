import type { Body, Label, Node, Value, Variable } from '../ir/nodes';
import { childBodies, someNode } from '../ir/walk';
import { readOnlyTest } from '../passes/simplify';
import { isSafeToSpeculate } from '../passes/speculation';
import { variableScopes } from '../passes/variable-scopes';

/** What has to be known to run work-items side by side that differ in their place along one axis. */
export interface LockstepPlan {
  /** The values and variables that may differ between the items. */
  readonly varying: ReadonlySet<Value | Variable>;
  /** How many of the branches round a variable's uses enclose them all. Only deeper ones must guard a `set`. */
  readonly depths: ReadonlyMap<Variable, number>;
}

/** There is no plan where the items could part ways for good, or would each need memory or an order of their own. */
export function planLockstep(body: Body, axis: number): LockstepPlan | undefined {
  if (someNode(body, cannotBeShared)) return undefined;
  const isReadOnly = readOnlyTest(body);
  const depths = commonDepths(body);
  const varying = new Set<Value | Variable>();
  const labelDepths = new Map<Label, number>();
  let possible = true;

  /** `divergedAt` is the depth of the innermost branch that the items may take differently. */
  const scan = (list: Body, depth: number, divergedAt: number): void => {
    for (const node of list) {
      const differs =
        node.args.some((arg) => varying.has(arg)) ||
        (node.op === 'id' && node.dimension === axis && node.id !== 'local') ||
        (node.op === 'get' && varying.has(node.variable)) ||
        (node.op === 'read' && !isReadOnly(node.root)) ||
        (node.op === 'texture' && !isReadOnly(node.parameter));
      if (differs) varying.add(node);
      if (node.op === 'set' && (differs || divergedAt > (depths.get(node.variable) ?? 0))) varying.add(node.variable);
      if (node.op === 'block' || node.op === 'loop') labelDepths.set(node.label, depth);
      if (node.op === 'break' && divergedAt > (labelDepths.get(node.label) ?? 0)) possible = false;
      if ((node.op === 'switch' && differs) || (node.op === 'barrier' && divergedAt > 0)) possible = false;
      const inner = node.op === 'if' ? depth + 1 : depth;
      for (const child of childBodies(node)) scan(child, inner, node.op === 'if' && differs ? inner : divergedAt);
    }
  };
  for (let known = -1; possible && known < varying.size; ) {
    known = varying.size;
    scan(body, 0, 0);
  }
  return possible ? { varying, depths } : undefined;
}

function cannotBeShared(node: Node): boolean {
  // An item that is switched off still makes the calls, with arguments that the user's function never expected.
  if (node.op === 'call') return !isSafeToSpeculate(node);
  if (node.op === 'write') return node.root.kind !== 'allocation' && node.root.kind !== 'local';
  return node.op === 'update' || node.op === 'return' || node.op === 'report' || node.op === 'target';
}

function commonDepths(body: Body): Map<Variable, number> {
  const scopes = variableScopes(body);
  const paths = new Map<Variable, readonly Body[]>();
  /** `arms` are the enclosing arms of branches; `outsideLoops`, those of them that are in no loop. */
  const scan = (list: Body, arms: readonly Body[], outsideLoops: readonly Body[] | undefined): void => {
    for (const node of list) {
      if (node.op === 'get' || node.op === 'set') {
        // Without a first assignment, a variable may carry its value from one trip of a loop to the next.
        const here = scopes.get(node.variable)?.home ? arms : (outsideLoops ?? arms);
        const earlier = paths.get(node.variable) ?? here;
        const shared = earlier.findIndex((arm, index) => arm !== here[index]);
        paths.set(node.variable, shared < 0 ? earlier : earlier.slice(0, shared));
      }
      for (const child of childBodies(node)) {
        scan(
          child,
          node.op === 'if' ? [...arms, child] : arms,
          outsideLoops ?? (node.op === 'loop' ? arms : undefined),
        );
      }
    }
  };
  scan(body, [], undefined);
  return new Map([...paths].map(([variable, arms]) => [variable, arms.length]));
}
