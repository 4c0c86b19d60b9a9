import type { Context } from '@texelcl/runtime';

/**
 * A kernel, and what it must leave in `o`, which starts as zeros. `n` holds 0, 1, 2... so that
 * the compiler cannot know a value, and `id` and `lid` are the global and local ids. The results are worked out from
 * OpenCL C, and a native driver runs the cases too.
 */
export interface Case {
  readonly options?: string;
  readonly declarations?: string;
  readonly body: string;
  readonly global?: number;
  readonly local?: number;
  readonly expected: readonly number[];
  /** Why it is not run on a native driver. */
  readonly oursOnly?: string;
}

export const caseSource = ({ declarations = '', body }: Case) => `${declarations}
kernel void test(global int *o, global const int *n) {
  const int id = get_global_id(0), lid = get_local_id(0);
  ${body}
}`;

export const counting = (length: number, from = 0) => Int32Array.from({ length }, (_, index) => from + index);

export const expectedOf = ({ expected }: Case) => Array.from({ length: 16 }, (_, index) => expected[index] ?? 0);

export async function runCase(context: Context, each: Case): Promise<number[]> {
  const { global = 1, local = global, options = '' } = each;
  const program = await context.buildProgram(caseSource(each), { options: `-w ${options}` });
  const o = context.createBuffer({ data: new Int32Array(16) });
  context.queue.run(program.kernel(), { o, n: context.createBuffer({ data: counting(16) }) }, { global, local });
  return [...(await context.queue.readBuffer(o, { into: new Int32Array(16) }))];
}
