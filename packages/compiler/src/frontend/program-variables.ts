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
import { alignOf, isAggregate, sizeOf } from './types';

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

/**
 * The variables that can change, and all that pointers in initialisers join to those. Constant data has another address
 * in each kernel, so after `constant int table[] = {1, 2}; constant int *global next = table;` both are in the buffer.
 */
function variablesInBuffer(all: readonly VariableSymbol[]): Set<VariableSymbol> {
  const neighbours = new Map<VariableSymbol, Set<VariableSymbol>>();
  const join = (from: VariableSymbol, to: VariableSymbol): void => {
    neighbours.set(from, (neighbours.get(from) ?? new Set()).add(to));
  };
  // Both sets grow as they are walked. Literals are found only through the pointers to them.
  const holders = new Set(all);
  for (const holder of holders) {
    for (const target of pointedTo(holder)) {
      holders.add(target);
      join(holder, target);
      join(target, holder);
    }
  }
  const found = new Set(all.filter(({ declared }) => declared.space === 'global' && !declared.isConst));
  for (const variable of found) for (const neighbour of neighbours.get(variable) ?? []) found.add(neighbour);
  return found;
}

function pointedTo({ initializer = [] }: VariableSymbol): VariableSymbol[] {
  return initializer.flatMap(({ type, value }) => {
    if (value?.kind === 'variable' && isAggregate(type)) return pointedTo(value.variable);
    const target = value && type.kind === 'pointer' ? staticAddress(value)?.variable : undefined;
    return target ? [target.linkedTo ?? target] : [];
  });
}
