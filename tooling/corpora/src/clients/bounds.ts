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
  'cv-Laplacian.laplacian': FLOATS,
  'cv-Scharr.row_filter': FLOATS,
  'cv-Scharr.col_filter': FLOATS,
  'cv-accumulate.accumulate': FLOATS,
  'cv-minEigen.sobel3': FLOATS,
  'cv-minEigen.corner': FLOATS,
  'cv-normalize.convertTo': FLOATS,
  'cv-scaleAdd.KF': FLOATS,
  'cv-sqrBox.boxFilter': FLOATS,
  'cv-pow.KF': FLOATS,
  'cv-preCorner.row_filter': FLOATS,
  'cv-spectrums.mulAndScaleSpectrums': FLOATS,
  'cv-cartToPolar.KF': FLOATS,
  'cv-polarToCart.KF': FLOATS,
  'cv-dft.fft_multi_radix_rows': transform(2 ** 12),
  'cv-dft.fft_multi_radix_cols': transform(2 ** 18),
  'cv-bilateral.bilateral': ROUNDED,
  'cv-CLAHE.transform': ROUNDED,
  'cv-warpAffine.warpAffine': ROUNDED,
  'cv-nlMeans.calcAlmostDist2Weight': ROUNDED,
  'cv-area.resizeAREA': ROUNDED,
  'cv-blend.blendLinear': ROUNDED,
  'cv-divide.KF': ROUNDED,
  'cv-hls.RGB2HLS': ROUNDED,
  'cv-perspective.warpPerspective': ROUNDED,
  'cv-luv.BGR2Luv': ROUNDED,
  'cv-pyrUp.pyrUp_unrolled': ROUNDED,
  'cv-scaleAbs.KF': ROUNDED,
  'cv-halve.resizeAREA_FAST': ROUNDED,
  'cv-resize16.resizeSampler': { bound: { ...ROUNDED.bound, elements: 'ushort' } },
  'cv-cubicWarp.warpPerspective': {
    bound: {
      elements: 'float',
      relative: 1 / 16,
      reason: 'it rounds a quotient to 32nds of a pixel, either way near a tie',
    },
  },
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
