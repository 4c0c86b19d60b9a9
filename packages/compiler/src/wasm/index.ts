/** The WebAssembly target: its passes, in order. */

import type { LoweredKernel, SourceKernel } from '../ir/kernel';
import type { Body, FixedRoot, IrFunction } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { countNodes, someNode, visit } from '../ir/walk';
import { lowerKernel } from '../passes/pipeline';
import type { Variant } from '../variant';
import { checkBounds } from './check/bounds';
import { type FindingSite, FindingTable } from './check/findings';
import { checkRaces } from './check/races';
import { costOf } from './cost';
import { writeModule } from './emit/module';
import { chooseFastPath, WIDEST } from './fast-path';
import type { SampleLaunch } from './interior/samples';
import { isAccess, LANE, localIndex } from './machine';
import { MemoryLayout } from './memory-layout';
import { enforceBounds } from './passes/enforce-bounds';
import { hoistInvariants } from './passes/hoist';
import { lowerLocalAtomics } from './passes/local-atomics';
import { lowerHalves } from './passes/lower-halves';
import { mergeReads } from './passes/merge-reads';
import { type PrivateCopies, placeRoots, uniformElements } from './passes/place-roots';
import { retypeAccesses } from './passes/retype-accesses';
import { splitAtBarriers } from './passes/split-at-barriers';
import { splitCoordinates } from './passes/split-coordinates';
import { splitWords } from './passes/split-words';
import { runGroups } from './units/groups';
import { runTiles } from './units/tiles';

/** In nodes. Barriers under conditions can make the phases together much larger than the kernel. */
const LARGEST_WITH_FAST_PATH = 10_000;

export interface WasmOptions {
  /** Whether the memory that the module imports is shared. */
  readonly sharedMemory: boolean;
  /**
   * The launch block of a typical launch, which asks for a fast path as well, tuned for launches like it. The module is
   * right for any launch of its variant.
   */
  readonly sample?: SampleLaunch;
}

export interface WasmKernel {
  /**
   * A module that imports `env.memory` and exports `run(job, scratch, x, y, z)`, which does one work-group or, if the
   * kernel cannot observe its group, one tile. See `WASM_JOB`.
   */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Constant data, to be put in the heap. */
  readonly data: Uint8Array;
  /** What each thread needs for itself. The findings lie at its start, and the caller zeroes those. */
  readonly scratchBytes: number;
  readonly findings: readonly FindingSite[];
  readonly findingBytes: number;
  /** A guess at the instructions that one work-item runs. */
  readonly itemCost: number;
  /** Whether a work-item may run for any length of time. */
  readonly loops: boolean;
  /** Whether work-items of one row use pixels that are not in one row, as a rotation does. */
  readonly scattered: boolean;
  /** The allocation numbers of what it may write. */
  readonly written: readonly number[];
}

/** A kernel that observes its group needs `localSize` in the variant, and a size for each `local` argument. */
export function emitWasm(source: SourceKernel, variant: Variant, options: WasmOptions): WasmKernel {
  const kernel = lowerKernel(source, variant, 'wasm');
  const { name, observesGroup } = kernel.reflection;
  const localSize = observesGroup ? variant.localSize : undefined;
  const layout = new MemoryLayout(kernel);

  let body = prepare(kernel.body);
  let shadows: readonly FixedRoot[] = [];
  body = variant.checked ? checkBounds(body, kernel) : mergeReads(body, kernel);
  if (variant.checked && localSize) ({ body, shadows } = checkRaces(body, localSize));
  body = lowerLocalAtomics(enforceBounds(body, kernel));
  const plan = splitAtBarriers(body, variant.checked ?? false);
  const findings = new FindingTable(plan.phases.map((phase) => phase.body));
  const bodies = plan.phases.map((phase) => findings.lower(phase.body));

  // Across a barrier every work-item of the group is under way; otherwise at most one vector of them.
  const wholeGroup = bodies.length > 1 ? localSize : undefined;
  layout.reserve([findings.root]);
  const memory = { layout, shadows: layout.reserve(shadows), local: layout.reserve(fixedRoots(bodies, 'local')) };
  const copies: PrivateCopies = {
    count: wholeGroup?.reduce((a, b) => a * b) ?? (options.sample ? WIDEST : 1),
    index: (builder) => (wholeGroup ? localIndex(builder, wholeGroup) : LANE),
    elements: uniformElements(bodies.flat()),
  };
  layout.reserve(fixedRoots(bodies, 'private'), copies.count);
  const link = functionLinker(kernel, layout);
  const place = (phase: Body): Body => link(placeRoots(phase, layout, copies));
  const sample = countNodes(bodies.flat()) <= LARGEST_WITH_FAST_PATH ? options.sample : undefined;
  const versions = bodies.map((phase) => ({
    general: place(phase),
    fast: sample && chooseFastPath(phase, kernel, sample, place),
  }));

  const entry = localSize ? runGroups(name, plan, versions, localSize, memory) : runTiles(name, versions[0]);
  const bytes = writeModule(entry, layout.data, options.sharedMemory);
  return {
    bytes,
    data: layout.data.bytes(),
    scratchBytes: layout.scratchBytes,
    findings: findings.sites,
    findingBytes: findings.root.bytes,
    itemCost: costOf(body),
    loops: [body, ...kernel.functions.map((fn) => fn.body)].some((each) =>
      someNode(each, (node) => node.op === 'loop'),
    ),
    scattered: versions.some(({ fast }) => fast?.scattered),
    written: [...kernel.roots].flatMap(([root, use]) =>
      root.kind === 'allocation' && use.written ? [root.allocation] : [],
    ),
  };
}

function prepare(body: Body): Body {
  return splitCoordinates(retypeAccesses(splitWords(lowerHalves(body))));
}

/** Gives a pass that points calls at copies of their callees, which have been through the passes too. */
function functionLinker(kernel: LoweredKernel, layout: MemoryLayout): (body: Body) => Body {
  const linked = new Map<IrFunction, IrFunction>();
  const link = (body: Body): Body =>
    rewriteBody(body, (node, builder) => {
      if (node.op !== 'call') return undefined;
      const { callee } = node;
      const copy = linked.get(callee) ?? {
        ...callee,
        body: hoistInvariants(link(placeRoots(enforceBounds(prepare(callee.body), kernel), layout))),
      };
      linked.set(callee, copy);
      return builder.add({ ...node, callee: copy });
    });
  return link;
}

function fixedRoots(bodies: readonly Body[], kind: FixedRoot['kind']): Set<FixedRoot> {
  const roots = new Set<FixedRoot>();
  visit(bodies.flat(), (node) => isAccess(node) && node.root.kind === kind && roots.add(node.root));
  return roots;
}
