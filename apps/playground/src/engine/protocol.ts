/** What passes between the page and the worker that compiles and runs. All of it is plain data. */
import type { Diagnostic, KernelReflection, SourcePlace } from '@texelcl/compiler';
import type { Trace } from '@texelcl/diagnose';
import type { ImageDescriptor, ImageFormat } from '@texelcl/formats';
import type { Job } from '@texelcl/jobs';
import type { CheckReport } from '@texelcl/runtime';
import type { SourceFile } from '../project/project';

export type DeviceKind = 'webgpu' | 'cpu';

export interface Analysis {
  readonly diagnostics: readonly Diagnostic[];
  /** The kernels of each step's program. Absent if a program has errors. */
  readonly programs?: readonly (readonly KernelReflection[])[];
}

export interface RunRequest {
  readonly files: readonly SourceFile[];
  readonly job: Job;
  readonly device: DeviceKind;
  /** Whether to look for undefined behaviour, which only the CPU can. */
  readonly check: boolean;
  readonly seconds: number;
}

export interface ImageSummary {
  readonly name: string;
  readonly descriptor: ImageDescriptor;
  /** The last step that may write it. */
  readonly writer: number | undefined;
}

export interface PrintedLine {
  readonly text: string;
  readonly place?: SourcePlace;
  readonly workItem?: readonly number[];
}

export interface Finished {
  readonly kind: 'finished';
  readonly deviceName: string;
  /** The device's own time for the kernels where it can tell, and otherwise the time from launch to completion. */
  readonly milliseconds: number;
  readonly images: readonly ImageSummary[];
  /** The last image written. */
  readonly result: string | undefined;
  /** The first elements of each buffer that a kernel may write, as text. */
  readonly buffers: Readonly<Record<string, string>>;
  readonly printed: readonly PrintedLine[];
  readonly reports: readonly CheckReport[];
  readonly warnings: readonly string[];
}

export type RunResult =
  | Finished
  | { readonly kind: 'stopped' }
  | { readonly kind: 'lost'; readonly message: string }
  | { readonly kind: 'failed'; readonly message: string; readonly diagnostics: readonly Diagnostic[] };

export const CHANNEL_VIEWS = ['RGB', 'RGBA', 'R', 'G', 'B', 'A'] as const;

export interface View {
  readonly image: string;
  /** Whether to show the image as the last trace found it, and not as the run left it. */
  readonly traced?: boolean;
  readonly level: number;
  /** A slice of a volume, or a layer of an array. */
  readonly slice: number;
  readonly channels: (typeof CHANNEL_VIEWS)[number];
  /** In stops. */
  readonly exposure: number;
}

/** One slice of one level, both as it is shown and as it is stored. */
export interface Plane {
  readonly image: string;
  readonly level: number;
  readonly slice: number;
  readonly bitmap: ImageBitmap;
  readonly width: number;
  readonly height: number;
  readonly format: ImageFormat;
  readonly pixels: Uint8Array;
  readonly nanPixels: number;
}

export interface PixelTrace extends Trace {
  /** The job's name for the image that each parameter was given. */
  readonly images: Readonly<Record<string, string>>;
}

export interface ExportedJob {
  readonly jobFile: string;
  readonly snippet: string;
  readonly archive: Uint8Array;
}

/** The most that the viewer shows, and so the most that a picture may have. */
export const MAX_SIDE = 8192;
export const MAX_PIXELS = 2 ** 25;
