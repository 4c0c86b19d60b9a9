/** The passes that shape a kernel for a GPU, in order. They follow the shared passes, and know nothing of WGSL's text. */

import type { LoweredKernel, SourceKernel } from '../ir/kernel';
import type { Body } from '../ir/nodes';
import { guardGlobalSize } from '../passes/guard-global-size';
import { Lowering } from '../passes/pipeline';
import { entryFunction, type Pipeline, runPipeline } from '../passes/runner';
import { isEnabled, type Optimization, type Variant } from '../variant';
import { alignVariables } from './align-variables';
import { groupStores } from './group-stores';
import { liftEdgeTests } from './lift-edge-tests';
import { mergesOfColumns, mergesOfRows } from './merge-policy';
import { type Invocation, mergeWorkItems } from './merge-work-items';
import { readAhead } from './read-ahead';
import { shrinkTiles } from './shrink-tiles';
import { speculateReads } from './speculate-reads';
import { accessWholeWords } from './whole-words';
import { widenTiles } from './widen-tiles';

/** Makes a pass of a function that changes only the body, and whose result has to be simplified. */
const onBody =
  (run: (body: Body) => Body) =>
  (invocation: Invocation, lowering: Lowering): Invocation => {
    const body = run(invocation.body);
    if (body === invocation.body) return invocation;
    return { ...invocation, body: lowering.simplifyInGroup(body, invocation.groupSize) };
  };

const enabled =
  (optimization: Optimization) =>
  ({ variant }: Lowering): boolean =>
    isEnabled(variant, optimization);

const mayMerge = ({ variant }: Lowering): boolean =>
  variant.shape !== undefined && !variant.partialGroups && isEnabled(variant, 'merge-work-items');

const GPU_PASSES: Pipeline<Invocation, Lowering> = {
  name: 'gpu',
  functions: ({ body }, { source }) => [entryFunction(source.reflection.name, body)],
  passes: [
    {
      name: 'guard-global-size',
      when: ({ source }) => !source.reflection.observesGroup,
      run: (invocation, { launch }) => ({ ...invocation, body: guardGlobalSize(invocation.body, launch) }),
    },
    {
      name: 'speculate-reads',
      when: ({ variant }) => variant.shape === 'narrow' && isEnabled(variant, 'read-ahead'),
      run: onBody(speculateReads),
    },
    {
      name: 'lift-edge-tests',
      when: ({ variant }) => variant.shape !== undefined && isEnabled(variant, 'lift-edge-tests'),
      run: onBody(liftEdgeTests),
    },
    { name: 'shrink-tiles', when: enabled('shrink-tiles'), run: onBody(shrinkTiles) },
    { name: 'widen-tiles', when: enabled('widen-tiles'), run: onBody(widenTiles) },
    {
      name: 'merge-columns',
      when: (lowering) => mayMerge(lowering) && isEnabled(lowering.variant, 'whole-words'),
      run: (invocation, lowering) => mergeWorkItems(invocation, mergesOfColumns(invocation, lowering), lowering),
    },
    { name: 'align-variables', when: enabled('align-variables'), run: onBody(alignVariables) },
    // Before rows are merged, whose stores would come between those of one row.
    { name: 'whole-words', when: enabled('whole-words'), run: onBody(accessWholeWords) },
    {
      name: 'merge-rows',
      when: mayMerge,
      run: (invocation, lowering) => mergeWorkItems(invocation, mergesOfRows(invocation, lowering), lowering),
    },
    {
      name: 'read-ahead',
      when: ({ variant }) =>
        (variant.shape === 'narrow' || variant.forced === true) && isEnabled(variant, 'read-ahead'),
      run(invocation, lowering) {
        const simplify = (body: Body): Body => lowering.simplifyInGroup(body, invocation.groupSize);
        const body = readAhead(invocation.body, lowering.variant, simplify);
        return body === invocation.body ? invocation : { ...invocation, body };
      },
    },
    {
      name: 'group-stores',
      when: ({ variant }) => variant.shape !== undefined && isEnabled(variant, 'group-stores'),
      run: (invocation) => ({ ...invocation, body: groupStores(invocation.body) }),
    },
  ],
};

/** Runs the shared passes and then the GPU's on one variant of a kernel. */
export function lowerForGpu(source: SourceKernel, variant: Variant): LoweredKernel {
  const lowering = new Lowering(source, variant, 'wgsl');
  const single: Invocation = { body: lowering.runSharedPasses(), items: [1, 1, 1], groupSize: variant.localSize };
  const { body, items, groupSize } = runPipeline(GPU_PASSES, single, lowering);
  return { ...lowering.finish(body), itemsPerInvocation: items, variant: { ...variant, localSize: groupSize } };
}
