/** One level of the lab's image, what the sampler makes of the space around it, and the read drawn on top. */
import { elementSize, levelLayout, unpackPixel } from '@texelcl/formats';
import { type HostImage, type ReadExplanation, readImage } from '@texelcl/sampler-reference';
import type { JSX, TargetedPointerEvent } from 'preact';
import { useMemo } from 'preact/hooks';
import { cssColor } from '../ui/colors';
import { clamp, percent } from '../ui/numbers';
import { weightedTexels } from '../viewer/tap-table';

export type Point = readonly [number, number];

interface Props {
  readonly image: HostImage;
  readonly explanation: ReadExplanation;
  readonly level: number;
  /** Normalised, whatever the sampler takes. */
  readonly point: Point;
  readonly onMove: (point: Point) => void;
}

/** The board shows this much of an image's side beyond each edge. */
export const REACH = 0.25;
const UNIT = 400;
const KEY_STEP = 1 / 64;

export function LabBoard({ image, explanation, level, point, onMove }: Props): JSX.Element {
  const { format } = image.descriptor;
  const { width: side, offsetBytes } = levelLayout(image.descriptor, level);
  const cell = UNIT / side;
  const { addressing } = explanation.sampler;
  const cells = useMemo(() => {
    const beyond = Math.ceil(REACH * side);
    const indices = Array.from({ length: side + 2 * beyond }, (_, index) => index - beyond);
    return indices.flatMap((y) =>
      indices.map((x) => {
        const inside = Math.min(x, y) >= 0 && Math.max(x, y) < side;
        const value = inside
          ? unpackPixel(format, image.data, offsetBytes + (y * side + x) * elementSize(format))
          : readImage(image, {
              coord: [(x + 0.5) / side, (y + 0.5) / side],
              lod: level,
              sampler: { normalized: true, addressing },
            });
        const fill = inside || addressing !== 'none' ? cssColor(format, value) : 'none';
        return (
          <rect
            key={`${x},${y}`}
            x={x * cell}
            y={y * cell}
            width={cell}
            height={cell}
            fill={fill}
            class={inside ? 'texel' : 'texel outside'}
          />
        );
      }),
    );
  }, [image, level, addressing]);

  const moveTo = (x: number, y: number): void => onMove([clamp(x, -REACH, 1 + REACH), clamp(y, -REACH, 1 + REACH)]);
  const drag = ({ currentTarget, clientX, clientY, pointerId }: TargetedPointerEvent<HTMLElement>): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((offset) =>
      Number(((offset / width) * (1 + 2 * REACH) - REACH).toFixed(3)),
    );
    moveTo(x, y);
  };
  // A point beyond the board is held at its edge.
  const held = point.map((coordinate) => clamp(coordinate, -REACH, 1 + REACH));
  const isBeyond = held.some((coordinate, axis) => coordinate !== point[axis]);
  const isDrawn = !held.some(Number.isNaN);
  const [x, y] = held.map((coordinate) => UNIT * coordinate);
  const taps = weightedTexels(explanation).filter((tap) => tap.level === level && Number.isFinite(tap.x + tap.y));
  const columns = new Set(taps.map((tap) => tap.x)).size;
  const middle = (['x', 'y'] as const).map((axis) => taps.reduce((sum, tap) => sum + tap[axis], 0) / taps.length);
  return (
    <button
      type="button"
      class="board"
      aria-label={`Coordinate on level ${level}; the arrow keys move it`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        drag(event);
      }}
      onPointerMove={drag}
      onKeyDown={(event) => {
        const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
        if (!step) return;
        event.preventDefault();
        moveTo((held[0] || 0) + KEY_STEP * step[0], (held[1] || 0) + KEY_STEP * step[1]);
      }}
    >
      <svg
        viewBox={`${-REACH * UNIT} ${-REACH * UNIT} ${(1 + 2 * REACH) * UNIT} ${(1 + 2 * REACH) * UNIT}`}
        aria-hidden="true"
      >
        {cells}
        <rect class="edge" width={UNIT} height={UNIT} />
        {taps.map((tap) => (
          <g key={`${tap.x},${tap.y}`} class="tap" transform={`translate(${tap.x * cell} ${tap.y * cell})`}>
            <rect width={cell} height={cell} />
          </g>
        ))}
        {isDrawn &&
          explanation.read.gradients
            ?.filter((each) => each.every(Number.isFinite))
            .map(([dx, dy], index) => (
              <line
                key={index === 0 ? 'x' : 'y'}
                class="gradient"
                x1={x}
                y1={y}
                x2={x + UNIT * dx}
                y2={y + UNIT * dy}
              />
            ))}
      </svg>
      {taps.map((tap) => {
        // Each weight stands outside the texels that are read, where the point cannot be.
        const [isLeft, isAbove] = [tap.x < middle[0], taps.length > 1 ? tap.y < middle[1] : tap.position[1] % 1 > 0.5];
        const corner = [tap.x + (columns === 1 ? 0.5 : Number(isLeft)), tap.y + Number(!isAbove)];
        const shift = `${columns === 1 ? '-50%' : isLeft ? 'calc(-100% - 1px)' : '1px'} ${isAbove ? 'calc(-100% - 8px)' : '8px'}`;
        return (
          <span
            key={`${tap.x},${tap.y}`}
            class="weight"
            style={{ ...placed(corner.map((each) => each / side)), translate: shift }}
          >
            {percent(tap.weight)}
          </span>
        );
      })}
      {isDrawn && <i class="point" data-beyond={isBeyond} style={placed(held)} />}
      {isBeyond && <span class="chip">{isDrawn ? 'The point is beyond this edge' : 'NaN is nowhere'}</span>}
    </button>
  );
}

/** A place in the image, from 0 to 1, as a style. */
function placed(point: readonly number[]): { left: string; top: string } {
  const [left, top] = point.map((coordinate) => `${(100 * (coordinate + REACH)) / (1 + 2 * REACH)}%`);
  return { left, top };
}
