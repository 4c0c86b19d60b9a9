/** A plane that can be zoomed, panned and picked from, by mouse, touch or keyboard. */
import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Texel } from '../engine/protocol';
import type { Spot } from '../state/viewer';
import { clamp } from '../ui/numbers';
import { type Camera, type Picture, paint, toPlane, toScreen, type Viewport } from './paint';

interface Props extends Picture {
  readonly label: string;
  /** While it is undefined, the whole plane fits the canvas. */
  readonly camera: Signal<Camera | undefined>;
  /** Is told the scale at which the plane fits. */
  readonly fitScale?: Signal<number>;
  /** The texel under the pointer, or at the keyboard's cursor. */
  readonly cursor?: Signal<Spot | undefined>;
  readonly onPick?: (spot: Spot) => void;
}

export const MAX_SCALE = 128;
const MARGIN = 14;
/** A pointer that has moved further than this, in pixels, is dragging. */
const CLICK_SLOP = 4;
const ARROWS: Record<string, readonly number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function TexelCanvas({ label, camera, fitScale, cursor, onPick, ...picture }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  const [byKeyboard, setByKeyboard] = useState(false);
  const gesture = useRef({ pointers: new Map<number, [number, number]>(), travel: 0 }).current;
  const { plane, bottomUp } = picture;

  const fit = Math.max(
    1e-3,
    Math.min((width - 2 * MARGIN) / plane.width, (height - 2 * MARGIN) / plane.height, MAX_SCALE),
  );
  const viewportOf = (chosen: Camera | undefined): Viewport => ({
    width,
    height,
    bottomUp,
    camera: chosen ?? { x: plane.width / 2, y: plane.height / 2, scale: fit },
  });
  const viewport = viewportOf(camera.value);
  const keyboardCursor = byKeyboard ? cursor?.value?.texel : undefined;

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return undefined;
    // While it is hidden it keeps its last size, and so it is never blank when it is shown again.
    const measure = (): void => {
      const box = element.getBoundingClientRect();
      if (box.width > 0) setSize([box.width, box.height]);
    };
    // The observer first speaks a frame later.
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const element = canvas.current;
    const context = element?.getContext('2d');
    if (!element || !context || width === 0) return;
    if (fitScale) fitScale.value = fit;
    const [columns, rows] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (element.width !== columns || element.height !== rows) Object.assign(element, { width: columns, height: rows });
    context.setTransform(columns / width, 0, 0, rows / height, 0, 0);
    paint(context, viewport, {
      ...picture,
      marks: [...(picture.marks ?? []), ...(keyboardCursor ? [{ texel: keyboardCursor, label: '' }] : [])],
    });
  });

  /** Scales about a point of the canvas, then shifts. Events may come faster than renders, so it reads the signal. */
  const move = (factor: number, [left, top]: readonly number[], [right, down]: readonly number[] = [0, 0]): void => {
    const from = viewportOf(camera.peek());
    const scale = clamp(from.camera.scale * factor, Math.min(fit, 1) / 2, MAX_SCALE);
    const held = toPlane(from, left, top);
    const slipped = toPlane({ ...from, camera: { ...from.camera, scale } }, left + right, top + down);
    const [x, y] = [from.camera.x + held[0] - slipped[0], from.camera.y + held[1] - slipped[1]];
    camera.value = { scale, x: clamp(x, 0, plane.width), y: clamp(y, 0, plane.height) };
  };
  const spotOf = (texel: Texel, left = toScreen(viewport, texel[0] + 0.5, 0)[0]): Spot => ({
    texel,
    isBefore: picture.before !== undefined && left < (picture.split ?? 0.5) * width,
  });
  const spotAt = ({ offsetX, offsetY }: PointerEvent): Spot | undefined => {
    const [x, y] = toPlane(viewport, offsetX, offsetY).map(Math.floor);
    return x >= 0 && y >= 0 && x < plane.width && y < plane.height ? spotOf([x, y], offsetX) : undefined;
  };

  const onPointerMove = (event: PointerEvent): void => {
    const { pointers } = gesture;
    const last = pointers.get(event.pointerId);
    setByKeyboard(false);
    if (cursor) cursor.value = spotAt(event);
    if (!last) return;
    const now: [number, number] = [event.offsetX, event.offsetY];
    const shift = [now[0] - last[0], now[1] - last[1]];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    gesture.travel += Math.hypot(...shift);
    if (other) {
      const [was, is] = [last, now].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1);
      move(is / was, other);
    } else if (gesture.travel > CLICK_SLOP) move(1, last, shift);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = cursor?.peek()?.texel ?? [Math.floor(viewport.camera.x), Math.floor(viewport.camera.y)];
    const centre = cursor ? toScreen(viewport, at[0] + 0.5, at[1] + 0.5) : [width / 2, height / 2];
    const arrow = ARROWS[event.key];
    if (arrow && cursor) {
      const stride = event.shiftKey ? 10 : 1;
      const [x, y] = [at[0] + stride * arrow[0], at[1] + stride * (bottomUp ? -arrow[1] : arrow[1])];
      cursor.value = spotOf([clamp(x, 0, plane.width - 1), clamp(y, 0, plane.height - 1)]);
      const [left, top] = toScreen(viewport, x + 0.5, y + 0.5);
      if (camera.peek()) move(1, [0, 0], [clamp(left, 40, width - 40) - left, clamp(top, 40, height - 40) - top]);
      setByKeyboard(true);
    } else if (arrow) move(1, centre, [-40 * arrow[0], -40 * arrow[1]]);
    else if (event.key === '+' || event.key === '=') move(2, centre);
    else if (event.key === '-') move(0.5, centre);
    else if (event.key === '0') camera.value = undefined;
    else if (event.key === 'Enter' || event.key === ' ') onPick?.(spotOf(at));
    else return;
    event.preventDefault();
  };

  return (
    <canvas
      ref={canvas}
      class="texels"
      tabIndex={0}
      aria-label={label}
      aria-description="Arrow keys move, plus and minus zoom, 0 fits the picture, and Enter picks a pixel"
      data-zoomed={camera.value !== undefined}
      onKeyDown={onKeyDown}
      onBlur={() => setByKeyboard(false)}
      onWheel={(event) => {
        event.preventDefault();
        move(2 ** clamp(-event.deltaY / (event.deltaMode || event.ctrlKey ? 40 : 250), -1, 1), [
          event.offsetX,
          event.offsetY,
        ]);
      }}
      onPointerDown={({ currentTarget, pointerId, offsetX, offsetY, button }) => {
        if (button !== 0) return;
        currentTarget.setPointerCapture(pointerId);
        gesture.travel = gesture.pointers.size > 0 ? Infinity : 0;
        gesture.pointers.set(pointerId, [offsetX, offsetY]);
      }}
      onPointerMove={onPointerMove}
      onPointerUp={(event) => {
        const spot = gesture.pointers.delete(event.pointerId) && gesture.travel <= CLICK_SLOP && spotAt(event);
        if (spot) onPick?.(spot);
      }}
      onPointerCancel={({ pointerId }) => gesture.pointers.delete(pointerId)}
      onPointerLeave={() => {
        if (cursor && !byKeyboard) cursor.value = undefined;
      }}
    />
  );
}
