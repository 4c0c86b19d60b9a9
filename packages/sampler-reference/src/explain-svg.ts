/** An explanation as a picture of the texel grid. It holds only numbers and the names of formats and modes. */
import { type Color, formatInfo, type ImageDescriptor, linearToSrgb } from '@texelcl/formats';
import { clamp } from './addressing';
import type { ExplainedLevel, ReadExplanation } from './explain';
import { callText, colorText, imageText, numberText, samplerText } from './notation';

const CELL = 84;
/** Between texels that are not neighbours, as on the two sides of a repeating image. */
const GAP = 14;
const MARGIN = 16;
const GUTTER = 44;
const LINE = 18;
/** The advance of the 12-pixel monospace font. */
const LETTER = 7.3;
const INK = '#1b1f24';
const MARK = '#e5175c';

interface Panel {
  readonly width: number;
  readonly height: number;
  readonly body: string;
}

/** A standalone SVG document: one grid for each level and slice, with the texels read outlined and the position marked. */
export function explanationSvg(explanation: ReadExplanation): string {
  const { image, read, levels, value } = explanation;
  const panels = levels.flatMap((level) =>
    [...new Set(level.axes[2]?.indices ?? [undefined])].map((slice) => panel(explanation, level, slice)),
  );
  const heading = [callText(image, read), `${imageText(image)}; sampler ${samplerText(read)}`];
  const result = `result ${colorText(image, value)}${explanation.undefinedBehavior.length > 0 ? ', undefined by OpenCL' : ''}`;
  const top = MARGIN + heading.length * LINE;
  let left = MARGIN;
  const placed = panels.map(({ width, body }) => {
    left += width + MARGIN;
    return `<g transform="translate(${left - width - MARGIN} ${top})">${body}</g>`;
  });
  const width = Math.ceil(Math.max(left, ...[...heading, result].map((line) => line.length * LETTER + 2 * MARGIN)));
  const height = top + Math.max(...panels.map((each) => each.height)) + LINE + 2 * MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12" fill="${INK}">`,
    `<title>${heading[0]}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...heading.map((line, i) => text(MARGIN, MARGIN + 10 + i * LINE, line)),
    ...placed,
    text(MARGIN, height - MARGIN - 2, result, 'font-weight="bold"'),
    '</svg>\n',
  ].join('\n');
}

function panel({ image, lod, layer }: ReadExplanation, level: ExplainedLevel, slice: number | undefined): Panel {
  const cells = level.neighborhood.filter(({ texel }) => texel[2] === slice);
  const columns = lay(
    cells.map(({ texel }) => texel[0]),
    GUTTER,
  );
  const rows = lay(
    cells.map(({ texel }) => texel[1] ?? 0),
    2.5 * LINE,
  );
  const shade = shader(
    image,
    level.neighborhood.map(({ value }) => value),
  );
  const fills: string[] = [];
  const outlines: string[] = [];
  for (const { texel, value } of cells) {
    const [x, y] = [columns.get(texel[0]) ?? 0, rows.get(texel[1] ?? 0) ?? 0];
    const taps = level.taps.filter((tap) => tap.texel.every((index, axis) => index === texel[axis]));
    const border = texel.some((index, axis) => index < 0 || index >= level.axes[axis].size);
    const rgb = border ? [238, 240, 243] : shade(value);
    const ink = `fill="${0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2] > 130 ? INK : '#fff'}" font-size="11"`;
    const square = `x="${x}" y="${y}" width="${CELL}" height="${CELL}"`;
    fills.push(
      `<rect ${square} fill="rgb(${rgb.join(',')})" stroke="#fff"><title>${colorText(image, value)}</title></rect>`,
    );
    const lines = border
      ? ['border']
      : formatInfo(image.format).channels.map(({ component }) => short(value[component], 'rgba'[component]));
    fills.push(...lines.map((line, i) => text(x + 6, y + 15 + i * 13, line, ink)));
    if (taps.length === 0) continue;
    const weight = taps.reduce((sum, tap) => sum + tap.weight, 0) * level.weight;
    fills.push(
      text(
        x + CELL - 6,
        y + CELL - 7,
        `${Number((100 * weight).toFixed(1))}%`,
        `${ink} text-anchor="end" font-weight="bold"`,
      ),
    );
    outlines.push(`<rect ${square} fill="none" stroke="${MARK}" stroke-width="2.5"/>`);
  }
  const caption = [
    ...(lod ? [`level ${level.level}`] : []),
    ...(layer === undefined ? [] : [`layer ${layer}`]),
    ...(slice === undefined ? [] : [`z = ${slice}`]),
    `at ${level.axes.map(({ position }) => numberText(Number(position.toPrecision(6)))).join(', ')}`,
  ].join(', ');
  const labels = [
    text(GUTTER, LINE, caption),
    ...[...columns].map(([index, x]) => text(x + CELL / 2, 2.5 * LINE - 6, String(index), 'text-anchor="middle"')),
    ...(level.axes.length > 1 ? [...rows] : []).map(([index, y]) =>
      text(GUTTER - 8, y + CELL / 2 + 4, String(index), 'text-anchor="end"'),
    ),
  ];
  const [cx, cy] = [place(columns, level.axes[0].position), place(rows, level.axes[1]?.position ?? 0.5)];
  const point = `<circle cx="${cx}" cy="${cy}" r="5" fill="${MARK}" stroke="#fff" stroke-width="2"/>`;
  return {
    width: Math.max(Math.max(...columns.values()) + CELL, GUTTER + caption.length * LETTER),
    height: Math.max(...rows.values()) + CELL,
    body: [...fills, ...outlines, ...labels, point].join('\n'),
  };
}

/** Where each index starts, in rising order. */
function lay(indices: readonly number[], start: number): Map<number, number> {
  const sorted = [...new Set(indices)].sort((a, b) => a - b);
  let at = start - CELL;
  return new Map(
    sorted.map((index, i) => {
      at += CELL + (i > 0 && index !== sorted[i - 1] + 1 ? GAP : 0);
      return [index, at];
    }),
  );
}

/** A position beyond the texels shown is drawn just outside them. */
function place(starts: Map<number, number>, position: number): number {
  const start = starts.get(Math.floor(position));
  if (start !== undefined) return Number((start + (position - Math.floor(position)) * CELL).toFixed(1));
  return position < Math.min(...starts.keys())
    ? Math.min(...starts.values()) - 3
    : Math.max(...starts.values()) + CELL + 3;
}

/** Values outside [0, 1] are scaled to the range of those shown, and a single channel is grey. */
function shader(image: ImageDescriptor, values: readonly Color[]): (value: Color) => number[] {
  const { channels, srgb } = formatInfo(image.format);
  const components = channels.length === 1 ? Array<number>(3).fill(channels[0].component) : [0, 1, 2];
  const shown = values.flatMap((value) => components.map((i) => value[i])).filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...shown), Math.max(1, ...shown)];
  return (value) =>
    components.map((i) => {
      const level = clamp((value[i] - low) / (high - low), 0, 1) || 0;
      return Math.round(255 * (srgb ? linearToSrgb(level) : level));
    });
}

function short(value: number, name: string): string {
  const digits =
    Math.abs(value) >= 1e9 || (value !== 0 && Math.abs(value) < 1e-3)
      ? value.toExponential(1)
      : Number(value.toPrecision(4));
  return `${name} ${Number.isInteger(value) && Math.abs(value) < 1e8 ? value : digits}`;
}

function text(x: number, y: number, content: string, attributes = ''): string {
  return `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;
}
