/** The passes of the WebAssembly target, in order. Each has a file of its own, which says what it does. */

import type { SourceKernel } from '../ir/kernel';
import type { Body, IrFunction } from '../ir/nodes';
import { countNodes } from '../ir/walk';
import { entryFunction, type Pass, type Pipeline, runPipeline } from '../passes/runner';
import { isEnabled } from '../variant';
import { checkAccesses } from './check/accesses';
import { checkAsyncCopies } from './check/async-copies';
import type { CheckContext } from './check/context';
import { checkFusedDomains } from './check/fused-domains';
import { addProbes } from './check/probes';
import { checkRaces } from './check/races';
import { trackUndefinedValues } from './check/undefined-values';
import { interiorPath, PRIVATE_COPIES, vectorPaths } from './fast-path';
import type { SampleLaunch } from './interior/samples';
import type { MemoryLayout } from './memory-layout';
import { enforceBounds } from './passes/enforce-bounds';
import { hoistInvariants } from './passes/hoist';
import { limitPhases } from './passes/limit-phases';
import { lowerLocalAtomics } from './passes/local-atomics';
import { lowerHalves } from './passes/lower-halves';
import { mergeReads } from './passes/merge-reads';
import { placeRoots, reserveMemory } from './passes/place-roots';
import { calleeReplacer } from './passes/replace-callees';
import { retypeAccesses } from './passes/retype-accesses';
import { type Phase, type PhasePlan, splitAtBarriers } from './passes/split-at-barriers';
import { splitCoordinates } from './passes/split-coordinates';
import { splitWords } from './passes/split-words';
import { runGroups } from './units/groups';
import { runTiles } from './units/tiles';

export interface WasmContext extends CheckContext {
  readonly layout: MemoryLayout;
  /** Asks for a fast path. */
  readonly sample: SampleLaunch | undefined;
}

/** A kernel on its way from one body to the function that a module exports. */
export interface Module extends PhasePlan {
  readonly entry?: IrFunction;
}

/** In nodes, over all phases. Past this, a second version takes longer to compile than it is likely to save. */
const LARGEST_WITH_FAST_PATH = 10_000;

const isChecked = ({ kernel }: WasmContext): boolean => kernel.variant.checked === true;

const SELECT_TYPES: readonly Pass<Body, WasmContext>[] = [
  { name: 'lower-halves', run: lowerHalves },
  { name: 'split-words', run: splitWords },
  { name: 'retype-accesses', run: retypeAccesses },
  { name: 'split-coordinates', run: splitCoordinates },
];

/** For a checked kernel, before the passes that both targets share. The context names the optional checks to make. */
export const SOURCE_PASSES: Pipeline<SourceKernel, readonly string[]> = {
  name: 'wasm',
  passes: [{ name: 'add-probes', run: (source, enabled) => ({ ...source, entry: addProbes(source, enabled) }) }],
  functions: ({ entry }) => [entry],
};

/** For what one work-item does. */
export const KERNEL_PASSES: Pipeline<Body, WasmContext> = {
  name: 'wasm',
  passes: [
    { name: 'check-async-copies', when: isChecked, run: checkAsyncCopies },
    { name: 'check-fused-domains', when: isChecked, run: checkFusedDomains },
    { name: 'track-undefined-values', when: isChecked, run: trackUndefinedValues },
    { name: 'check-accesses', when: isChecked, run: checkAccesses },
    { name: 'check-races', when: isChecked, run: checkRaces },
    ...SELECT_TYPES,
    {
      name: 'merge-reads',
      when: (context) => !isChecked(context),
      run: (body, { kernel }) => mergeReads(body, kernel),
    },
    { name: 'enforce-bounds', run: (body, { kernel }) => enforceBounds(body, kernel) },
    { name: 'limit-phases', run: limitPhases },
  ],
  functions: (body, { kernel }) => [entryFunction(kernel.reflection.name, body)],
};

