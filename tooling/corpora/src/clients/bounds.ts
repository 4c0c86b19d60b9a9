/** How the captured cases are compared where the defaults do not serve. OpenCV passes every matrix as bytes. */

import type { CaseSettings } from '@texelcl/bench/internal';

type Comparison = Pick<CaseSettings, 'bound' | 'compare'>;

const FLOATS: Comparison = { bound: { elements: 'float' } };
const ROUNDED: Comparison = {
  bound: { integers: 1, reason: 'a float near the middle of two integers may round either way' },
};
const transform = (scale: number): Comparison => ({
  bound: { elements: 'float', relative: 1e-5, scale, reason: "a Fourier transform's error follows its largest terms" },
});

export const COMPARISONS: Readonly<Record<string, Comparison | undefined>> = {
  'cv-exp.KF': FLOATS,
  'cv-Sobel.row_filter_C1_D0': FLOATS,
  'cv-cornerHarris.sobel3': FLOATS,
  'cv-cornerHarris.corner': FLOATS,
  'cv-dft.fft_multi_radix_rows': transform(2 ** 12),
  'cv-dft.fft_multi_radix_cols': transform(2 ** 18),
  'cv-bilateral.bilateral': ROUNDED,
  'cv-CLAHE.transform': ROUNDED,
  'cv-warpAffine.warpAffine': ROUNDED,
  'cv-nlMeans.calcAlmostDist2Weight': ROUNDED,
  'cv-Canny.stage1_with_sobel': {
    bound: {
      elements: 'uint',
      outliers: 1e-4,
      reason: "it reads local memory that it never wrote, at the picture's edge",
    },
  },
  // Its third output sums a truncated float from every pixel.
  'tonemap.tonemap': { compare: ['dst1', 'dst2'] },
};
