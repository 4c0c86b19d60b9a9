/** Runs the project whenever it changes, and frame after frame while it is live. One run is in flight at a time. */
import { batch, effect, signal, untracked } from '@preact/signals';
import type { DeviceKind, Finished, RunResult } from '../engine/protocol';
import { messageOf } from '../project/project';
import { camera, sendCameraPicture, stopCamera } from './camera';
import { checking, chosenDevice, device } from './device';
import { ask, endEngine, watchDevices } from './engine-client';
import { notify } from './notices';
import { analyse, diagnostics, fitted, hasVideo, isLive } from './program';
import { page } from './route';
import { opening, project } from './workspace';

/** Long enough to take a burst of keys as one edit. */
const TYPING_MS = 30;
/** A run that is out of date gets this long to finish, so that a dragged slider still shows results. */
const GRACE_MS = 250;
/** A run that ignores Stop for this long is ended with its worker. */
const PATIENCE_MS = 3000;

export type Outcome = RunResult['kind'] | 'errors' | 'empty';

export const busy = signal(false);
export const outcome = signal<Outcome | undefined>(undefined);
export const failure = signal('');
/** The last run of this project that finished. */
export const finished = signal<Finished | undefined>(undefined);
export const playing = signal(!matchMedia('(prefers-reduced-motion: reduce)').matches);

let wanted = false;
let seconds = 0;
let startedAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let onFinished: () => Promise<void> = async () => {};

/** `show` is awaited after each run that finishes, which paces a live project to what can be drawn. */
export function startRunning(show: () => Promise<void>): void {
  onFinished = show;
  watchDevices(deviceLost);
  effect(() => {
    opening.value;
    seconds = 0;
    batch(() => {
      finished.value = outcome.value = undefined;
      diagnostics.value = [];
    });
  });
  let lastFiles: unknown;
  effect(() => {
    const { files } = project.value;
    for (const setting of [opening, device, checking, camera]) setting.value;
    if (page.value !== 'editor') return undefined;
    const typed = lastFiles !== undefined && files !== lastFiles;
    lastFiles = files;
    const delay = setTimeout(run, typed ? TYPING_MS : 0);
    return () => clearTimeout(delay);
  });
  effect(() => {
    if (page.value !== 'editor' || (fitted.value && !hasVideo.value)) untracked(stopCamera);
  });
}

export function run(): void {
  wanted = true;
  if (!busy.peek()) void loop();
  else timer ??= setTimeout(interrupt, startedAt + GRACE_MS - performance.now());
}

export function stop(): void {
  wanted = false;
  playing.value = playing.peek() && !isLive.peek();
  interrupt();
  clearTimeout(timer);
  if (busy.peek())
    timer = setTimeout(() => endEngine('the run did not stop when asked, so its device was closed'), PATIENCE_MS);
}

export function setPlaying(play: boolean): void {
  playing.value = play;
  if (play) run();
}

function interrupt(): void {
  ask((engine) => engine.stop()).catch(() => {});
}

async function loop(): Promise<void> {
  busy.value = true;
  const moving = (): boolean =>
    outcome.peek() === 'finished' && isLive.peek() && playing.peek() && page.peek() === 'editor';
  while (wanted) {
    wanted = false;
    startedAt = performance.now();
    const opened = opening.peek();
    const result = await runOnce().catch(
      (error): RunResult => ({ kind: 'failed', message: messageOf(error), diagnostics: [] }),
    );
    // A run that gave way to a later one is not news.
    if (opened === opening.peek() && !(result.kind === 'stopped' && wanted)) await publish(result);
    if (moving()) {
      await new Promise(requestAnimationFrame);
      if (moving()) seconds += Math.min(0.25, (performance.now() - startedAt) / 1000);
      wanted ||= moving();
    }
    clearTimeout(timer);
    timer = undefined;
  }
  busy.value = false;
}

async function runOnce(): Promise<RunResult | { kind: 'errors' | 'empty' }> {
  const before = project.peek();
  const builds = await analyse();
  if (project.peek().files !== before.files) {
    wanted = true;
    return { kind: 'stopped' };
  }
  if (!builds) return { kind: 'errors' };
  const job = fitted.peek()?.job;
  if (!job) return { kind: 'empty' };
  if (playing.peek() || !finished.peek()) await sendCameraPicture();
  const request = { files: before.files, job, device: device.peek(), check: checking.peek(), seconds };
  return ask<RunResult>((engine) => engine.run(request));
}

async function publish(result: Awaited<ReturnType<typeof runOnce>>): Promise<void> {
  batch(() => {
    outcome.value = result.kind;
    failure.value = 'message' in result ? result.message : '';
    if (result.kind === 'finished') finished.value = result;
    if (result.kind === 'failed' && result.diagnostics.length > 0) {
      outcome.value = 'errors';
      failure.value = '';
      diagnostics.value = result.diagnostics;
    }
  });
  if (result.kind === 'finished') await onFinished();
}

/** The kernel may be what cost the GPU its device, so it is not sent there again unasked. */
function deviceLost(kind: DeviceKind, message: string): void {
  const next =
    kind === 'webgpu' ? 'It now runs on the CPU; choose WebGPU to try again.' : 'Run it again to reopen the device.';
  notify({
    kind: 'error',
    title: `The ${kind === 'webgpu' ? 'WebGPU' : 'CPU'} device was lost`,
    detail: `${message}. Your source is safe. ${next}`,
  });
  if (kind === 'webgpu') chosenDevice.value = 'cpu';
}
