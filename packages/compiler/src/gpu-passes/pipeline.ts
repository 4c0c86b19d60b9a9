/** The passes that shape a kernel for a GPU, in order. They follow the shared passes, and know nothing of WGSL's text. */

import type { LoweredKernel, SourceKernel } from '../ir/kernel';
import type { Body } from '../ir/nodes';
import { guardGlobalSize } from '../passes/guard-global-size';
import { Lowering } from '../passes/pipeline';
import { entryFunction, type Pipeline, runPipeline } from '../passes/runner';
import { isEnabled, type Variant } from '../variant';
import { type Invocation, mergeWorkItems } from './merge-work-items';
import { readAhead } from './read-ahead';
import { accessWholeWords } from './whole-words';

/** Makes a pass of a function that changes only the body. */
const onBody =
  (run: (body: Body, lowering: Lowering) => Body) =>
  (invocation: Invocation, lowering: Lowering): Invocation => {
    const body = run(invocation.body, lowering);
    return body === invocation.body ? invocation : { ...invocation, body };
  };

const GPU_PASSES: Pipeline<Invocation, Lowering> = {
  name: 'gpu',
  functions: ({ body }, { source }) => [entryFunction(source.reflection.name, body)],
  passes: [
    {
      name: 'guard-global-size',
      when: ({ source }) => !source.reflection.observesGroup,
      run: onBody((body, { launch }) => guardGlobalSize(body, launch)),
    },
    {
      name: 'read-ahead',
      when: ({ variant }) => variant.shape === 'narrow' && isEnabled(variant, 'read-ahead'),
      run: onBody(readAhead),
    },
    {
      name: 'merge-work-items',
      when: ({ variant }) =>
        variant.shape !== undefined && !variant.partialGroups && isEnabled(variant, 'merge-work-items'),
      run: (single, lowering) => mergeWorkItems(single.body, lowering) ?? single,
    },
    {
      name: 'whole-words',
      when: ({ variant }) => isEnabled(variant, 'whole-words'),
      run: onBody((body, lowering) => lowering.simplifyIfChanged(body, accessWholeWords(body))),
    },
  ],
};

/** Runs the shared passes and then the GPU's on one variant of a kernel. */
export function lowerForGpu(source: SourceKernel, variant: Variant): LoweredKernel {
  const lowering = new Lowering(source, variant, 'wgsl');
  const single: Invocation = { body: lowering.runSharedPasses(), items: [1, 1, 1] };
  const { body, items } = runPipeline(GPU_PASSES, single, lowering);
  return lowering.finish(body, items);
}
