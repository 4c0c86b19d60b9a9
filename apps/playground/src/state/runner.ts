/** Runs the project whenever it changes, and frame after frame while it is live. One run is in flight at a time. */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { DeviceKind, Finished, RunRequest, RunResult } from '../engine/protocol';
import { messageOf } from '../project/project';
import { camera, sendCameraPicture, stopCamera } from './camera';
import { checking, chosenDevice, device } from './device';
import { ask, editorEngine } from './engine-client';
import { notify } from './notices';
import { page } from './page';
import { analyse, diagnostics, hasBuilt, hasVideo, isLive, kernelsOf, plan, stepProblems } from './program';
import { attachments, files, job, opening, project, workspace } from './workspace';

/** Long enough to take a burst of keys as one edit. */
const TYPING_MS = 30;
/** A run that is out of date gets this long to finish, so that a dragged slider still shows results. */
const GRACE_MS = 250;
/** A run that is asked to stop, and has not after this long, is ended with its worker. */
const PATIENCE_MS = 3000;

type Result = RunResult | { readonly kind: 'errors' | 'empty' | 'broken' };
export type Outcome = Result['kind'];

/** All that a result depends on, besides the clock. It is another object whenever any of it changes. */
const settings = computed(() => ({
  opening: opening.value,
  files: files.value,
  job: job.value,
  attachments: attachments.value,
  device: device.value,
  check: checking.value,
  camera: camera.value,
}));
type Settings = typeof settings.value;

const last = signal<{ readonly of: Settings; readonly outcome: Outcome; readonly failure: string } | undefined>(
  undefined,
);

export const busy = signal(false);
/** How the last run of this project ended. */
export const outcome = computed(() => last.value?.outcome);
export const failure = computed(() => last.value?.failure ?? '');
/** Whether that was a run of the project as it is now. Until it is, no verdict on the project may be shown. */
export const isCurrent = computed(() => last.value?.of === settings.value);
/** The last run of this project that finished. */
export const finished = signal<Finished | undefined>(undefined);
export const playing = signal(false);

let wanted = false;
let seconds = 0;
let startedAt = 0;
/** What the run in flight, or else the last one, was started for. */
let asked: Settings | undefined;
let isOnDevice = false;
let graceTimer: ReturnType<typeof setTimeout> | undefined;
let patienceTimer: ReturnType<typeof setTimeout> | undefined;
let onFinished: () => Promise<void> = async () => {};

/** `show` is awaited after each run that finishes, which paces a live project to what can be drawn. */
export function startRunning(show: () => Promise<void>): void {
  onFinished = show;
  editorEngine.onDeviceLost = deviceLost;
  effect(() => {
    opening.value;
    const { pausedAt } = project.peek();
    seconds = pausedAt ?? 0;
    batch(() => {
      playing.value = pausedAt === undefined && !matchMedia('(prefers-reduced-motion: reduce)').matches;
      finished.value = last.value = undefined;
      diagnostics.value = [];
    });
  });
  effect(() => {
    const now = settings.value;
    if (page.value !== 'editor') return undefined;
    const typed = asked?.opening === now.opening && asked.files !== now.files;
    const delay = setTimeout(() => (now !== asked || isMoving()) && run(), typed ? TYPING_MS : 0);
    return () => clearTimeout(delay);
  });
  effect(() => {
    if (page.value !== 'editor' || (hasBuilt.value && !hasVideo.value)) untracked(stopCamera);
  });
}

export function run(): void {
  wanted = true;
  if (!busy.peek()) void loop();
  else graceTimer ??= setTimeout(interrupt, startedAt + GRACE_MS - performance.now());
}

export function stop(): void {
  wanted = false;
  holdFrame();
  if (busy.peek()) interrupt();
}

/** Pauses a live project, so that the frame on show can be looked into. */
export function holdFrame(): void {
  if (isLive.peek()) playing.value = false;
}

export function setPlaying(play: boolean): void {
  playing.value = play;
  if (!play) return;
  if (project.peek().pausedAt !== undefined) workspace.adjust({ pausedAt: undefined });
  run();
}

/** The project as it is now, at the time of the frame on show. */
export function currentRequest(): RunRequest {
  const { files, attachments, device, check } = settings.peek();
  return { ...plan.peek(), files, attachments, device, check, seconds };
}

function interrupt(): void {
  ask((engine) => engine.stop()).catch(() => {});
  patienceTimer ??= setTimeout(() => {
    patienceTimer = undefined;
    if (isOnDevice) editorEngine.end('the run did not stop when asked, so its device was closed');
    else interrupt();
  }, PATIENCE_MS);
}

function isMoving(): boolean {
  return outcome.peek() === 'finished' && isLive.peek() && playing.peek() && page.peek() === 'editor';
}

async function loop(): Promise<void> {
  busy.value = true;
  while (wanted) {
    wanted = false;
    startedAt = performance.now();
    const result = await runOnce().catch(
      (error): RunResult => ({ kind: 'failed', message: messageOf(error), diagnostics: [] }),
    );
    // A run that gave way to a later one is not news.
    const gaveWay = wanted && (result?.kind === 'stopped' || result?.kind === 'failed');
    if (result && !gaveWay && asked?.opening === opening.peek()) await publish(asked, result);
    if (isMoving()) {
      await new Promise(requestAnimationFrame);
      if (isMoving()) seconds += Math.min(0.25, (performance.now() - startedAt) / 1000);
    }
    wanted ||= isMoving() || !result;
    clearTimeout(graceTimer);
    clearTimeout(patienceTimer);
    graceTimer = patienceTimer = undefined;
  }
  busy.value = false;
}

/** Gives nothing if the source changed while it was being compiled. */
async function runOnce(): Promise<Result | undefined> {
  asked = settings.peek();
  const builds = await analyse();
  if (builds === undefined) return undefined;
  // The job has followed the source, and whatever else was changed meanwhile is part of this run.
  asked = settings.peek();
  if (!builds) return { kind: 'errors' };
  if (asked.job.steps.every((step) => kernelsOf(step).length === 0)) return { kind: 'empty' };
  if (stepProblems.peek().some(({ severity }) => severity === 'error')) return { kind: 'broken' };
  const request = currentRequest();
  if (playing.peek() || !finished.peek()) await sendCameraPicture();
  isOnDevice = true;
  try {
    return await ask<RunResult>((engine) => engine.run(request));
  } finally {
    isOnDevice = false;
  }
}

async function publish(of: Settings, result: Result): Promise<void> {
  const found = result.kind === 'failed' ? result.diagnostics : [];
  if (result.kind === 'finished') {
    finished.value = result;
    // The picture comes before the word that it is up to date.
    await onFinished();
  }
  if (of.opening !== opening.peek()) return;
  batch(() => {
    if (found.length > 0) diagnostics.value = found;
    const failure = 'message' in result && found.length === 0 ? result.message : '';
    last.value = { of, failure, outcome: found.length > 0 ? 'errors' : result.kind };
  });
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
