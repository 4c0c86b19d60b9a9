/** An explanation as lines of text. */
import { formatInfo, type SamplerState } from '@texelcl/formats';
import type { AxisStep } from './addressing';
import type { ExplainedLevel, ReadExplanation } from './explain';
import { bytesText, callText, colorText, imageText, numberText, samplerText, vectorText } from './notation';

const LABEL_WIDTH = 10;
const WRAPPING: Partial<Record<SamplerState['addressing'], string>> = {
  repeat: 'wrapped, ',
  mirrored_repeat: 'mirrored, ',
};

export function explanationText(explanation: ReadExplanation): string {
  const { image, read, lod, layer, levels, value, undefinedBehavior } = explanation;
  const rows: [label: string, text: string][] = [
    ['read', callText(image, read)],
    ['image', imageText(image)],
    ['sampler', samplerText(read)],
  ];
  if (layer !== undefined)
    rows.push(['layer', `${layer}, the nearest to ${numberText(read.coord[levels[0].axes.length])}`]);
  if (lod) {
    const limited = Math.fround(lod.requested) === lod.clamped ? '' : `, limited to ${numberText(lod.clamped)}`;
    rows.push(['lod', numberText(lod.requested) + limited]);
  }
  for (const level of levels) {
    const size = level.axes.map((axis) => axis.size).join('x');
    if (lod) rows.push(['level', `${level.level}, of ${size}, with weight ${numberText(level.weight)}`]);
    rows.push(...level.axes.map((axis, i): [string, string] => ['xyz'[i], axisText(axis, explanation.sampler)]));
    rows.push(...tapTable(explanation, level).map((line): [string, string] => ['', line]));
  }
  rows.push(['result', colorText(image, value)]);
  if (undefinedBehavior.length === 0) rows.push(['legal', legalText(explanation)]);
  for (const { message } of undefinedBehavior) rows.push(['undefined', `${message}; a device may return anything`]);
  return rows.map(([label, text]) => label.padEnd(LABEL_WIDTH) + text).join('\n');
}

function axisText({ coordinate, size, position, indices, fraction }: AxisStep, sampler: SamplerState): string {
  const scaled = `, ${WRAPPING[sampler.addressing] ?? ''}times ${size}, is ${numberText(position)}`;
  const name = (index: number): string => (index < 0 || index >= size ? 'the border' : `texel ${index}`);
  const moved = indices[0] !== Math.floor(position - (indices.length - 1) / 2) || indices[1] < indices[0] + 1;
  const texels =
    indices.length === 1
      ? name(indices[0])
      : `${numberText(1 - fraction)} of ${name(indices[0])} and ${numberText(fraction)} of ${name(indices[1])}`;
  return `${numberText(coordinate)}${sampler.normalized ? scaled : ''}: ${texels}${moved ? ', after addressing' : ''}`;
}

function tapTable({ image }: ReadExplanation, { taps }: ExplainedLevel): string[] {
  const table = [
    ['texel', 'weight', 'bytes', 'value'],
    ...taps.map(({ texel, weight, bytes, value }) => [
      vectorText(texel),
      numberText(weight),
      bytesText(bytes, bytes.length > 4 ? '' : ' ') || 'border',
      colorText(image, value),
    ]),
  ];
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  return table.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}

function legalText({ image, legal: { min, max } }: ReadExplanation): string {
  if (min.every((low, i) => Object.is(low, max[i]))) return 'only this value';
  const shown = (color: readonly number[]): string =>
    colorText(image, formatInfo(image.format).kind === 'f' ? color.map((each) => Number(each.toPrecision(7))) : color);
  return `from ${shown(min)} to ${shown(max)}`;
}
