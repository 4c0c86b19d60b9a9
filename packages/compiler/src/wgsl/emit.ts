/** From a kernel to WGSL: the optimiser, the passes of `pipeline.ts`, and then the text. */

import { gathersRows } from '../gpu-passes/gathers';
import { lowerForGpu } from '../gpu-passes/pipeline';
import type { LoweredKernel, MathRelaxations, SourceKernel } from '../ir/kernel';
import { entryFunction, runPipeline } from '../passes/runner';
import type { Variant } from '../variant';
import { VOTE_BYTES } from './control/vote';
import { estimateOperations } from './estimate-operations';
import { ModuleScope } from './module-scope';
import { WGSL_PIPELINE } from './pipeline';
import type { WgslOptions, WgslShader } from './shader';
import { FunctionPrinter } from './text/function-printer';
import { needsEmulation } from './types/emulation';

/** Compiles one variant of a kernel. Throws a `CompileError` for what WebGPU cannot run. */
export function emitWgsl(source: SourceKernel, variant: Variant, options: WgslOptions = {}): WgslShader {
  const kernel = lowerForGpu(source, variant);
  const { fastMath } = source;
  const relaxations = source.relaxations ?? { finiteOnly: fastMath, noSignedZeros: fastMath, unsafe: fastMath };
  const shader = emitLowered(kernel, relaxations, options);

  // Whether barriers need a vote, which takes work-group memory too, is known only after that memory is given out.
  const limit = options.maxComputeWorkgroupStorageSize;
  if (limit === undefined || shader.workgroupBytes <= limit) return shader;
  return emitLowered(kernel, relaxations, { ...options, maxComputeWorkgroupStorageSize: limit - VOTE_BYTES });
}

function emitLowered(kernel: LoweredKernel, relaxations: MathRelaxations, options: WgslOptions): WgslShader {
  const scope = new ModuleScope();
  const lowered = [...kernel.functions, entryFunction(kernel.reflection.name, kernel.body)];
  const context = { kernel, options, relaxations, scope, needsEmulation: needsEmulation(lowered, kernel.reflection) };
  const program = runPipeline(WGSL_PIPELINE, lowered, context);

  const entry = program[program.length - 1];
  const functionNames = new Map(program.toReversed().map((fn) => [fn, scope.namer.name(fn.name)]));
  const entryPoint = functionNames.get(entry) as string;
  const module = { namer: scope.namer, functionNames, helpers: new Set<string>() };
  const functions = program.map((fn) =>
    new FunctionPrinter(module, fn).print(fn === entry ? scope.entrySignature(entryPoint) : undefined),
  );

  return {
    code: `${[scope.declarations.join('\n'), ...module.helpers, ...functions].join('\n\n')}\n`,
    entryPoint,
    bindings: scope.bindings,
    workgroupSize: scope.workgroup.size,
    itemsPerInvocation: kernel.itemsPerInvocation,
    gathers: gathersRows(kernel.body),
    workgroupBytes: scope.localBytes + (scope.votes ? VOTE_BYTES : 0),
    operations: estimateOperations(lowered),
    localOverrides: scope.localOverrides,
  };
}
