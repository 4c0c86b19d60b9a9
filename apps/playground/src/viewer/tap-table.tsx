import type { ReadExplanation } from '@texelcl/sampler-reference';
import type { JSX } from 'preact';
import { cssColor } from '../ui/colors';
import { percent, texelNumber } from '../ui/numbers';

export interface WeightedTexel {
  readonly x: number;
  readonly y: number;
  readonly slice: number;
  readonly level: number;
  /** Its share of the result. */
  readonly weight: number;
  /** Where the read fell in this level, in texels. */
  readonly position: readonly [number, number];
}

/** The texels of a read, each once, placed as the viewer lays out an image of their type. */
export function weightedTexels({ levels, layer, image }: ReadExplanation): WeightedTexel[] {
  const row = image.type === '1d_array' ? (layer ?? 0) : 0;
  const texels = new Map<string, WeightedTexel>();
  for (const { level, weight, taps, axes } of levels) {
    for (const tap of taps) {
      const [x, y = row, slice = image.type === '2d_array' ? (layer ?? 0) : 0] = tap.texel;
      const key = `${level},${tap.texel}`;
      const position = [axes[0].position, axes[1]?.position ?? row + 0.5] as const;
      texels.set(key, { x, y, slice, level, position, weight: (texels.get(key)?.weight ?? 0) + weight * tap.weight });
    }
  }
  return [...texels.values()];
}

export function TapTable({
  explanation: { levels, image, lod },
}: {
  readonly explanation: ReadExplanation;
}): JSX.Element {
  return (
    <table class="taps" aria-label="Texels and weights">
      <thead>
        <tr>
          <th>Texel</th>
          <th>Value</th>
          <th>Weight</th>
        </tr>
      </thead>
      <tbody>
        {levels.flatMap(({ level, weight, taps }) =>
          taps.map((tap, index) => (
            <tr key={`${level}/${index}`}>
              <td>
                {lod && <span class="muted">L{level} </span>}
                {tap.texel.join(', ')}
                {tap.offsetBytes === undefined && <span class="muted"> border</span>}
              </td>
              <td>
                <span class="components">
                  <i class="swatch" style={{ background: cssColor(image.format, tap.value) }} />
                  <span>{tap.value.map((value) => texelNumber(value, image.format)).join(' ')}</span>
                </span>
              </td>
              <td>{percent(weight * tap.weight, 5)}</td>
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}
