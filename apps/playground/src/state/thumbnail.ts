/** Keeps a small picture of each saved project's result, for the list of projects. */
import { effect } from '@preact/signals';
import type { Plane } from '../engine/protocol';
import { bottomUp, plane } from './viewer';
import { library, workspace } from './workspace';

const [WIDTH, HEIGHT] = [320, 200];
const DELAY_MS = 700;

let pending: { readonly id: string; readonly plane: Plane; readonly bottomUp: boolean } | undefined;

export function watchThumbnails(): void {
  effect(() => {
    const [id, shown] = [workspace.id.value, plane.value];
    if (pending && pending.id !== id) void savePending();
    if (!id || !shown) return;
    if (!pending) setTimeout(savePending, DELAY_MS);
    pending = { id, plane: shown, bottomUp: bottomUp.peek() };
  });
}

async function savePending(): Promise<void> {
  const wanted = pending;
  pending = undefined;
  // A bitmap is closed once it is replaced.
  if (!wanted?.plane.bitmap.width) return;
  const { bitmap, width, height } = wanted.plane;
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = canvas.getContext('2d');
  if (!context) return;
  const scale = Math.max(WIDTH / width, HEIGHT / height);
  context.setTransform(scale, 0, 0, wanted.bottomUp ? -scale : scale, WIDTH / 2, HEIGHT / 2);
  Object.assign(context, { imageSmoothingEnabled: scale < 2.5, imageSmoothingQuality: 'medium' });
  context.drawImage(bitmap, -width / 2, -height / 2);
  await workspace.saved();
  // A project that cannot be saved has said so already.
  await canvas
    .convertToBlob({ type: 'image/jpeg' })
    .then((thumbnail) => library.setThumbnail(wanted.id, thumbnail))
    .catch(() => {});
}
