import type { Value } from '../../ir/nodes';
import type { Lowering } from './context';

interface Branch {
  readonly test: () => Value;
  readonly body: () => void;
}

/** Beyond these, a chain is laid flat, so that the depth of the IR follows the source's nesting and not its length. */
const MAX_NESTED_BRANCHES = 4;
const MAX_NESTED_DEPTH = 16;

/** Runs the body of the first branch whose test holds, or `otherwise`. */
export function lowerBranches(
  lowering: Lowering,
  branches: readonly Branch[],
  otherwise: (() => void) | undefined,
): void {
  const { builder } = lowering;
  const nest = (index: number): void => {
    const { test, body } = branches[index];
    lowering.depth++;
    builder.if(test(), body, index + 1 < branches.length ? () => nest(index + 1) : otherwise);
    lowering.depth--;
  };
  if (branches.length <= (lowering.depth < MAX_NESTED_DEPTH ? MAX_NESTED_BRANCHES : 1)) {
    nest(0);
    return;
  }
  builder.block('chain', (label) => {
    for (const { test, body } of branches) {
      builder.if(test(), () => {
        body();
        builder.break(label);
      });
    }
    otherwise?.();
  });
}
