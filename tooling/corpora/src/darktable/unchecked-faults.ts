/** Kernels whose result is undefined under the seeded arguments, in ways that the checker does not look for. */
export const UNCHECKED_FAULTS: Readonly<Partial<Record<string, string>>> = {
  passthrough_monochrome: 'it writes lanes that it never initialised',
  ppg_demosaic_green: 'it writes lanes that it never initialised',
};
