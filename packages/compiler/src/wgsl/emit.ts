/** From a kernel to WGSL: the passes in their order, then the text. */

import type { LoweredKernel, SourceKernel } from '../ir/kernel';
import type { IrFunction, Node } from '../ir/nodes';
import { type Type, VOID } from '../ir/types';
import { someNode } from '../ir/walk';
import { lowerKernel } from '../passes/pipeline';
import { simplifyBody } from '../passes/simplify';
import type { Variant } from '../variant';
import { makeBarriersUniform } from './control/barriers';
import { lowerBreaks } from './control/breaks';
import { countTrips } from './control/counted-loops';
import { limitNesting } from './control/nesting';
import { tidyBlocks } from './control/tidy-blocks';
import { scaleHugeDivisors } from './huge-divisors';
import { lowerToWordAccesses } from './memory/word-accesses';
import { ModuleScope } from './module-scope';
import { lowerOperators } from './operators';
import { mapProgram, type Program } from './program';
import { refusal } from './refusal';
import { lowerResources } from './resources';
import type { WgslOptions, WgslShader } from './shader';
import { FunctionPrinter } from './text/function-printer';
import { lowerBitcasts } from './types/bitcasts';
import { emulateHalves } from './types/halves';
import { emulateLongs } from './types/longs';
import { widenNarrowIntegers } from './types/narrow-integers';
import { inlineWideCalls } from './types/wide-calls';
import { splitWideVectors } from './types/wide-vectors';

/** Each may leave types that only a later one removes. */
const TYPE_PASSES = [
  inlineWideCalls,
  lowerToWordAccesses,
  lowerBitcasts,
  splitWideVectors,
  emulateHalves,
  emulateLongs,
  widenNarrowIntegers,
];

/** WebGPU counts each work-group variable as a multiple of 16 bytes. */
const VOTE_BYTES = 16;

/** Compiles one variant of a kernel. Throws a `CompileError` for what WebGPU cannot run, such as `double`. */
export function emitWgsl(source: SourceKernel, variant: Variant, options: WgslOptions = {}): WgslShader {
  const kernel = lowerKernel(source, variant, 'wgsl');
  const scope = new ModuleScope();
  const resources = lowerResources(legalizeTypes(kernel), kernel, options, scope);
  const shaped = mapProgram(resources.program, (fn) => ({ ...fn, body: countTrips(tidyBlocks(fn.body)) }));
  const program = lowerOperators(kernel.fastMath ? shaped : scaleHugeDivisors(shaped), options);

  const entry = program[program.length - 1];
  const functionNames = new Map(program.toReversed().map((fn) => [fn, scope.namer.name(fn.name)]));
  const entryPoint = functionNames.get(entry) as string;
  const module = { namer: scope.namer, functionNames, helpers: new Set<string>() };
  let { workgroupBytes } = resources.roots;
  const functions = program.map((fn) => {
    const shallow = limitNesting(fn.body, kernel.reflection);
    const { body, votes } = makeBarriersUniform(shallow, resources.textures.readWrite);
    if (votes) workgroupBytes += VOTE_BYTES;
    const signature = fn === entry ? resources.ids.signature(entryPoint) : undefined;
    return new FunctionPrinter(module, lowerBreaks(body)).print(fn, signature);
  });

  return {
    code: `${[scope.declarations.join('\n'), ...module.helpers, ...functions].join('\n\n')}\n`,
    entryPoint,
    bindings: scope.bindings,
    workgroupSize: resources.ids.workgroupSize,
    itemsPerInvocation: kernel.itemsPerInvocation,
    workgroupBytes,
    localOverrides: resources.roots.localOverrides,
  };
}

function legalizeTypes({ reflection, body, functions }: LoweredKernel): Program {
  const entry: IrFunction = { name: reflection.name, parameters: [], result: VOID, body, library: false };
  const program = [...functions, entry];
  const has = (test: (node: Node) => boolean): boolean => program.some((fn) => someNode(fn.body, test));
  if (!has((node) => usesType(node, isForeign) || ('align' in node && node.align < 4))) return program;
  if (has((node) => usesType(node, (type) => type.kind === 'numeric' && type.scalar === 'f64'))) {
    throw refusal(
      reflection,
      'unsupported',
      'computes with double, which WebGPU lacks',
      'use float, or the CPU back end',
    );
  }
  const native = new Set(functions.filter(isNativeLeaf));
  const rest = program.filter((fn) => !native.has(fn));
  const legal = TYPE_PASSES.reduce<Program>((current, pass) => pass(current), rest);
  return [...native, ...mapProgram(legal, (fn) => ({ ...fn, body: simplifyBody(fn.body) }))];
}

/** Whether it is a built-in, such as `sin`, that no type pass would change. */
function isNativeLeaf({ library, parameters, body }: IrFunction): boolean {
  if (!library || parameters.some(({ type }) => isForeign(type))) return false;
  return !someNode(body, (node) => node.op === 'call' || 'root' in node || usesType(node, isForeign));
}

const isForeign = (type: Type): boolean =>
  type.kind === 'numeric' && (type.lanes > 4 || (type.bits !== 32 && type.family !== 'bool'));

const usesType = (node: Node, test: (type: Type) => boolean): boolean =>
  test(node.type) || node.args.some((arg) => test(arg.type));
