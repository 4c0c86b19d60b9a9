/**
 * WGSL's `break` leaves only the innermost loop or `switch`. One that has further to go sets its target's flag, which
 * is tested after each construct on the way. A flag for each target keeps a uniform break uniform.
 *
 * Ensures: each `break` leaves the innermost block, loop or `switch`, whatever its label, and each loop has a way out,
 * without which WGSL rejects it.
 */

import type { Builder } from '../../ir/builder';
import { bool } from '../../ir/constants';
import type { Body, Label, Variable } from '../../ir/nodes';
import { BOOL } from '../../ir/types';
import { mapBodies } from '../../ir/walk';
import { buildBody } from '../program';

/** A construct that a `break` would leave. */
interface Breakable {
  readonly label?: Label;
  /** The targets of the breaks that leave it. */
  readonly targets: Set<Label>;
}

export function lowerBreaks(body: Body): Body {
  const flags = new Map<Label, Variable>();
  const flagOf = (label: Label): Variable => {
    const flag = flags.get(label) ?? { name: `leave_${label.name}`, type: BOOL };
    flags.set(label, flag);
    return flag;
  };

  const lower = (b: Builder, list: Body, innermost: Breakable): void => {
    for (const node of list) {
      if (node.op === 'break') {
        if (node.label !== innermost.label) b.set(flagOf(node.label), bool(true));
        innermost.targets.add(node.label);
      }
      if (node.op !== 'block' && node.op !== 'loop' && node.op !== 'switch') {
        b.add(mapBodies(node, (arm) => b.body(() => lower(b, arm, innermost))));
        continue;
      }
      const label = node.op === 'switch' ? undefined : node.label;
      const inner: Breakable = { label, targets: new Set() };
      const lowered = mapBodies(node, (child) => {
        const nodes = b.body(() => lower(b, child, inner));
        if (node.op !== 'loop' || inner.targets.size > 0) return nodes;
        return [...b.body(() => b.breakIf(bool(false), node.label)), ...nodes];
      });
      if (label && flags.has(label)) b.set(flagOf(label), bool(false));
      b.add(lowered);
      if (label) flags.delete(label);
      for (const target of inner.targets) {
        if (target === label) continue;
        b.breakIf(b.get(flagOf(target)), target);
        innermost.targets.add(target);
      }
    }
  };
  return buildBody((b) => lower(b, body, { targets: new Set() }));
}