/** For a function that is called, and not inlined. */
const CALLEE_PASSES: Pipeline<IrFunction, WasmContext> = {
  name: 'wasm-function',
  passes: (
    [
      ...SELECT_TYPES,
      { name: 'enforce-bounds', run: (body, { kernel }) => enforceBounds(body, kernel) },
      { name: 'place-roots', run: (body, { layout }) => placeRoots(body, layout) },
      { name: 'hoist', run: hoistInvariants },
    ] satisfies Pass<Body, WasmContext>[]
  ).map(({ name, run }) => ({ name, run: (fn, context) => ({ ...fn, body: run(fn.body, context) }) })),
  functions: (fn) => [fn],
};

/** For the phases that the kernel is cut into, and the loops round them. */
export const MODULE_PASSES: Pipeline<Module, WasmContext> = {
  name: 'wasm',
  passes: [
    { name: 'split-at-barriers', run: ({ phases }, { kernel }) => splitAtBarriers(phases[0].body, kernel) },
    {
      name: 'record-findings',
      when: isChecked,
      run: (module, { findings }) => mapBodies(module, (body) => findings.lower(body)),
    },
    {
      name: 'assume-interior',
      when: (context, module) => wantsFastPath(context, module) && isEnabled(context.kernel.variant, 'drop-clamps'),
      run: (module, { kernel, sample, localSize }) =>
        mapPhases(module, ({ body }) => ({ fast: sample && interiorPath(body, kernel, sample, localSize) })),
    },
    {
      name: 'place-roots',
      run(module, { layout, findings, localSize, sample }) {
        const bodies = module.phases.map((phase) => phase.body);
        const copies = reserveMemory(bodies, layout, findings.root, localSize, sample ? PRIVATE_COPIES : 1);
        return mapBodies(module, (body) => placeRoots(body, layout, copies));
      },
    },
    {
      name: 'lower-callees',
      run: (module, context) =>
        mapBodies(
          module,
          calleeReplacer((callee) => runPipeline(CALLEE_PASSES, callee, context)),
        ),
    },
    {
      name: 'vectorize',
      when: (context, module) => wantsFastPath(context, module) && isEnabled(context.kernel.variant, 'vectorize'),
      run: (module, { localSize }) =>
        mapPhases(module, (phase) => vectorPaths(phase, localSize, module.phases.length > 1)),
    },
    { name: 'local-atomics', run: (module) => mapBodies(module, lowerLocalAtomics) },
    {
      name: 'loop-and-hoist',
      run(module, { kernel, localSize, layout }) {
        const { name } = kernel.reflection;
        const entry = localSize ? runGroups(name, module, localSize, layout) : runTiles(name, module.phases[0]);
        return { ...module, entry };
      },
    },
  ],
  functions({ entry, phases }, { kernel }) {
    if (entry) return [entry];
    return phases.flatMap(({ body, edges, fast }, index) => {
      const name = `${kernel.reflection.name}.phase${index}`;
      if (!fast) return [entryFunction(name, body)];
      return [
        entryFunction(name, body),
        ...(edges ? [entryFunction(`${name}.edges`, edges.body)] : []),
        entryFunction(`${name}.fast`, fast.body),
        ...(fast.applies ? [fast.applies] : []),
      ];
    });
  },
};

function wantsFastPath(context: WasmContext, { phases }: Module): boolean {
  if (!context.sample || isChecked(context)) return false;
  return countNodes(phases.flatMap((phase) => phase.body)) <= LARGEST_WITH_FAST_PATH;
}

function mapPhases(module: Module, change: (phase: Phase) => Partial<Phase>): Module {
  return { ...module, phases: module.phases.map((phase) => ({ ...phase, ...change(phase) })) };
}

/** All the versions of every phase, and the tests that choose between them. */
function mapBodies(module: Module, change: (body: Body) => Body): Module {
  return mapPhases(module, ({ body, edges, fast }) => ({
    body: change(body),
    edges: edges && { ...edges, body: change(edges.body) },
    fast: fast && {
      ...fast,
      body: change(fast.body),
      applies: fast.applies && { ...fast.applies, body: change(fast.applies.body) },
    },
  }));
}
