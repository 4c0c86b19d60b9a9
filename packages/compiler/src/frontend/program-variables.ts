/**
 * Program-scope and `static` variables that can change. All of a program's lie in one buffer, which the runtime makes
 * once and passes as a hidden first argument to each kernel that reaches one. A `const` one is constant data instead.
 */
import { alignUp } from '../launch-block';
import type { KernelReflection, ParameterReflection, ProgramVariables } from '../reflection';
import type { Checker } from './check/checker';
import { staticAddress } from './check/static-values';
import { LIMITS } from './limits';
import { dataRoot } from './lower/constant-data';
import type { VariableSymbol } from './tree';
import { alignOf, sizeOf } from './types';

export const VARIABLES_PARAMETER: ParameterReflection = {
  name: 'programVariables',
  declaration: 'global uchar *programVariables',
  kind: 'buffer',
  space: 'global',
  readOnly: false,
  element: { kind: 'number', name: 'uchar', scalar: 'uchar', lanes: 1, size: 1, align: 1 },
};

/** A kernel as back ends launch it: with the buffer of program-scope variables before its own parameters. */
export function launchReflection(kernel: KernelReflection): KernelReflection {
  return kernel.usesProgramVariables ? { ...kernel, parameters: [VARIABLES_PARAMETER, ...kernel.parameters] } : kernel;
}

/** Gives each variable that belongs in the buffer its place. Those with an initialiser come first. */
export function layOutProgramVariables(units: readonly Checker[]): ProgramVariables | undefined {
  const [checker] = units;
  const all = units.flatMap(({ staticVariables }) => staticVariables).filter(({ isDefined }) => isDefined);
  const inBuffer = variablesInBuffer(all);
  for (const variable of all) checkPointers(checker, variable, inBuffer);
  if (inBuffer.size === 0) return undefined;

  const initialized = [...inBuffer].filter(({ initializer }) => initializer);
  let bytes = 0;
  for (const variable of new Set([...initialized, ...inBuffer])) {
    const { type, align = 1 } = variable.declared;
    variable.bufferOffset = alignUp(bytes, Math.max(align, alignOf(type)));
    bytes = variable.bufferOffset + sizeOf(type);
    if (bytes > LIMITS.objectBytes) {
      const message = `the program-scope variables take more than ${LIMITS.objectBytes} bytes`;
      checker.diagnostics.fatal('limit-exceeded', variable.at, message);
    }
  }
  const contents = new Uint8Array(alignUp(Math.max(bytes, 1), 16));
  for (const variable of initialized) contents.set(dataRoot(variable).data, variable.bufferOffset);
  const initial = contents.subarray(0, contents.findLastIndex((byte) => byte !== 0) + 1);
  return { bytes: contents.length, initial: [...initial] };
}

/** The variables that can change, and the `const` ones that lead to those. */
function variablesInBuffer(all: readonly VariableSymbol[]): Set<VariableSymbol> {
  const globals = all.filter(({ declared }) => declared.space === 'global');
  const found = new Set(globals.filter(({ declared }) => !declared.isConst));
  const holders = new Map<VariableSymbol, VariableSymbol[]>();
  for (const holder of globals) {
    for (const target of pointedTo(holder)) holders.get(target)?.push(holder) ?? holders.set(target, [holder]);
  }
  for (const variable of found) for (const holder of holders.get(variable) ?? []) found.add(holder);
  return found;
}

function pointedTo({ initializer = [] }: VariableSymbol): VariableSymbol[] {
  return initializer.flatMap(({ type, value }) => {
    const target = value && type.kind === 'pointer' ? staticAddress(value)?.variable : undefined;
    return target ? [target.linkedTo ?? target] : [];
  });
}

/** Constant data has another address in each kernel, so no pointer can lead between it and the buffer. */
function checkPointers(checker: Checker, holder: VariableSymbol, inBuffer: ReadonlySet<VariableSymbol>): void {
  if (inBuffer.size === 0) return;
  if (pointedTo(holder).every((target) => !target.isDefined || inBuffer.has(target) === inBuffer.has(holder))) return;
  const message = inBuffer.has(holder)
    ? `'${holder.name}' can change, and so cannot start with a pointer to constant data`
    : `the constant '${holder.name}' cannot point to a variable that can change`;
  checker.error('unsupported', holder.at, message);
}
