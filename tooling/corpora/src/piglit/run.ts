/** Runs one of piglit's files on a context. */

import { basename, join } from 'node:path';
import { CompileError } from '@texelcl/compiler';
import {
  type Buffer,
  type Context,
  type Image,
  type KernelArgument,
  OpenClError,
  type Program,
} from '@texelcl/runtime';
import { type Result, type Verdict, verdictOf } from '@texelcl/test-support';
import { corrected, ERRATA } from './errata';
import { type Argument, readTestFile, type Settings, type SubTest } from './test-file';
import { compare } from './values';

const BROKEN_FILES: Settings = {
  'include-directories.cl': "Debian's package lacks the header that it includes",
  'program-tester-check-local-size-test-should-skip.cl': 'it asks for an impossible work-group, to test piglit itself',
};

/** The only extensions that texelcl's own back ends may lack. WebGPU has `double` without reporting `cl_khr_fp64`. */
const OPTIONAL_EXTENSION = /^cl_khr_int64_\w+_atomics$/;

/** What an output starts as, so that a kernel cannot pass by writing nothing. */
const UNWRITTEN = 0xcd;

/** One result for each sub-test. A file with none has one, named `build`. */
export async function runPiglitFile(context: Context, corpus: string, file: string): Promise<Result[]> {
  const { config, source, tests } = readTestFile(join(corpus, file));
  const forAll = (verdict: Verdict): Result[] =>
    (tests.length > 0 ? tests : [{ name: 'build' }]).map(({ name }) => ({ file, name, ...verdict }));

  const reason = BROKEN_FILES[basename(file)] ?? reasonToSkip(context, config);
  if (reason) return forAll({ status: 'skip', reason });

  const mustFail = config.expect_build_fail === 'true';
  // piglit's own runner names the version too.
  const version = Number(config.clc_version_min) >= 20 ? '-cl-std=CL2.0' : '';
  const options = `${version} ${config.build_options ?? ''}`;
  let program: Program;
  try {
    program = await context.buildProgram({ name: basename(file), text: source }, { options });
  } catch (error) {
    const refused = error instanceof CompileError || (error instanceof OpenClError && /BUILD/.test(error.code));
    return forAll(mustFail && refused ? { status: 'pass' } : { status: 'fail', reason: String(error) });
  }
  const results =
    tests.length > 0 ? [] : forAll(mustFail ? { status: 'fail', reason: 'it built' } : { status: 'pass' });
  for (const test of tests) {
    const verdict = await verdictOf(() => runSubTest(context, program, test));
    const erratum = verdict.status === 'fail' && ERRATA.find(({ tests }) => tests.test(`${file}: ${test.name}`));
    const retried = erratum && (await verdictOf(() => runSubTest(context, program, corrected(test, erratum))));
    const excused = erratum && retried && retried.status === 'pass';
    results.push({
      file,
      name: test.name,
      ...verdict,
      ...(excused && { excuse: `the test is wrong: ${erratum.cause}` }),
    });
  }
  program.dispose();
  return results;
}

function reasonToSkip({ device }: Context, config: Settings): string | undefined {
  if (Number(config.clc_version_min) > 12 && device.backend === 'opencl') return 'it needs OpenCL C 2.0';
  if (config.device_regex && !new RegExp(config.device_regex).test(device.name))
    return "it is for another vendor's device";
  const lacking = config.require_device_extensions
    ?.split(/\s+/)
    .find(
      (name) => !device.extensions.includes(name) && (device.backend === 'opencl' || OPTIONAL_EXTENSION.test(name)),
    );
  return lacking && `it needs ${lacking}`;
}

async function runSubTest(context: Context, program: Program, test: SubTest): Promise<string | undefined> {
  const { settings, inputs, outputs } = test;
  const kernel = program.kernel(settings.kernel_name);
  const owned: Disposable[] = [];
  const own = <T extends Disposable>(object: T): T => {
    owned.push(object);
    return object;
  };
  const create = (argument: Argument, written: boolean): KernelArgument => {
    if (argument.kind === 'sampler') return own(context.createSampler(argument.state));
    if (argument.kind === 'null') {
      return kernel.reflection.parameters[argument.index].kind === 'local' ? argument.size : null;
    }
    const data = written ? argument.bytes : argument.bytes.map(() => UNWRITTEN);
    if (argument.kind !== 'image') return argument.kind === 'value' ? data.buffer : own(context.createBuffer({ data }));
    return own(context.createImage({ format: argument.format, width: argument.width, height: argument.height, data }));
  };
  const sizes = (text: string | undefined): number[] | undefined =>
    text?.split(/\s+/, Number(settings.dimensions ?? 1)).map(Number);

  try {
    const args: KernelArgument[] = [];
    for (const input of inputs) args[input.index] = create(input, true);
    for (const output of outputs) args[output.index] ??= create(output, false);
    await context.queue.run(kernel, args, {
      global: sizes(settings.global_size ?? '1 1 1') ?? 1,
      local: sizes(settings.local_size),
      offset: sizes(settings.global_offset),
    }).done;
    for (const output of outputs) {
      if (!('bytes' in output)) continue;
      const object = args[output.index];
      const actual = await (output.kind === 'image'
        ? context.queue.readImage(object as Image)
        : context.queue.readBuffer(object as Buffer));
      const mismatch = compare(output.type, actual, output.bytes, output.tolerance);
      if (mismatch) return `argument ${output.index}: ${mismatch}`;
    }
    return undefined;
  } finally {
    for (const object of owned) object[Symbol.dispose]();
    // A failed launch is reported once more at the next wait, which must not be the next sub-test's.
    await context.queue.finish().catch(() => {});
  }
}
