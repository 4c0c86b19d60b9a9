/** What the viewer shows of the last run, and the pixel that has been picked. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Pixel, PixelTrace, Plane, Texel, View } from '../engine/protocol';
import { messageOf } from '../project/project';
import { ask } from './engine-client';
import { panel } from './page';
import { isLive } from './program';
import { finished, holdFrame, playing } from './runner';
import { opening } from './workspace';

/** A place in the viewer. */
export interface Spot {
  /** In the result, over which the "before" image is stretched. */
  readonly texel: Texel;
  readonly isBefore: boolean;
}

/** Both are absent while the trace is being made. */
export interface Inspection {
  readonly trace?: PixelTrace;
  readonly problem?: string;
}

const PLAIN: View = { image: '', level: 0, slice: 0, channels: 'RGB', exposure: 0 };

export const settings = signal(PLAIN);
export const comparing = signal(false);
export const plane = signal<Plane | undefined>(undefined);
export const before = signal<Plane | undefined>(undefined);
export const viewProblem = signal('');
export const bottomUp = computed(() => finished.value?.bottomUp ?? false);
export const picked = signal<Spot | undefined>(undefined);

export const shownImage = computed(() => {
  const { images = [], result } = finished.value ?? {};
  return (
    [settings.value.image, result].map((name) => images.find((image) => image.name === name)).find(Boolean) ?? images[0]
  );
});

/** What "before" shows: the job's first 2D input, or else its first other 2D image. */
export const beforeImage = computed(() => {
  const others = finished.value?.images.filter(
    ({ name, descriptor }) => name !== shownImage.value?.name && descriptor.type === '2d',
  );
  return others?.find(({ isWritten }) => !isWritten) ?? others?.[0];
});

/** The plane that is on show at a spot, and its own texel there. */
export function texelAt({ texel, isBefore }: Spot): { plane: Plane; texel: Texel } | undefined {
  const result = plane.value;
  if (!result || texel[0] >= result.width || texel[1] >= result.height) return undefined;
  const shown = (isBefore && before.value) || result;
  return { plane: shown, texel: rescale(texel, result, shown) };
}

/** As text, so that it changes only when the pixel does, and not with the exposure. */
const pickedKey = computed(() => {
  const found = picked.value && texelAt(picked.value);
  if (!found) return undefined;
  const { image, level, slice } = found.plane;
  return JSON.stringify({ image, level, slice, texel: found.texel } satisfies Pixel);
});
export const pickedPixel = computed((): Pixel | undefined => pickedKey.value && JSON.parse(pickedKey.value));

/** The run whose planes are on show. */
const shownRun = signal<unknown>(undefined);
const traced = signal<Inspection & { readonly pixel?: Pixel; readonly run?: unknown }>({});
const isMoving = computed(() => isLive.value && playing.value);

export const inspection = computed((): Inspection => {
  if (isMoving.value) return { problem: 'Pause to trace it.' };
  return traced.value.pixel === pickedPixel.value && traced.value.run === shownRun.value ? traced.value : {};
});

export function watchViewer(): void {
  effect(() => {
    opening.value;
    batch(() => {
      settings.value = PLAIN;
      comparing.value = false;
      panel.value = 'code';
      viewProblem.value = '';
      plane.value = before.value = picked.value = undefined;
    });
  });
  effect(() => {
    settings.value;
    comparing.value;
    void untracked(refresh);
  });
  effect(() => {
    const { trace, problem } = inspection.value;
    if (panel.value === 'pixel' && pickedPixel.value && !trace && !problem) void untracked(tracePicked);
  });
}

export function pick(spot: Spot): void {
  batch(() => {
    holdFrame();
    picked.value = spot;
    panel.value = 'pixel';
  });
}

/** Fetches the planes on show. */
export const refresh = inBatches(async () => {
  const [opened, run] = [opening.peek(), finished.peek()];
  const names = [shownImage.peek(), comparing.peek() ? beforeImage.peek() : undefined].map((image) => image?.name);
  let planes: (Plane | undefined)[] = [];
  let problem = '';
  try {
    planes = await Promise.all(
      names.map((image) =>
        image === undefined ? undefined : ask((engine) => engine.view({ ...settings.peek(), image })),
      ),
    );
  } catch (error) {
    problem = messageOf(error);
  }
  if (opened !== opening.peek()) return;
  const old = [plane.peek(), before.peek()];
  const spot = picked.peek();
  batch(() => {
    [plane.value, before.value] = planes;
    shownRun.value = run;
    viewProblem.value = problem;
    // The picked pixel keeps its place in the picture, at another level or size too.
    if (spot && old[0] && planes[0]) picked.value = { ...spot, texel: rescale(spot.texel, old[0], planes[0]) };
  });
  for (const each of old) each?.bitmap.close();
});

const tracePicked = inBatches(async () => {
  const [pixel, run] = [pickedPixel.peek(), shownRun.peek()];
  if (!pixel || (traced.peek().pixel === pixel && traced.peek().run === run)) return;
  const isWritten = finished.peek()?.images.some(({ name, isWritten }) => name === pixel.image && isWritten);
  const noWriter = isWritten
    ? `No work-item writes it, so it is as '${pixel.image}' started.`
    : `No kernel writes '${pixel.image}', so no read made this pixel. Choose an output to trace.`;
  const found = await ask((engine) => engine.trace(pixel)).then(
    (trace): Inspection => (trace ? { trace } : { problem: noWriter }),
    (error): Inspection => ({ problem: messageOf(error) }),
  );
  traced.value = { ...found, pixel, run };
});

function rescale([x, y]: Texel, from: Plane, to: Plane): Texel {
  return [Math.floor(((x + 0.5) * to.width) / from.width), Math.floor(((y + 0.5) * to.height) / from.height)];
}

/** Calls that come while `work` is being done are served together, by doing it once more. */
function inBatches(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let isWanted = false;
  const serve = async (): Promise<void> => {
    while (isWanted) {
      isWanted = false;
      await work();
    }
    running = undefined;
  };
  return () => {
    isWanted = true;
    running ??= serve();
    return running;
  };
}
