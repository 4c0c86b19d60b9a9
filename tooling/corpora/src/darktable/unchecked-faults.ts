/** Kernels whose result under the seeded arguments is not fixed, for reasons that the checker does not look for. */
export const UNCHECKED_FAULTS: Readonly<Partial<Record<string, string>>> = {
  filmic: 'it multiplies a difference of two powers by 500, and so their permitted error too',
  passthrough_monochrome: 'it writes lanes that it never initialised',
  ppg_demosaic_green: 'it writes lanes that it never initialised',
};
