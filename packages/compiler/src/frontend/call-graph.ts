/** Follows the calls from each kernel: checks that they lead somewhere and end, and gathers what reflection tells. */
import { collectiveScratch } from '../builtins';
import type { Checker } from './check/checker';
import { sameParameters } from './check/declarations';
import { LIMITS } from './limits';
import type { Token } from './preprocess/token';
import type { Call, Definition, FunctionSymbol, VariableSymbol } from './tree';
import { sameType } from './types';

export type Channel = 'float' | 'int' | 'uint';

/** What a function does, with all that it calls. */
export interface Summary {
  observesGroup: boolean;
  firstDouble: Token | undefined;
  usesPrintf: boolean;
  readonly localVariables: Set<VariableSymbol>;
  /** For each image parameter that is read or written. */
  readonly channels: Map<VariableSymbol, Set<Channel>>;
  /** The length of its longest chain of calls. */
  height: number;
}

const OBSERVES_GROUP =
  /^(get_(enqueued_)?local_|get_group_id|get_num_groups|barrier|work_group_|async_work_group|wait_group)/;
const SYNCHRONIZES = /^(barrier|work_group_|async_work_group|wait_group)/;
const CHANNELS: Readonly<Record<string, Channel>> = { f: 'float', h: 'float', i: 'int', ui: 'uint' };

/** The kernels of all units, in order. `undefinedSymbols` says whether they may reach what no unit defines. */
export function summarizeKernels(
  units: readonly Checker[],
  undefinedSymbols: 'allow' | 'refuse',
): Map<FunctionSymbol, Summary> {
  const [checker] = units;
  const summaries = new Map<FunctionSymbol, Summary>();
  const active = new Set<FunctionSymbol>();

  function reportUndefined(name: string, at: Token): void {
    if (undefinedSymbols === 'refuse' && checker.firstMention(`undefined ${name}`)) {
      checker.error('undefined-symbol', at, `'${name}' is declared but never defined`);
    }
  }

  function requireVariables(variables: ReadonlyMap<VariableSymbol, Token>): void {
    for (const [variable, at] of variables) {
      if (!variable.isDefined && !variable.linkedTo) reportUndefined(variable.name, at);
    }
  }

  function summarize(symbol: FunctionSymbol, definition: Definition): Summary {
    const { firstDouble, usesPrintf } = definition;
    const localVariables = new Set(definition.localVariables);
    const summary: Summary = {
      observesGroup: false,
      firstDouble,
      usesPrintf,
      localVariables,
      channels: new Map(),
      height: 0,
    };
    active.add(symbol);
    requireVariables(definition.staticVariables);
    for (const { at, message, help } of definition.refusals) {
      if (checker.firstMention(message)) checker.error('unsupported', at, message, { help });
    }
    for (const call of definition.calls) {
      const { callee, at } = call;
      if (!callee.definition) {
        if (isBuiltin(checker, callee)) addBuiltin(checker, summary, call);
        else reportUndefined(callee.name, at);
      } else if (active.has(callee)) {
        const cycle = [...active].slice([...active].indexOf(callee)).map(({ name }) => name);
        checker.error('recursion', at, `OpenCL C has no recursion: ${[...cycle, callee.name].join(' calls ')}`);
      } else {
        if (active.size + (summaries.get(callee)?.height ?? 0) > LIMITS.callDepth) {
          checker.diagnostics.fatal('limit-exceeded', at, `calls are nested more than ${LIMITS.callDepth} deep`);
        }
        addCallee(summary, call, summaries.get(callee) ?? summarize(callee, callee.definition));
      }
    }
    active.delete(symbol);
    symbol.synchronizes = definition.calls.some(({ callee }) => callee.synchronizes);
    symbol.usesProgramVariables =
      [...definition.staticVariables.keys()].some((each) => (each.linkedTo ?? each).bufferOffset !== undefined) ||
      definition.calls.some(({ callee }) => callee.usesProgramVariables);
    summaries.set(symbol, summary);
    return summary;
  }

  for (const unit of units) requireVariables(unit.usesOfData.staticVariables);
  const kernels = units.flatMap(({ defined }) => defined).filter(({ isKernel }) => isKernel);
  return new Map(
    kernels.map((kernel) => [kernel, summaries.get(kernel) ?? summarize(kernel, kernel.definition as Definition)]),
  );
}

/** A program may declare a built-in function for itself; the declaration then stands for the library's. */
function isBuiltin(checker: Checker, symbol: FunctionSymbol): boolean {
  if (symbol.instantiate) return true;
  const candidates = symbol.name.startsWith('__') ? undefined : checker.library.overloads(symbol.name);
  const twin = candidates?.find((other) => sameParameters(other, symbol) && sameType(other.result, symbol.result));
  if (twin) Object.assign(symbol, { instantiate: twin.instantiate });
  return twin !== undefined;
}

function addChannels(summary: Summary, { args }: Call, index: number, channels: Iterable<Channel>): void {
  const image = args[index];
  if (image.kind !== 'variable') return;
  summary.channels.set(image.variable, new Set([...(summary.channels.get(image.variable) ?? []), ...channels]));
}

function addBuiltin({ library }: Checker, summary: Summary, call: Call): void {
  const { name } = call.callee;
  summary.observesGroup ||= OBSERVES_GROUP.test(name);
  call.callee.synchronizes = SYNCHRONIZES.test(name);
  const { result } = call.callee;
  const scratch = result.kind === 'number' ? collectiveScratch(name, result.ir.bits) : undefined;
  if (scratch) summary.localVariables.add(library.data(scratch) as VariableSymbol);
  const suffix = /^(?:read|write)_image(f|h|i|ui)$/.exec(name)?.[1];
  if (suffix) addChannels(summary, call, 0, [CHANNELS[suffix]]);
}

function addCallee(summary: Summary, call: Call, callee: Summary): void {
  summary.observesGroup ||= callee.observesGroup;
  summary.firstDouble ??= callee.firstDouble;
  summary.usesPrintf ||= callee.usesPrintf;
  summary.height = Math.max(summary.height, callee.height + 1);
  for (const variable of callee.localVariables) summary.localVariables.add(variable);
  call.callee.definition?.parameters.forEach((parameter, index) => {
    const channels = callee.channels.get(parameter);
    if (channels) addChannels(summary, call, index, channels);
  });
}
