/** The IR after each pass, as text, for `texelcl compile --dump-ir` and for snapshots. */

import { OpenClError } from '@texelcl/formats';
import type { SourceKernel, Target } from './ir/kernel';
import { printFunction } from './ir/print';
import { LAUNCH_HEADER, launchLayout } from './launch-block';
import { watchPasses } from './passes/runner';
import type { Variant } from './variant';
import { emitWasm } from './wasm';
import { emitWgsl } from './wgsl/emit';
import type { ExportOptions } from './wgsl/export/exported';
import { openVariant } from './wgsl/export/open-variant';

export interface IrStage {
  /** `front-end`, or a pipeline and a pass, such as `wgsl/resources`. */
  readonly after: string;
  /** Absent where the pass changed nothing. */
  readonly text?: string;
}

/** The CPU's fast path is tuned on a launch, which is taken to have this many work-items on each axis. */
const SAMPLE_SIZE = 1024;

/** Compiles the variant that `options` pins, and reports each stage as it ends, so that a pass may fail after it. */
export function dumpIr(
  source: SourceKernel,
  target: Target,
  options: ExportOptions,
  report: (stage: IrStage) => void,
): void {
  const variant = openVariant(source.reflection, options);
  if (target === 'wasm') checkForCpu(source, variant);
  let previous = printFunction(source.entry);
  report({ after: 'front-end', text: previous });
  const stopWatching = watchPasses(({ pipeline, pass, functions }) => {
    const text = functions.map(printFunction).join('\n\n');
    report({ after: `${pipeline}/${pass}`, ...(text !== previous && { text }) });
    previous = text;
  });
  try {
    if (target === 'wgsl') emitWgsl(source, variant);
    else emitWasm(source, variant, { sharedMemory: false, sample: sampleLaunch(source, variant) });
  } finally {
    stopWatching();
  }
}

/** WebAssembly has no textures, and no overrides for sizes. */
function checkForCpu({ reflection }: SourceKernel, { args, localSize }: Variant): void {
  const refuse = (problem: string): never => {
    throw new OpenClError('CL_INVALID_VALUE', `for WebAssembly, kernel '${reflection.name}' ${problem}`);
  };
  if (reflection.observesGroup && !localSize) refuse('needs its local size pinned');
  for (const [index, argument] of args.entries()) {
    const { name } = reflection.parameters[index];
    if (argument.kind === 'local' && argument.bytes === undefined) refuse(`needs the size of '${name}' pinned`);
    if (argument.kind === 'image' && argument.storage.kind === 'texture') refuse(`cannot have '${name}' in a texture`);
  }
}

function sampleLaunch({ reflection }: SourceKernel, { dimensions = 3 }: Variant): DataView {
  const block = new DataView(new ArrayBuffer(launchLayout(reflection).bytes));
  for (const axis of [0, 1, 2]) {
    block.setUint32(LAUNCH_HEADER.globalSize + 4 * axis, axis < dimensions ? SAMPLE_SIZE : 1, true);
  }
  return block;
}
