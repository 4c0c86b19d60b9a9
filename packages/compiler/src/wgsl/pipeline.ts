/** The passes from a lowered kernel to IR whose nodes match WGSL's one for one. */

import type { Body } from '../ir/nodes';
import type { Pass, Pipeline } from '../passes/runner';
import { isEnabled } from '../variant';
import type { ShaderContext } from './context';
import { makeBarriersUniform } from './control/barriers';
import { lowerBreaks } from './control/breaks';
import { countTrips } from './control/counted-loops';
import { groupEarlyExits } from './control/early-exits';
import { limitNesting } from './control/nesting';
import { makeLoopsStoppable } from './control/stoppable-loops';
import { tidyBlocks } from './control/tidy-blocks';
import { packDoubleResults } from './doubles/pack-results';
import { rollPolynomials } from './doubles/roll-polynomials';
import { shareCallSites } from './doubles/share-call-sites';
import { protectChoices } from './floats/choices';
import { saturateConversions } from './floats/conversions';
import { scaleHugeDivisors } from './floats/huge-divisors';
import { protectProducts } from './floats/products';
import { roundByAdding } from './floats/round-by-adding';
import { hideSpecialConstants } from './floats/special-constants';
import { protectSums } from './floats/sums';
import { skipClearing } from './memory/skip-clearing';
import { lowerToWordAccesses } from './memory/word-accesses';
import { lowerOperators } from './operators';
import { mapProgram, type Program } from './program';
import { lowerResources } from './resources';
import { lowerBitcasts } from './types/bitcasts';
import { simplifyEmulation } from './types/emulation';
import { emulateHalves } from './types/halves';
import { widenNarrowIntegers } from './types/narrow-integers';
import { inlineWideCalls } from './types/wide-calls';
import { splitWideVectors } from './types/wide-vectors';
import { splitIntoWordPairs } from './types/word-pairs';

type WgslPass = Pass<Program, ShaderContext>;

const emulates = ({ needsEmulation }: ShaderContext): boolean => needsEmulation;
const hasDoubles = ({ kernel }: ShaderContext): boolean => kernel.reflection.usesDouble;
const keepsOrder = ({ relaxations }: ShaderContext): boolean => !relaxations.unsafe;

const PASSES: readonly WgslPass[] = [
  { name: 'round-by-adding', when: ({ kernel }) => isEnabled(kernel.variant, 'round-by-adding'), run: roundByAdding },
  { name: 'saturate-conversions', run: saturateConversions },
  { name: 'share-call-sites', when: hasDoubles, run: shareCallSites },
  { name: 'roll-polynomials', when: hasDoubles, run: rollPolynomials },

  // Each of these may leave types that only a later one removes.
  { name: 'pack-double-results', when: hasDoubles, run: packDoubleResults },
  { name: 'inline-wide-calls', when: emulates, run: inlineWideCalls },
  { name: 'word-accesses', when: emulates, run: lowerToWordAccesses },
  { name: 'lane-wise-bitcasts', when: emulates, run: lowerBitcasts },
  { name: 'split-wide-vectors', when: emulates, run: splitWideVectors },
  { name: 'emulate-halves', when: emulates, run: emulateHalves },
  { name: 'word-pairs', when: emulates, run: splitIntoWordPairs },
  { name: 'widen-narrow-integers', when: emulates, run: widenNarrowIntegers },
  { name: 'simplify-emulation', when: emulates, run: simplifyEmulation },

  // The first three look for constants, which the fourth hides.
  { name: 'protect-sums', when: keepsOrder, run: eachUserBody(protectSums) },
  { name: 'protect-products', when: keepsOrder, run: eachUserBody(protectProducts) },
  { name: 'protect-choices', when: ({ relaxations }) => !relaxations.finiteOnly, run: eachUserBody(protectChoices) },
  { name: 'hide-special-constants', run: hideSpecialConstants },
  { name: 'scale-huge-divisors', when: ({ kernel }) => !kernel.fastMath, run: scaleHugeDivisors },

  {
    name: 'skip-clearing',
    when: ({ kernel }) => isEnabled(kernel.variant, 'skip-clearing'),
    run: eachBody(skipClearing),
  },
  { name: 'resources', run: lowerResources },
  { name: 'tidy-blocks', run: eachBody(tidyBlocks) },
  { name: 'count-trips', run: eachBody(countTrips) },
  { name: 'stoppable-loops', when: ({ options }) => options.stopAfterTrips !== undefined, run: makeLoopsStoppable },
  { name: 'operators', run: lowerOperators },
  { name: 'group-early-exits', run: eachBody(groupEarlyExits) },
  { name: 'limit-nesting', run: eachBody(limitNesting) },
  { name: 'uniform-barriers', run: eachBody(makeBarriersUniform) },
  { name: 'near-breaks', run: eachBody(lowerBreaks) },
];

export const WGSL_PIPELINE: Pipeline<Program, ShaderContext> = {
  name: 'wgsl',
  passes: PASSES,
  functions: (program) => program,
};

type BodyPass = (body: Body, context: ShaderContext) => Body;

function eachBody(pass: BodyPass, withLibrary = true): WgslPass['run'] {
  return (program, context) =>
    mapProgram(program, (fn) => {
      const body = withLibrary || !fn.library ? pass(fn.body, context) : fn.body;
      return body === fn.body ? fn : { ...fn, body };
    });
}

/** The built-in library pins the steps that must be rounded by itself, and gains from freedom in the others. */
function eachUserBody(pass: BodyPass): WgslPass['run'] {
  return eachBody(pass, false);
}
