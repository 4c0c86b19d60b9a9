/**
 * Flattens constructs that nest more deeply than WGSL allows, as a long `else if` chain or a `switch` with many cases
 * that fall through does. Only the outer levels of such a nest are flattened, by predication.
 *
 *     if (a) x(); else if (b) y(); else ...        if (a) x();  if (!a && b) y();  if (!a && !b) ...
 */

import type { Builder } from '../../ir/builder';
import type { Body, Label, Node } from '../../ir/nodes';
import { childBodies } from '../../ir/walk';
import type { ShaderContext } from '../context';
import { buildBody } from '../program';
import { refusal } from '../refusal';
import { exitsOf, KERNEL, Masks } from './masks';
import { keepValuesInScope } from './scopes';

/** Of Tint's 127 levels, in which an `if` counts 2 and a `switch` 3. Guards and flags may need the rest. */
const MAX_LEVELS = 78;
const LEVELS: Partial<Record<Node['op'], number>> = { if: 2, loop: 2, switch: 3, block: 3 };
const MAX_LOOPS = 36;

export function limitNesting(body: Body, { kernel }: ShaderContext): Body {
  const heights = new Map<Node, number>();
  const height = (node: Node): number => {
    const own = LEVELS[node.op];
    if (own === undefined) return 0;
    const total =
      heights.get(node) ??
      own +
        childBodies(node)
          .flat()
          .reduce((most, child) => Math.max(most, height(child)), 0);
    heights.set(node, total);
    return total;
  };
  if (body.every((node) => height(node) <= MAX_LEVELS)) return body;

  const masks = new Masks();
  const flatten = (b: Builder, list: Body, loops: number, outermost = false): void => {
    let kept: Node[] = [];
    const flush = (): void => {
      const masked = new Set<Label>();
      for (const node of kept) exitsOf(node, masked);
      masked.delete(KERNEL);
      masks.guard(b, kept, masked, outermost);
      kept = [];
    };
    for (const node of list) {
      if (height(node) + 2 * loops <= MAX_LEVELS) {
        kept.push(node);
        continue;
      }
      flush();
      if (node.op === 'if' || node.op === 'switch') masks.eachArm(b, node, (arm) => flatten(b, arm, loops));
      else if (node.op === 'block') flatten(b, node.body, loops);
      else if (node.op === 'loop') {
        if (loops === MAX_LOOPS)
          throw refusal(
            kernel.reflection,
            'limit-exceeded',
            `nests more than the ${MAX_LOOPS} loops that WebGPU allows`,
          );
        b.loop(node.label.name, (label) => {
          b.breakIf(b.op('not', masks.isActive(b)), label);
          flatten(b, node.body, loops + 1);
        });
      }
      if (node.op === 'block' || node.op === 'loop') masks.rejoin(b, node.label);
    }
    flush();
  };
  return keepValuesInScope(buildBody((b) => flatten(b, body, 0, true)));
}
