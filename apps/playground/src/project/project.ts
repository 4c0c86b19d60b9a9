/** What a visitor works on: source files, and a job that says how to run them. Links and saved work hold one. */
import type { ProgramSpec } from '@texelcl/jobs';
import type { Job, Step } from './flat-job';

export const PROJECT_VERSION = 1;
export const MAX_TITLE_LENGTH = 200;

export interface SourceFile {
  /** Its path in the project, such as `inc/util.h`. */
  readonly name: string;
  readonly text: string;
}

/** A picture or data file of the visitor's, which the job names. It belongs to one project, and no link holds it. */
export interface Attachment {
  readonly name: string;
  /** Stands for the contents, which never change. */
  readonly id: string;
  readonly blob: Blob;
}

export type Range = readonly [min: number, max: number];

/** A kernel as it last built. Comparing it with the next build tells what was renamed. */
export interface Signature {
  /** The sources of its program, joined by commas. */
  readonly program: string;
  readonly kernel: string;
  /** Kept only for kernels that a step runs. */
  readonly parameters?: readonly (readonly [name: string, type: string])[];
}

export interface Project {
  readonly version: typeof PROJECT_VERSION;
  readonly title: string;
  readonly files: readonly SourceFile[];
  /** It also keeps the settings of parameters, images and buffers that are not in use. `planOf` gives what runs. */
  readonly job: Job;
  /** The ends of sliders, by the name of a parameter or field. */
  readonly ranges: Readonly<Record<string, Range>>;
  /** Absent until the project has first built. */
  readonly signatures?: readonly Signature[];
  /** In seconds: the frame at which a live project opens, paused. */
  readonly pausedAt?: number;
}

export type Program = Exclude<ProgramSpec, string>;

/** A relative path that is safe in an archive, an `#include` and on every file system. */
export function isFileName(path: string): boolean {
  return path.length <= 240 && path.split('/').every((part) => /^(?!\.)[^\\:*?"<>|\p{Cc}]+$/u.test(part));
}

/** The nearest path that `isFileName` accepts. */
export function safeFileName(path: string): string {
  const parts = path.slice(-240).split('/').filter(Boolean);
  return parts.map((part) => part.replace(/^\.|[\\:*?"<>|\p{Cc}]/gu, '_')).join('/');
}

export function programOf(job: Job, step: Step): Program {
  const spec = step.program ?? job.program ?? { sources: [] };
  return typeof spec === 'string' ? { sources: [spec] } : spec;
}

export function argumentsOf(step: Step): Record<string, unknown> {
  return step.args && !Array.isArray(step.args) ? step.args : {};
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>> | undefined,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record ?? {}).map(([key, value]) => [key, change(value, key)]));
}

export function filterValues<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  keep: (value: Value, key: string) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record ?? {}).filter(([key, value]) => keep(value, key)));
}

/** Replaces every text in a JSON value, at any depth. `key` is that of the nearest object's entry. */
export function mapTexts<Value>(value: Value, change: (text: string, key: string) => unknown, key = ''): Value {
  if (typeof value === 'string') return change(value, key) as Value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, key)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return mapValues(value as Record<string, unknown>, (field, name) => mapTexts(field, change, name)) as Value;
}

/** Every text in a JSON value. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** An entry of a record whose keys come from a kernel, and so may be `constructor`. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
