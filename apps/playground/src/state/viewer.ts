/** What the viewer shows of the last run, and the pixel that has been picked. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { PixelTrace, Plane, View } from '../engine/protocol';
import { messageOf } from '../project/project';
import { ask } from './engine-client';
import { fitted, isLive } from './program';
import { finished, playing } from './runner';
import { opening } from './workspace';

export type Texel = readonly [x: number, y: number];

export interface Inspection {
  readonly texel: Texel;
  /** Both are absent while the trace is being made. */
  readonly trace?: PixelTrace;
  readonly problem?: string;
}

const PLAIN: View = { image: '', level: 0, slice: 0, channels: 'RGB', exposure: 0 };

export const settings = signal(PLAIN);
export const comparing = signal(false);
export const plane = signal<Plane | undefined>(undefined);
export const before = signal<Plane | undefined>(undefined);
export const viewProblem = signal('');
export const inspection = signal<Inspection | undefined>(undefined);
export const panel = signal<'arguments' | 'pixel'>('arguments');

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
  return others?.find(({ writer }) => writer === undefined) ?? others?.[0];
});

export function watchViewer(): void {
  effect(() => {
    opening.value;
    batch(() => {
      settings.value = PLAIN;
      comparing.value = false;
      panel.value = 'arguments';
      plane.value = before.value = inspection.value = undefined;
    });
  });
  effect(() => {
    settings.value;
    comparing.value;
    void untracked(refresh);
  });
}

export async function showResult(): Promise<void> {
  await refresh();
  const texel = inspection.peek()?.texel;
  if (!texel) return;
  if (panel.peek() === 'pixel' && !(isLive.peek() && playing.peek())) void trace(texel);
  else inspection.value = undefined;
}

let refreshing: Promise<void> | undefined;
let stale = false;

/** Requests that come while one is being served are served together. */
function refresh(): Promise<void> {
  stale = true;
  refreshing ??= (async () => {
    while (stale) {
      stale = false;
      await fetchPlanes();
    }
    refreshing = undefined;
  })();
  return refreshing;
}

async function fetchPlanes(): Promise<void> {
  const opened = opening.peek();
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
  batch(() => {
    [plane.value, before.value] = planes;
    viewProblem.value = problem;
  });
  for (const each of old) each?.bitmap.close();
}

export function inspect(texel: Texel): void {
  batch(() => {
    if (isLive.peek()) playing.value = false;
    inspection.value = { texel };
    panel.value = 'pixel';
  });
  void trace(texel);
}

/** Traces the work-item whose global id is the texel's position, in the last step that writes the image. */
async function trace(texel: Texel): Promise<void> {
  const image = shownImage.peek();
  const slice = plane.peek()?.slice ?? 0;
  const writer = image?.writer;
  let found: Omit<Inspection, 'texel'>;
  if (writer === undefined || !fitted.peek()) {
    found = { problem: `No kernel writes '${image?.name}', so no read made this pixel. Choose an output to trace.` };
  } else {
    found = await ask((engine) => engine.trace(writer, slice > 0 ? [...texel, slice] : texel)).then(
      (trace) => ({ trace }),
      (error) => ({ problem: messageOf(error) }),
    );
  }
  if (inspection.peek()?.texel === texel) inspection.value = { texel, ...found };
}
