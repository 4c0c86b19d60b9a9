/** Saves launches as jobs, each in a folder `NUMBER-KERNEL` that appears whole or not at all. */
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ObservedLaunch } from '@texelcl/c-api/internal';
import { imageSizeBytes, levelLayout } from '@texelcl/formats';
import type { Buffer, Command, Context, Image } from '@texelcl/runtime';
import { sessionOf } from '@texelcl/runtime/internal';
import { type CapturedJob, describeLaunch } from './captured-job';
import type { CaptureRequest, JournalEntry } from './request';

type File = readonly [path: string, contents: string | Uint8Array];

export class Capture {
  #launches = 0;
  #bytes = 0;
  readonly #launchesOf = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly request: CaptureRequest,
    private readonly record: (entry: JournalEntry) => void,
  ) {}

  /** Gives nothing for a launch that is not to be saved. */
  around(launch: ObservedLaunch, run: () => Promise<void>): Promise<void> | undefined {
    const { name, usesProgramVariables } = launch.kernel;
    const { mostLaunches, mostOfEachKernel, mostBytes } = this.request;
    const skip = (reason: string): undefined => void this.record({ kind: 'not captured', reason });
    const earlier = this.#launchesOf.get(name) ?? 0;
    if (this.#launches >= mostLaunches) return skip('past --max-launches');
    if (earlier >= mostOfEachKernel) return skip('past --per-kernel');
    if (usesProgramVariables) return skip('using program-scope variables, which a job cannot restore');
    const captured = describeLaunch(launch);
    const bytes = [...captured.inputs.values(), ...captured.outputs.values()].reduce(
      (sum, memory) => sum + sizeOf(memory),
      0,
    );
    if (this.#bytes + bytes > mostBytes) return skip('past --max-size');

    this.#launches++;
    this.#bytes += bytes;
    this.#launchesOf.set(name, earlier + 1);
    return this.#save(launch, captured, run);
  }

  async #save(
    launch: ObservedLaunch,
    { job, texts, inputs, outputs }: CapturedJob,
    run: () => Promise<void>,
  ): Promise<void> {
    const files: File[] = [
      ['job.json', `${JSON.stringify(job, null, 2)}\n`],
      ...texts,
      ...(await this.#contents('', inputs)),
    ];
    // The job is there before the launch runs, since a launch that never ends is the one most worth having.
    const folder = this.#attempt(() => this.#writeFolder(launch, files));
    await run();
    if (!folder) return;
    this.record({ kind: 'captured' });
    const results = await this.#contents('expected', outputs);
    this.#attempt(() => writeFiles(folder, results));
  }

  async #contents(folder: string, objects: ReadonlyMap<string, Buffer | Image>): Promise<File[]> {
    const files: File[] = [];
    for (const [name, memory] of objects) {
      const data = new Uint8Array(sizeOf(memory));
      await sessionOf(this.context).carryOut(...readsOf(memory, data));
      files.push([join(folder, name), data]);
    }
    return files;
  }

  #writeFolder({ number, kernel }: ObservedLaunch, files: readonly File[]): string {
    const draft = mkdtempSync(join(this.request.folder, '.draft-'));
    try {
      writeFiles(draft, files);
      // Another of the program's processes may have taken the number.
      for (let free = number; ; free++) {
        const folder = join(this.request.folder, `${String(free).padStart(4, '0')}-${kernel.name}`);
        if (existsSync(folder)) continue;
        renameSync(draft, folder);
        return folder;
      }
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }

  /** A full disk must not fail the program's launch. */
  #attempt<T>(write: () => T): T | undefined {
    try {
      return write();
    } catch (error) {
      this.record({ kind: 'capture failed', reason: (error as Error).message });
      return undefined;
    }
  }
}

function writeFiles(folder: string, files: readonly File[]): void {
  for (const [name, contents] of files) {
    const path = join(folder, name);
    const draft = `${path}.draft`;
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(draft, contents);
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

function sizeOf(memory: Buffer | Image): number {
  return memory.kind === 'buffer' ? memory.size : imageSizeBytes(memory.descriptor);
}

function readsOf(memory: Buffer | Image, data: Uint8Array): Command[] {
  if (memory.kind === 'buffer') return [{ kind: 'readBuffer', buffer: memory.handle, offset: 0, data }];
  return Array.from({ length: memory.numMipLevels }, (_, level) => {
    const { width, height, slices, offsetBytes, sizeBytes, rowPitchBytes, slicePitchBytes } = levelLayout(
      memory.descriptor,
      level,
    );
    return {
      kind: 'readImage',
      image: memory.handle,
      box: { x: 0, y: 0, z: 0, level, width, height, depth: slices },
      data: data.subarray(offsetBytes, offsetBytes + sizeBytes),
      rowPitch: rowPitchBytes,
      slicePitch: slicePitchBytes,
    };
  });
}
