/** Where a result is not fixed under the seeded arguments. Any other kernel that cannot be compared is a failure. */

const NEIGHBOURS_RACE = 'with a seeded table of neighbours, it reads pixels that other work-groups write';
const TOO_FEW_CHANGES = 'it changes too few values to show anything';

/** Kernels that cannot be compared, with the cause. */
export const NOT_COMPARED: Readonly<Partial<Record<string, string>>> = {
  filmic: 'it multiplies a difference of two powers by 500, and so their permitted error too',
  markesteijn_interpolate_green: NEIGHBOURS_RACE,
  markesteijn_recalculate_green: NEIGHBOURS_RACE,
  markesteijn_red_and_blue: NEIGHBOURS_RACE,
  markesteijn_interpolate_twoxtwo: NEIGHBOURS_RACE,
  markesteijn_homo_max_corr: TOO_FEW_CHANGES,
  pixelmax_second: TOO_FEW_CHANGES,
  vng_interpolate: 'it does not end with a seeded table',
  ppg_demosaic_green: 'it writes lanes that it never initialised, and others at each pixel',
};

/** True reports of the checker's, in spite of which the drivers agree. */
export const TOLERATED_REPORTS: Readonly<Partial<Record<string, string>>> = {
  // `Lab_to_XYZ` multiplies a lane that it never set by 0.
  retouch_image_lab2rgb: 'uninitialized-variable',
  // Some seeded lower limit of its `clamp` is always above the upper one.
  gaussian_column_4c: 'argument-outside-domain',
};

/** Kernels that initialise only the first so many lanes of the pixels that they write. */
export const INITIALISED_LANES: Readonly<Partial<Record<string, number>>> = {
  border_interpolate: 3,
  filmic_inpaint_noise: 3,
  gauss_expand: 1,
  gauss_reduce: 1,
  inpaint_mask: 3,
  laplacian_assemble: 1,
  lowlight: 3,
  passthrough_monochrome: 3,
};
