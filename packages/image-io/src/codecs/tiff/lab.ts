/** CIE L*a*b* to sRGB, with the file's white point adapted to sRGB's by Bradford's method. */

import type { Vector } from '../../file-image';
import { dot, vector } from '../../geometry';

// biome-ignore format: matrices
const XYZ_TO_CONES = [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]];
// biome-ignore format: matrices
const CONES_TO_XYZ = [[0.9869929, -0.1470543, 0.1599627], [0.4323053, 0.5183603, 0.0492912], [-0.0085287, 0.0400428, 0.9684867]];
// biome-ignore format: matrices
const XYZ_TO_SRGB = [[3.2409699, -1.5373832, -0.4986108], [-0.9692436, 1.8759675, 0.0415551], [0.0556301, -0.203977, 1.0569715]];

const times = (matrix: number[][], column: Vector): Vector => vector((row) => dot(matrix[row], column));
const whiteOf = (x: number, y: number): Vector => [x / y, 1, (1 - x - y) / y];
const cube = (t: number): number => (t > 6 / 29 ? t ** 3 : 3 * (6 / 29) ** 2 * (t - 4 / 29));
const encoded = (light: number): number => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

/** Takes the chromaticity of the white point. L* runs to 100, and the result to 1. */
export function labToSrgb(whiteX: number, whiteY: number): (l: number, a: number, b: number) => Vector {
  const white = whiteOf(whiteX, whiteY);
  const [from, to] = [white, whiteOf(0.3127, 0.329)].map((each) => times(XYZ_TO_CONES, each));
  // What each of X, Y and Z, as a fraction of white's, adds to red, green and blue.
  const [ofX, ofY, ofZ] = [0, 1, 2].map((axis) => {
    const cones = times(
      XYZ_TO_CONES,
      vector((i) => (i === axis ? white[i] : 0)),
    );
    return times(
      XYZ_TO_SRGB,
      times(
        CONES_TO_XYZ,
        vector((i) => (cones[i] * to[i]) / from[i]),
      ),
    );
  });
  return (l, a, b) => {
    const lightness = (l + 16) / 116;
    const [x, y, z] = [cube(lightness + a / 500), cube(lightness), cube(lightness - b / 200)];
    return vector((c) => encoded(x * ofX[c] + y * ofY[c] + z * ofZ[c]));
  };
}
