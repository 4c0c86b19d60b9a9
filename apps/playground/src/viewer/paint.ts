/** Draws a plane on a canvas: the picture, and up close its grid, its values and the marks of a read. */
import { elementSize, formatInfo, unpackPixel } from '@texelcl/formats';
import type { Plane, Texel } from '../engine/protocol';
import { shownColor } from '../ui/colors';
import { shortNumber } from '../ui/numbers';

/** The point of the plane at the canvas's centre, in texels, and the CSS pixels that a texel takes. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

export interface Mark {
  readonly texel: Texel;
  /** A mark with a label stands out. */
  readonly label?: string;
}

export interface Picture {
  readonly plane: Plane;
  readonly bottomUp: boolean;
  /** Shown left of `split`, a share of the canvas's width. */
  readonly before?: Plane;
  readonly split?: number;
  readonly marks?: readonly Mark[];
  /** Where a read fell, in texels. */
  readonly point?: readonly [number, number];
  readonly showValues?: boolean;
}

export interface Viewport {
  readonly width: number;
  readonly height: number;
  readonly camera: Camera;
  readonly bottomUp: boolean;
}

const GRID_SCALE = 12;
const VALUE_SCALE = 60;
const FONT = '"JetBrains Mono Variable", ui-monospace, monospace';

export function toScreen({ width, height, camera, bottomUp }: Viewport, x: number, y: number): [number, number] {
  return [
    width / 2 + (x - camera.x) * camera.scale,
    height / 2 + (bottomUp ? camera.y - y : y - camera.y) * camera.scale,
  ];
}

export function toPlane({ width, height, camera, bottomUp }: Viewport, left: number, top: number): [number, number] {
  const down = (top - height / 2) / camera.scale;
  return [camera.x + (left - width / 2) / camera.scale, camera.y + (bottomUp ? -down : down)];
}

export function valueAt({ pixels, format, width }: Plane, [x, y]: Texel): readonly number[] {
  return unpackPixel(format, pixels, (y * width + x) * elementSize(format));
}

export function paint(context: CanvasRenderingContext2D, viewport: Viewport, picture: Picture): void {
  const { plane, before, split = 0.5, marks = [], point } = picture;
  const { width, height } = viewport;
  context.clearRect(0, 0, width, height);
  const parts: [Plane, number, number][] = before
    ? [
        [before, 0, split * width],
        [plane, split * width, width],
      ]
    : [[plane, 0, width]];
  for (const [part, left, right] of parts) {
    context.save();
    context.beginPath();
    context.rect(left, 0, right - left, height);
    context.clip();
    // An input of another size is stretched over the result.
    drawBitmap(context, viewport, part.bitmap, plane);
    const aligned = part.width === plane.width && part.height === plane.height;
    if (aligned && viewport.camera.scale >= GRID_SCALE)
      drawTexels(context, viewport, part, picture.showValues ?? false);
    context.restore();
  }
  for (const mark of marks) drawMark(context, viewport, mark);
  if (!point) return;
  context.beginPath();
  context.arc(...toScreen(viewport, ...point), 4.5, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: '#fff', strokeStyle: '#14141c', lineWidth: 2 });
  context.fill();
  context.stroke();
}

function drawBitmap(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  bitmap: ImageBitmap,
  { width, height }: Plane,
): void {
  // A bitmap is closed once it is replaced.
  if (bitmap.width === 0) return;
  const { scale } = viewport.camera;
  context.save();
  context.translate(...toScreen(viewport, 0, 0));
  context.scale(scale, viewport.bottomUp ? -scale : scale);
  context.imageSmoothingEnabled = scale < 2.5;
  context.imageSmoothingQuality = scale < 0.6 ? 'medium' : 'low';
  context.drawImage(bitmap, 0, 0, width, height);
  context.restore();
}

function drawTexels(context: CanvasRenderingContext2D, viewport: Viewport, plane: Plane, showValues: boolean): void {
  const { scale } = viewport.camera;
  const corners = [toPlane(viewport, 0, 0), toPlane(viewport, viewport.width, viewport.height)];
  const [[x0, x1], [y0, y1]] = [plane.width, plane.height].map((side, axis) => [
    Math.max(0, Math.floor(Math.min(corners[0][axis], corners[1][axis]))),
    Math.min(side, Math.ceil(Math.max(corners[0][axis], corners[1][axis]))),
  ]);
  const line = (from: [number, number], to: [number, number]): void => {
    context.moveTo(...toScreen(viewport, ...from));
    context.lineTo(...toScreen(viewport, ...to));
  };
  context.beginPath();
  for (let x = x0; x <= x1; x++) line([x, y0], [x, y1]);
  for (let y = y0; y <= y1; y++) line([x0, y], [x1, y]);
  Object.assign(context, { strokeStyle: 'rgb(96 96 112 / 0.4)', lineWidth: 1 });
  context.stroke();
  if (!showValues || scale < VALUE_SCALE) return;

  const components = [...new Set(formatInfo(plane.format).channels.map(({ component }) => component))].sort();
  const size = Math.min(13, scale / 6.4);
  Object.assign(context, { font: `${size}px ${FONT}`, textAlign: 'left', textBaseline: 'middle' });
  for (let y = y0; y < y1; y++) {
    for (let x = x0; x < x1; x++) {
      const value = valueAt(plane, [x, y]);
      const [red, green, blue] = shownColor(plane.format, value);
      const [left, middle] = toScreen(viewport, x + 0.5, y + 0.5);
      context.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? '#000' : '#fff';
      components.forEach((component, row) => {
        const top = middle + 1.25 * size * (row - (components.length - 1) / 2);
        context.fillText(
          `${'RGBA'[component]} ${shortNumber(value[component], 3)}`,
          left - 2.3 * size,
          top,
          scale / 2 + 2 * size,
        );
      });
    }
  }
}

function drawMark(context: CanvasRenderingContext2D, viewport: Viewport, { texel, label }: Mark): void {
  const side = Math.max(viewport.camera.scale, label === undefined ? 3 : 9);
  const [x, y] = toScreen(viewport, texel[0] + 0.5, texel[1] + 0.5);
  const strokes =
    label === undefined
      ? [
          ['rgb(0 0 0 / 0.3)', 3],
          ['rgb(255 255 255 / 0.65)', 1],
        ]
      : [
          ['#14141c', 4],
          ['#ffd84d', 2],
        ];
  for (const [strokeStyle, lineWidth] of strokes) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.strokeRect(x - side / 2, y - side / 2, side, side);
  }
  if (!label || side < 34) return;
  Object.assign(context, {
    font: `600 11px ${FONT}`,
    textAlign: 'center',
    textBaseline: 'middle',
    fillStyle: 'rgb(20 20 28 / 0.8)',
  });
  const { width } = context.measureText(label);
  // At the foot, because a read often falls on the centre.
  const baseline = y + side / 2 - 11;
  context.beginPath();
  context.roundRect(x - width / 2 - 3, baseline - 8, width + 6, 16, 4);
  context.fill();
  context.fillStyle = '#ffd84d';
  context.fillText(label, x, baseline + 0.5);
}
