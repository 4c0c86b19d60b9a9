/**
 * WGSL's `break` leaves only the innermost loop or `switch`. One that has further to go sets its target's flag, which
 * is tested after each construct on the way. A flag for each target keeps a uniform break uniform.
 *
 *     outer: loop { loop { break outer; } }        loop { loop { leave_outer = true; break; } if leave_outer { break; } }
 *
 * Ensures: each `break` names the innermost block or loop; a `switch` that holds a `break` stands alone in a block,
 * which is printed as that `switch`; and each loop has a way out, without which WGSL rejects it.
 */

import type { Builder } from '../../ir/builder';
import { bool } from '../../ir/constants';
import type { Body, Label, Variable } from '../../ir/nodes';
import { BOOL, VOID } from '../../ir/types';
import { mapBodies } from '../../ir/walk';
import { buildBody } from '../program';

/** A construct that a `break` would leave. */
interface Breakable {
  readonly label: Label;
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
        b.break(innermost.label);
        continue;
      }
      if (node.op !== 'block' && node.op !== 'loop' && node.op !== 'switch') {
        b.add(mapBodies(node, (arm) => b.body(() => lower(b, arm, innermost))));
        continue;
      }
      const label = node.op === 'switch' ? { name: 'switch' } : node.label;
      const inner: Breakable = { label, targets: new Set() };
      const lowered = mapBodies(node, (child) => {
        const nodes = b.body(() => lower(b, child, inner));
        if (node.op !== 'loop' || inner.targets.size > 0) return nodes;
        return [...b.body(() => b.breakIf(bool(false), node.label)), ...nodes];
      });
      if (flags.has(label)) b.set(flagOf(label), bool(false));
      if (node.op === 'switch' && inner.targets.size > 0)
        b.add({ op: 'block', type: VOID, args: [], label, body: [lowered] });
      else b.add(lowered);
      flags.delete(label);
      for (const target of inner.targets) {
        if (target === label) continue;
        b.breakIf(b.get(flagOf(target)), innermost.label);
        innermost.targets.add(target);
      }
    }
  };
  return buildBody((b) => lower(b, body, { label: { name: 'function' }, targets: new Set() }));
}
