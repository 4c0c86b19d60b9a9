/** Where a result is not fixed under the seeded arguments. */

/** Kernels that cannot be compared, with the cause. */
export const NOT_COMPARED: Readonly<Partial<Record<string, string>>> = {
  filmic: 'it multiplies a difference of two powers by 500, and so their permitted error too',
  markesteijn_interpolate_green: 'with a seeded table of neighbours, it reads pixels that other work-groups write',
  ppg_demosaic_green: 'it writes lanes that it never initialised, and others at each pixel',
};

/** Kernels that initialise only the first so many lanes of the pixels that they write. */
export const INITIALISED_LANES: Readonly<Partial<Record<string, number>>> = {
  filmic_inpaint_noise: 3,
  gauss_expand: 1,
  gauss_reduce: 1,
  inpaint_mask: 3,
  laplacian_assemble: 1,
  passthrough_monochrome: 3,
};
