/** Carries out a plan on a context. This module also runs in a page. */

import type { TypeLayout } from '@texelcl/compiler';
import type { Buffer, Context, Image, KernelArgument, Program, Value } from '@texelcl/runtime';
import type { ProgramText } from './programs';

export type PlannedArgument =
  | { readonly kind: 'value'; readonly value: Value }
  | {
      readonly kind: 'buffer';
      readonly name: string;
      readonly element: TypeLayout;
      readonly count: number;
      readonly written: boolean;
    }
  | {
      readonly kind: 'image';
      /** RGBA of 16-bit integers, or else of floats. */
      readonly integers: boolean;
      readonly width: number;
      readonly height: number;
      readonly written: boolean;
    };

/** Plain data. */
export interface Plan {
  readonly kernel: string;
  readonly args: readonly PlannedArgument[];
  readonly global: readonly number[];
  readonly local: readonly number[];
}

/** The bytes of each argument that is a buffer or an image. */
export type Contents = readonly (Uint8Array | undefined)[];

/** Compiles each kernel down to what the device runs. Gives what went wrong with each, or null. */
export async function buildKernels(
  context: Context,
  text: ProgramText,
  plans: readonly Plan[],
): Promise<(string | null)[]> {
  const program = await context.buildProgram(text.source, text.options);
  const faults: (string | null)[] = [];
  for (const plan of plans) {
    const prepared = withArguments(context, plan, [], (args) =>
      program.kernel(plan.kernel).prepare(args, { global: plan.global, local: plan.local }),
    );
    faults.push(await prepared.then(() => null, String));
  }
  program.dispose();
  return faults;
}

export interface Outcome {
  /** Of the arguments that may be written. */
  readonly contents: Contents;
  /** The checker's errors, by kind. */
  readonly findings: readonly string[];
}

export function launch(
  context: Context,
  program: Program,
  plan: Plan,
  contents: Contents,
  signal?: AbortSignal,
): Promise<Outcome> {
  return withArguments(context, plan, contents, async (args) => {
    const event = context.queue.run(program.kernel(plan.kernel), args, {
      global: plan.global,
      local: plan.local,
      signal,
    });
    const reads = plan.args.map((planned, index) => {
      if (planned.kind === 'value' || !planned.written) return undefined;
      const object = args[index];
      return planned.kind === 'image'
        ? context.queue.readImage(object as Image)
        : context.queue.readBuffer(object as Buffer);
    });
    const [after] = await Promise.all([Promise.all(reads), event.done]);
    const errors = event.reports.filter(
      ({ severity, kind }) => severity === 'error' || kind === 'barrier-after-return',
    );
    return { contents: after, findings: [...new Set(errors.map(({ kind }) => kind))] };
  });
}

async function withArguments<T>(
  context: Context,
  plan: Plan,
  contents: Contents,
  use: (args: KernelArgument[]) => Promise<T>,
): Promise<T> {
  const objects = plan.args.map((planned, index) => {
    const data = contents[index];
    if (planned.kind === 'value') return undefined;
    if (planned.kind === 'buffer') return context.createBuffer({ size: planned.count * planned.element.size, data });
    const format = { order: 'RGBA', type: planned.integers ? 'UNSIGNED_INT16' : 'FLOAT' } as const;
    return context.createImage({ format, width: planned.width, height: planned.height, data });
  });
  try {
    return await use(
      plan.args.map((planned, index) => (planned.kind === 'value' ? planned.value : (objects[index] ?? null))),
    );
  } finally {
    for (const object of objects) object?.dispose();
  }
}
