/** The passes that both targets share, in order. */

import { OpenClError } from '@texelcl/formats';
import type { LoweredKernel, RootUse, SourceKernel, Target } from '../ir/kernel';
import type { Body, IrFunction, Root, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { visit } from '../ir/walk';
import { isEnabled, LARGEST_SHAPED_SIZE, type Variant } from '../variant';
import { LaunchBinding } from './bind-launch';
import { shareConstantTables } from './constant-tables';
import { removeDeadCode } from './dead-code';
import { flattenControl } from './flatten-control';
import { forwardStores } from './forward-stores';
import { fuseBranches } from './fuse-branches';
import { guardGlobalSize, type Merged, mergeWorkItems } from './merge-work-items';
import { inlinedSize, staysCall } from './outline';
import { promoteRoots } from './promote-roots';
import { readAhead } from './read-ahead';
import { resolvePointers } from './resolve-pointers';
import { type SimplifyOptions, simplifyBody } from './simplify';
import { evaluate, LARGEST_KERNEL_NODES } from './simplify/evaluator';
import type { Simplifier } from './simplify/simplifier';
import { imageCallSpecializer } from './specialize-image-calls';

/** Promoting an array can make an index into another one constant, but that rarely goes far. */
const MOST_PROMOTION_ROUNDS = 4;
/** The CPU's vectoriser multiplies the code, and beyond this it doubles the compile time for little gain. */
const UNROLL_NODES: Readonly<Record<Target, number>> = { wgsl: 4000, wasm: 1000 };

const OUTLINED = new Map<string, WeakMap<IrFunction, IrFunction>>();

export function lowerKernel(source: SourceKernel, variant: Variant, target: Target): LoweredKernel {
  const { reflection, fastMath } = source;
  const launch = new LaunchBinding(source, variant, target);
  const options: SimplifyOptions = {
    fastMath,
    pinned: launch.pinned,
    localSize: variant.localSize,
    largestId: variant.shape ? LARGEST_SHAPED_SIZE : undefined,
    unrollNodes: isEnabled(variant, 'unroll') ? UNROLL_NODES[target] : 0,
    keepAccesses: variant.checked,
  };
  const refuse = (): never => {
    const size = `more than ${LARGEST_KERNEL_NODES} operations once its calls are inlined`;
    throw new OpenClError('CL_OUT_OF_RESOURCES', `kernel '${reflection.name}' has ${size}, which is the limit`);
  };
  if (inlinedSize(source.entry) > LARGEST_KERNEL_NODES) refuse();
  // Loops that are still there after the first walk are there because their bounds are unknown or large.
  const simplify = (body: Body): Body => simplifyBody(body, { ...options, unrollNodes: 0 });

  const outlined = outlinedFunctions(JSON.stringify([launch.settings, options.unrollNodes]));
  const outline = (callee: IrFunction, args: readonly Value[]): IrFunction | undefined => {
    // The checker has to see a function's own accesses, at their places.
    if (!staysCall(callee, args) || (variant.checked && !callee.library)) return undefined;
    const lowered = outlined.get(callee) ?? { ...callee, body: withOwnPrivateRoots(lower(callee)) };
    outlined.set(callee, lowered);
    return lowered;
  };

  const inlining = { ...options, bind: launch.bind, outline, refuse };
  const specialize = imageCallSpecializer((fn, args) =>
    removeDeadCode(flattenControl(removeDeadCode(evaluate(fn, inlining, args), variant.checked)), variant.checked),
  );

  const lower = (fn: IrFunction, args?: (builder: Simplifier) => readonly Value[]): Body => {
    let body = removeDeadCode(evaluate(fn, { ...inlining, specialize }, args), variant.checked);
    // Before pointers are resolved: a pointer that leaves a promoted array has a known root again.
    for (let round = 0; round < MOST_PROMOTION_ROUNDS; round++) {
      const promoted = promoteRoots(body);
      if (promoted === body) break;
      body = simplifyBody(promoted, options);
    }
    if (!variant.checked) body = shareConstantTables(body);
    const resolved = resolvePointers(body, launch);
    if (resolved !== body) body = simplify(resolved);
    return simplify(flattenControl(body));
  };

  let shared = lower(source.entry, (builder) => launch.arguments(builder));
  if (!variant.checked) {
    shared = forwardStores(shared);
    const fused = isEnabled(variant, 'fuse-branches') ? fuseBranches(shared) : shared;
    if (fused !== shared) shared = simplify(fused);
  }
  const { body, rows } = target === 'wgsl' ? forGpu(shared, source, launch, simplify) : { body: shared, rows: 1 };
  return {
    reflection,
    variant,
    layout: launch.layout,
    fastMath,
    body,
    ...findUses(body),
    itemsPerInvocation: [1, rows, 1],
  };
}

function forGpu(
  shared: Body,
  { reflection }: SourceKernel,
  launch: LaunchBinding,
  simplify: (body: Body) => Body,
): Merged {
  const { variant } = launch;
  const { observesGroup } = reflection;
  let body = shared;
  if (!observesGroup) body = guardGlobalSize(body, launch, variant.dimensions ?? 3);
  if (variant.shape === 'narrow' && isEnabled(variant, 'read-ahead')) body = readAhead(body, simplify);
  const groupSize = observesGroup ? variant.localSize : undefined;
  const merges = variant.shape === 'wide' && isEnabled(variant, 'merge-work-items') && (groupSize || !observesGroup);
  return (merges && mergeWorkItems(body, launch, groupSize, simplify)) || { body, rows: 1 };
}

/** A pure function depends on nothing else about the variant, so kernels share the built-ins that they have lowered. */
function outlinedFunctions(settings: string): WeakMap<IrFunction, IrFunction> {
  const known = OUTLINED.get(settings) ?? new WeakMap<IrFunction, IrFunction>();
  OUTLINED.set(settings, known);
  return known;
}

/** A function that is called in one place and inlined in another must not share its private memory with the copy. */
function withOwnPrivateRoots(body: Body): Body {
  const copies = new Map<Root, Root>();
  return rewriteBody(body, (node, b) => {
    if (!('root' in node) || node.root.kind !== 'private') return undefined;
    const root = copies.get(node.root) ?? { ...node.root };
    copies.set(node.root, root);
    return b.add({ ...node, root });
  });
}

function findUses(entry: Body): Pick<LoweredKernel, 'functions' | 'roots'> {
  const functions = new Set<IrFunction>();
  const roots = new Map<Root, RootUse>();
  const scan = (body: Body): void =>
    visit(body, (node) => {
      if (node.op === 'call' && !functions.has(node.callee)) {
        scan(node.callee.body);
        functions.add(node.callee);
      }
      if (!('root' in node)) return;
      const { read = false, written = false, atomic = false } = roots.get(node.root) ?? {};
      roots.set(node.root, {
        read: read || node.op !== 'write',
        written: written || node.op !== 'read',
        atomic: atomic || node.op === 'update',
      });
    });
  scan(entry);
  return { functions: [...functions], roots };
}
