/** The passes that both targets share, in order. docs/compiler.md walks through them. */

import { OpenClError } from '@texelcl/formats';
import type { LoweredKernel, RootUse, SourceKernel, Target } from '../ir/kernel';
import type { Body, IrFunction, Root, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { visit } from '../ir/walk';
import { isEnabled, largestId, type Optimization, type Size3, type Variant } from '../variant';
import { LaunchBinding } from './bind-launch';
import { shareConstantTables } from './constant-tables';
import { removeDeadCode } from './dead-code';
import { flattenControl } from './flatten-control';
import { forwardStores } from './forward-stores';
import { fuseBranches } from './fuse-branches';
import { guardGlobalSize } from './guard-global-size';
import { inlinedSize, staysCall, staysSoftwareDoubleCall } from './kept-calls';
import { promoteRepeatedly } from './promote-roots';
import { resolvePointers } from './resolve-pointers';
import { type Pipeline, runPipeline } from './runner';
import { type SimplifyOptions, simplifyBody } from './simplify';
import { type EvaluatorOptions, evaluate, LARGEST_KERNEL_NODES } from './simplify/evaluator';
import type { Simplifier } from './simplify/simplifier';
import { imageCallSpecializer } from './specialize-image-calls';
import { selectSmallArrays, unrollForArrays } from './unroll-for-arrays';
import { unrollWindows, type WindowOptions } from './unroll-windows';

/** The CPU's vectoriser multiplies the code, and beyond this it doubles the compile time for little gain. */
const UNROLL_NODES: Readonly<Record<Target, number>> = { wgsl: 4000, wasm: 1000 };

const WINDOWS: Readonly<Record<Target, Pick<WindowOptions, 'nodes' | 'speculate'>>> = {
  wgsl: { nodes: 2000, speculate: true },
  wasm: { nodes: 1000, speculate: false },
};

/** One function on its way through the passes: the kernel, or one that stays a call. */
interface FunctionContext {
  readonly lowering: Lowering;
  readonly fn: IrFunction;
  /** Makes the values of its parameters, where they are not to stay parameters. */
  readonly args?: (builder: Simplifier) => readonly Value[];
}

const enabled =
  (optimization: Optimization) =>
  ({ lowering }: FunctionContext): boolean =>
    isEnabled(lowering.variant, optimization);

/** For a pass that moves or removes accesses, which the checker has to see as they were written. */
const enabledUnlessChecked =
  (optimization: Optimization) =>
  ({ lowering: { variant } }: FunctionContext): boolean =>
    isEnabled(variant, optimization) && !variant.checked;

const unrolls =
  (optimization: Optimization) =>
  (context: FunctionContext): boolean =>
    enabledUnlessChecked('unroll')(context) && enabled(optimization)(context);

const SHARED_PASSES: Pipeline<Body, FunctionContext> = {
  name: 'shared',
  functions: (body, { fn }) => [{ ...fn, body }],
  passes: [
    { name: 'evaluate', run: (_, { lowering, fn, args }) => lowering.inline(fn, args) },
    {
      name: 'guard-partial-groups',
      when: ({ lowering: { source, variant }, fn }) =>
        fn === source.entry && source.reflection.observesGroup && variant.partialGroups === true,
      run: (body, { lowering }) => guardGlobalSize(body, lowering.launch),
    },
    // Before pointers are resolved: a pointer that leaves a promoted array has a known root again.
    { name: 'promote-roots', run: (body, { lowering }) => promoteRepeatedly(body, lowering.options) },
    { name: 'constant-tables', when: enabledUnlessChecked('constant-tables'), run: shareConstantTables },
    {
      name: 'resolve-pointers',
      run: (body, { lowering, fn }) =>
        lowering.simplifyIfChanged(body, resolvePointers(body, lowering.launch, fn === lowering.source.entry)),
    },
    { name: 'flatten-control', when: enabled('flatten-control'), run: flattenControl },
    { name: 'simplify', run: (body, { lowering }) => lowering.simplify(body) },
    {
      name: 'unroll-windows',
      when: unrolls('unroll-windows'),
      run: (body, { lowering }) =>
        lowering.tidyIfChanged(body, unrollWindows(body, { ...WINDOWS[lowering.target], ...lowering.options })),
    },
    {
      name: 'unroll-for-arrays',
      when: unrolls('unroll-for-arrays'),
      run: (body, { lowering }) => lowering.tidyIfChanged(body, unrollForArrays(body, lowering.options)),
    },
    {
      name: 'select-elements',
      when: (context) => context.lowering.target === 'wgsl' && enabled('unroll-for-arrays')(context),
      run: (body, { lowering }) => lowering.tidyIfChanged(body, selectSmallArrays(body)),
    },
    { name: 'forward-stores', when: enabledUnlessChecked('forward-stores'), run: forwardStores },
    {
      name: 'fuse-branches',
      when: enabledUnlessChecked('fuse-branches'),
      run: (body, { lowering }) => lowering.simplifyIfChanged(body, fuseBranches(body, lowering.variant.forced)),
    },
  ],
};

/** Runs the shared passes on one variant of a kernel. */
export function lowerKernel(source: SourceKernel, variant: Variant, target: Target): LoweredKernel {
  const lowering = new Lowering(source, variant, target);
  return lowering.finish(lowering.runSharedPasses());
}

/** Functions that stay calls, once lowered, by all that their lowering depends on. Kernels share them. */
const LOWERED_CALLEES = new Map<string, WeakMap<IrFunction, IrFunction>>();

/** The lowering of one variant for one target: what its passes know, and the simplifier as they should run it. */
export class Lowering {
  readonly launch: LaunchBinding;
  readonly options: SimplifyOptions;
  private readonly inlining: EvaluatorOptions;
  private readonly loweredCallees: WeakMap<IrFunction, IrFunction>;

  constructor(
    readonly source: SourceKernel,
    readonly variant: Variant,
    readonly target: Target,
  ) {
    this.launch = new LaunchBinding(source, variant, target);
    this.options = {
      fastMath: source.fastMath,
      softwareFloats: target === 'wgsl',
      pinned: this.launch.pinned,
      localSize: variant.localSize,
      largestId: largestId(variant),
      // Unrolled, each access would get its own checks: five times the compile time, for a run that is slow anyway.
      unrollNodes: isEnabled(variant, 'unroll') && !variant.checked ? UNROLL_NODES[target] : 0,
      keepAccesses: variant.checked,
    };
    const inlining: EvaluatorOptions = {
      ...this.options,
      signedSpans: isEnabled(variant, 'unroll-windows'),
      bind: this.launch.bind,
      keepCall: (callee, args) => this.keepCall(callee, args),
      refuse: () => this.refuse(),
    };
    const specialize = imageCallSpecializer((fn, args) => {
      const evaluated = removeDeadCode(evaluate(fn, inlining, args), variant.checked);
      return removeDeadCode(flattenControl(evaluated), variant.checked);
    });
    this.inlining = { ...inlining, specialize };

    const key = JSON.stringify([this.launch.settings, variant.disabled ?? [], variant.forced ?? false]);
    this.loweredCallees = LOWERED_CALLEES.get(key) ?? new WeakMap();
    LOWERED_CALLEES.set(key, this.loweredCallees);
  }

  runSharedPasses(): Body {
    const { entry } = this.source;
    if (inlinedSize(entry) > LARGEST_KERNEL_NODES) this.refuse();
    const args = (builder: Simplifier): Value[] => this.launch.arguments(builder);
    return runPipeline(SHARED_PASSES, entry.body, { lowering: this, fn: entry, args });
  }

  finish(body: Body): LoweredKernel {
    const { reflection, fastMath } = this.source;
    const { variant, launch } = this;
    return {
      reflection,
      variant,
      layout: launch.layout,
      fastMath,
      body,
      ...findUses(body),
      itemsPerInvocation: [1, 1, 1],
    };
  }

  /** The evaluator's first walk, which gives the function its launch and inlines its calls. */
  inline(fn: IrFunction, args: FunctionContext['args']): Body {
    return removeDeadCode(evaluate(fn, this.inlining, args), this.variant.checked);
  }

  /** It unrolls nothing: a loop that the first walks have left is there because its bounds are unknown or large. */
  simplify(body: Body): Body {
    return this.simplifyInGroup(body, this.variant.localSize);
  }

  /** For a body whose local ids count the invocations of a group of this size, and not the variant's work-items. */
  simplifyInGroup(body: Body, localSize: Size3 | undefined): Body {
    return simplifyBody(body, { ...this.options, localSize, unrollNodes: 0 });
  }

  simplifyIfChanged(before: Body, after: Body): Body {
    return after === before ? before : this.simplify(after);
  }

  /** After unrolling: the passes that came before it, once more. */
  tidyIfChanged(before: Body, after: Body): Body {
    if (after === before) return before;
    const promoted = promoteRepeatedly(this.simplify(after), this.options);
    return isEnabled(this.variant, 'flatten-control') ? this.simplify(flattenControl(promoted)) : promoted;
  }

  private keepCall(callee: IrFunction, args: readonly Value[]): IrFunction | undefined {
    const stays = staysCall(callee, args) || (this.options.softwareFloats && staysSoftwareDoubleCall(callee, args));
    // The checker has to see a function's own accesses, at their places.
    if (!stays || (this.variant.checked && !callee.library)) return undefined;
    const lowered = this.loweredCallees.get(callee) ?? {
      ...callee,
      body: withOwnPrivateRoots(runPipeline(SHARED_PASSES, callee.body, { lowering: this, fn: callee })),
    };
    this.loweredCallees.set(callee, lowered);
    return lowered;
  }

  private refuse(): never {
    const size = `more than ${LARGEST_KERNEL_NODES} operations once its calls are inlined`;
    throw new OpenClError(
      'CL_OUT_OF_RESOURCES',
      `kernel '${this.source.reflection.name}' has ${size}, which is the limit`,
    );
  }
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
