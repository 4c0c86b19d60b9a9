/** What passes between the page and the worker that compiles and runs. All of it is plain data. */
import type { Diagnostic, KernelReflection, SourcePlace } from '@texelcl/compiler';
import type { Trace, TracedAccess, TracedBufferAccess } from '@texelcl/diagnose';
import type { ImageDescriptor, ImageFormat } from '@texelcl/formats';
import type { CheckReport } from '@texelcl/runtime';
import type { Plan } from '../pipeline/plan';
import type { Attachment, SourceFile } from '../project/project';

export type DeviceKind = 'webgpu' | 'cpu';

export interface Analysis {
  readonly diagnostics: readonly Diagnostic[];
  /** The kernels of each program. Absent if one has errors. */
  readonly kernels?: readonly (readonly KernelReflection[])[];
}

export interface RunRequest extends Plan {
  readonly files: readonly SourceFile[];
  readonly attachments: readonly Attachment[];
  readonly device: DeviceKind;
  /** Whether to look for undefined behaviour, which only the CPU can. */
  readonly check: boolean;
  readonly seconds: number;
}

/** An image, or a buffer that holds a picture. */
export interface ImageSummary {
  readonly name: string;
  readonly descriptor: ImageDescriptor;
  readonly isWritten: boolean;
}

export interface PrintedLine {
  readonly text: string;
  /** Of the call that began the line. */
  readonly place?: SourcePlace;
}

export interface Printed {
  readonly lines: readonly PrintedLine[];
  readonly calls: number;
  /** How many of the calls the lines hold. */
  readonly shownCalls: number;
}

export interface Finished {
  readonly kind: 'finished';
  readonly deviceName: string;
  /** The device's own time for the kernels where it can tell, and otherwise the time from launch to completion. */
  readonly milliseconds: number;
  /** The clock's time for this frame. */
  readonly seconds: number;
  readonly images: readonly ImageSummary[];
  /** The last image written. */
  readonly result: string | undefined;
  /** Whether row 0 is at the bottom, as it is in GL. */
  readonly bottomUp: boolean;
  /** The first elements of each buffer that a kernel may write, as text. */
  readonly buffers: Readonly<Record<string, string>>;
  /** The global size that each step ran with. */
  readonly ranges: readonly (readonly number[])[];
  readonly printed: Printed;
  readonly reports: readonly CheckReport[];
  /** What the checker looks for, as a phrase. */
  readonly checks: string;
  readonly warnings: readonly string[];
}

export type RunResult =
  | Finished
  | { readonly kind: 'stopped' }
  | { readonly kind: 'lost'; readonly message: string }
  | { readonly kind: 'failed'; readonly message: string; readonly diagnostics: readonly Diagnostic[] };

export const CHANNEL_VIEWS = ['RGB', 'RGBA', 'R', 'G', 'B', 'A'] as const;

/** One slice of one level of an image. */
export interface PlaneAddress {
  readonly image: string;
  readonly level: number;
  /** A slice of a volume, or a layer of an array. */
  readonly slice: number;
}

export type Texel = readonly [x: number, y: number];

export interface Pixel extends PlaneAddress {
  readonly texel: Texel;
}

export interface View extends PlaneAddress {
  /** Whether to show the image as the last trace found it, and not as the run left it. */
  readonly traced?: boolean;
  readonly channels: (typeof CHANNEL_VIEWS)[number];
  /** In stops. */
  readonly exposure: number;
}

/** A plane both as it is shown and as it is stored. */
export interface Plane extends PlaneAddress {
  readonly bitmap: ImageBitmap;
  readonly width: number;
  readonly height: number;
  readonly format: ImageFormat;
  readonly pixels: Uint8Array;
  readonly nanPixels: number;
}

export type Access = TracedAccess | TracedBufferAccess;

export interface PixelTrace extends Pick<Trace, 'kernel' | 'workItem' | 'truncated'> {
  /** Of images and buffers, in the order that they happened. */
  readonly accesses: readonly Access[];
  /** The job's name for the image that each parameter was given. */
  readonly images: Readonly<Record<string, string>>;
}

export interface SaveRequest extends PlaneAddress {
  readonly extension: string;
  readonly eightBit: boolean;
}

export interface SavedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** What part of the image the file holds, as a sentence. */
  readonly holds: string;
  /** What it does not hold of that part. */
  readonly losses: readonly string[];
}

export interface ExportedJob {
  readonly jobFile: string;
  /** Absent unless the project runs. */
  readonly snippet?: string;
  readonly archive: Uint8Array;
}

/** The most that the viewer shows, and so the most that a picture may have. */
export const MAX_SIDE = 8192;
export const MAX_PIXELS = 2 ** 25;
