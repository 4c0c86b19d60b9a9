/** Draws the speed-ups of a report from `texelcl bench --json`: `tsx main.ts < report.json > chart.svg`. */

import { json } from 'node:stream/consumers';
import { escapeText } from 'entities';

interface Report {
  readonly devices: readonly { readonly name: string }[];
  readonly cases: readonly { readonly name: string; readonly speedup?: number }[];
  readonly geomeanSpeedup: number;
}

const [WIDTH, ROW, TOP, ONE, PER_DOUBLING] = [1060, 14, 64, 660, 140];
const COLORS = { faster: '#2f7fd6', slower: '#d9822b', text: '#1f2328', faint: '#59636e', grid: '#d8dee4' };

const report = (await json(process.stdin)) as Report;
const cases = report.cases
  .flatMap(({ name, speedup }) => (speedup === undefined ? [] : [{ name, speedup }]))
  .sort((a, b) => b.speedup - a.speedup);
const bottom = TOP + ROW * cases.length;
// A logarithmic scale, so that twice as fast and half as fast are bars of one length.
const xOf = (speedup: number): number => Math.round(ONE + PER_DOUBLING * Math.log2(speedup));
const label = (x: number, y: number, anchor: string, text: string, color = COLORS.text): string =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${color}">${escapeText(text)}</text>`;

const grid = [0.25, 0.5, 1, 2, 4].flatMap((speedup) => [
  `<path d="M${xOf(speedup)} ${TOP - 4}V${bottom}" stroke="${speedup === 1 ? COLORS.faint : COLORS.grid}"/>`,
  label(xOf(speedup), TOP - 10, 'middle', `${speedup}×`, COLORS.faint),
]);
const bars = cases.flatMap(({ name, speedup }, index) => {
  const [x, y, faster] = [xOf(speedup), TOP + ROW * index, speedup >= 1];
  return [
    label(340, y + 11, 'end', name),
    `<rect x="${Math.min(x, ONE)}" y="${y + 2}" width="${Math.abs(x - ONE)}" height="${ROW - 4}" fill="${faster ? COLORS.faster : COLORS.slower}"/>`,
    label(faster ? x + 6 : x - 6, y + 11, faster ? 'start' : 'end', speedup.toFixed(2)),
  ];
});
const title = `Speed over the OpenCL driver, ${report.devices[1].name}: geometric mean ${report.geomeanSpeedup.toFixed(2)}×`;

console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 12}" font-family="system-ui, sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<g font-size="15" font-weight="600">${label(WIDTH / 2, 24, 'middle', title)}</g>`,
    ...grid,
    ...bars,
    '</svg>',
  ].join('\n'),
);
