import type { CaseSettings } from '@texelcl/bench/internal';
export const BOUNDS: Readonly<Record<string, CaseSettings['bound']>> = {};
