/** What a visitor works on: source files, and a job that says how to run them. Links and saved work hold one. */
import type { Job, ProgramSpec, Step } from '@texelcl/jobs';

export const PROJECT_VERSION = 1;

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

export type Range = readonly [min: number, max: number];

export interface Project {
  readonly version: typeof PROJECT_VERSION;
  readonly title: string;
  readonly files: readonly SourceFile[];
  /** The settings as last made. They may lag behind the source: see `fitJob`. */
  readonly job: Job;
  /** The ends of sliders, by the name of a parameter or field. */
  readonly ranges: Readonly<Record<string, Range>>;
}

/** A name that is safe in an archive, an `#include` and on every file system. */
export const FILE_NAME = /^\w[\w.-]{0,59}\.(?:cl|h|clh|inc)$/i;

export function programOf(job: Job, step: Step): Exclude<ProgramSpec, string> {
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

/** An entry of a record whose keys come from a kernel, and so may be `constructor`. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
