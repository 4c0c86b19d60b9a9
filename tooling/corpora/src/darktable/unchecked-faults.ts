/** Kernels whose result is undefined under the seeded arguments, in ways that the checker does not look for. */
export const UNCHECKED_FAULTS: Readonly<Partial<Record<string, string>>> = {};
