import type { Suite } from '../suite';
import type { GlAccess } from './gl-access';
import { imageTests } from './image-tests';
import { objectTests } from './object-tests';

export type { GlAccess } from './gl-access';

/** The suite `gl`. `access` is called by each case as it runs and must keep giving one context, so listing needs no browser. */
export function glSuite(access: () => GlAccess): Suite {
  return { name: 'gl', tests: [...imageTests(access), ...objectTests(access)] };
}
