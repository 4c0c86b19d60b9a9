/** Calls of the program's functions, of built-in functions and of the library's intrinsics. */
import { printfProblem, printfSite } from '../../builtins/printf';
import { Builder } from '../../ir/builder';
import { buildIntrinsic, isIntrinsic } from '../../ir/intrinsics';
import type { Value } from '../../ir/nodes';
import { CLANG_FUNCTIONS, type ClangFunction } from '../clang-functions';
import type { Token } from '../preprocess/token';
import type { Expression, FunctionSymbol } from '../tree';
import {
  BOOL,
  declarationText,
  hasScalar,
  INT,
  irType,
  isAggregate,
  isHandle,
  NAMED_TYPES,
  numberType,
  pointerTo,
  type Type,
  typeName,
  unqualified,
  VOID_TYPE,
} from '../types';
import { checkAtomicCall } from './atomics';
import { anyInvalid, type Checker, invalid } from './checker';
import { coerce, convertNumber, reinterpret, rvalue } from './conversions';
import { constantOf, convertNode } from './fold';
import { bestOverloads, matchesExactly } from './overloads';
import { undeclared } from './primaries';
import { constantString } from './static-values';

export interface Argument {
  readonly value: Expression;
  /** Its first token. */
  readonly at: Token;
}

/** The built-in functions of pipes, device-side queues and sub-groups. */
const UNSUPPORTED_FUNCTIONS: Readonly<Record<string, RegExp>> = {
  pipes: /^((work_group_)?(reserve_|commit_)?(read|write)_pipe|get_pipe_(num|max)_packets|is_valid_reserve_id)$/,
  'device-side queues': /^(enqueue_(kernel|marker)|ndrange_\dD|get_default_queue|(retain|release|create_user)_event)$/,
  'sub-groups': /^((intel_)?sub_group_|get_(max_|num_|enqueued_num_)?sub_group)/,
};

/** Programs for OpenCL C 1.2 often have functions of their own with these names, so they do not see the built-in ones. */
const SINCE_VERSION_2 =
  /^(to_(global|local|private)|get_fence|work_group_(all|any|broadcast|reduce_|scan_).*|atomic_(init|load|store|exchange|fetch|compare|flag).*)$/;

const MAX_CANDIDATES_SHOWN = 8;

export function call(checker: Checker, name: Token, given: readonly Argument[], close: Token): Expression {
  const { text } = name;
  const entity = checker.names.find(text);
  if (entity && entity.kind !== 'functions') {
    if (entity.kind === 'variable' && entity.declared.type.kind === 'error') return invalid(name);
    return checker.error('invalid-call', name, `'${text}' is not a function`, {
      notes: [{ span: entity.at, message: `'${text}' is declared here` }],
    });
  }
  const args = given.map(({ value }) => rvalue(checker, value));
  const { isLibrary } = checker.dialect;
  if (isLibrary && isIntrinsic(text)) return intrinsic(name, args);
  const builtins = visibleBuiltins(checker, text);
  if (!entity && !builtins) return specialCall(checker, name, args, given);
  if (args.some((argument) => anyInvalid(argument))) return invalid(name);

  const own = entity?.overloads ?? [];
  const exact = (symbol: FunctionSymbol): boolean => matchesExactly(symbol, args);
  let callee = own.find(exact) ?? builtins?.find((symbol) => exact(symbol) && isAvailable(checker, symbol));
  if (!callee && (builtins || own.length > 1)) {
    const candidates = [...own, ...(builtins ?? []).filter((symbol) => isAvailable(checker, symbol))];
    const best = bestOverloads(candidates, args);
    if (best.length !== 1) return overloadError(checker, name, args, candidates, best);
    callee = best[0];
  }
  callee ??= own[0];
  if (args.length !== callee.parameters.length) {
    const count = callee.parameters.length;
    const message = `'${text}' takes ${count} argument${count === 1 ? '' : 's'}, not ${args.length}`;
    const notes = callee.at && [{ span: callee.at, message: `it is declared as ${signature(callee)}` }];
    return checker.error('invalid-call', given[count]?.at ?? close, message, { notes });
  }
  const builtin = !callee.at;
  const converted = callee.parameters.map(({ type }, index) =>
    builtin && type.kind === 'pointer' && args[index].type.kind === 'pointer' && sameTarget(args[index].type, type)
      ? args[index]
      : coerce(checker, args[index], type, given[index].at, `for argument ${index + 1} of '${text}'`),
  );
  const expression = { kind: 'call', type: resultType(callee, args), at: name, callee, args: converted } as const;
  checker.uses.calls.push(expression);
  if (builtin && !isLibrary && text.startsWith('atom')) checkAtomicCall(checker, expression);
  return expression;
}

function visibleBuiltins({ dialect, library }: Checker, name: string): readonly FunctionSymbol[] | undefined {
  const isHidden = name.startsWith('__') || (dialect.version < 200 && SINCE_VERSION_2.test(name));
  return isHidden && !dialect.isLibrary ? undefined : library.overloads(name);
}

/** `to_global` and its kin give a pointer to the type that they are given one to. */
function resultType({ at, result }: FunctionSymbol, [first]: readonly Expression[]): Type {
  if (at || result.kind !== 'pointer' || first?.type.kind !== 'pointer') return result;
  return pointerTo({ ...first.type.target, space: result.target.space });
}

/** Overload resolution has already judged the address space. */
const sameTarget = (from: Type, to: Type): boolean =>
  from.kind === 'pointer' &&
  to.kind === 'pointer' &&
  (from.target.space === 'constant' || from.target.type === to.target.type);

function isAvailable(checker: Checker, { result, parameters }: FunctionSymbol): boolean {
  const doubles = checker.doublesEnabled;
  if (!doubles && hasScalar(result, 'f64')) return false;
  return parameters.every(
    ({ type }) => (doubles || !hasScalar(type, 'f64')) && (checker.halfEnabled || !hasScalar(type, 'f16')),
  );
}

function signature({ result, name, parameters }: FunctionSymbol): string {
  const list = parameters.map(({ type }) => typeName(type)).join(', ');
  return declarationText(unqualified(result), `${name}(${list})`);
}

function overloadError(
  checker: Checker,
  name: Token,
  args: readonly Expression[],
  candidates: readonly FunctionSymbol[],
  best: readonly FunctionSymbol[],
): Expression {
  const types = `(${args.map(({ type }) => typeName(type)).join(', ')})`;
  const list = (symbols: readonly FunctionSymbol[]): string =>
    [
      ...symbols.slice(0, MAX_CANDIDATES_SHOWN).map(signature),
      ...(symbols.length > MAX_CANDIDATES_SHOWN ? ['...'] : []),
    ].join('; ');
  if (best.length > 1) {
    return checker.error('ambiguous-call', name, `several overloads of '${name.text}' fit ${types} equally well`, {
      help: `cast the arguments to choose one of: ${list(best)}`,
    });
  }
  const misuse = imageMisuse(checker, name, args[0]);
  if (misuse) return misuse;
  if (candidates.length === 0) {
    return checker.error(
      'needs-extension',
      name,
      `'${name.text}' needs cl_khr_fp16 enabled, or a device with cl_khr_fp64`,
    );
  }
  // The nearest are those that take the most arguments as they are.
  const score = ({ parameters }: FunctionSymbol): number =>
    Number(parameters.length === args.length) +
    args.filter(({ type }, index) => parameters[index] && typeName(parameters[index].type) === typeName(type)).length;
  const top = candidates.reduce((most, symbol) => Math.max(most, score(symbol)), 0);
  return checker.error('no-overload', name, `no overload of '${name.text}' takes ${types}`, {
    help: `the nearest: ${list(candidates.filter((symbol) => score(symbol) === top))}`,
  });
}

function imageMisuse(checker: Checker, name: Token, image: Expression | undefined): Expression | undefined {
  if (image?.kind !== 'variable' || image.type.kind !== 'image') return undefined;
  const { variable, type } = image;
  const subject = `${type.access} image '${variable.name}'`;
  if (name.text.startsWith('write_image') && type.access === 'read_only') {
    return checker.error('image-not-writable', image.at, `${name.text} cannot write to ${subject}`, {
      notes: [{ span: variable.at, message: 'an image is read_only unless its declaration says otherwise' }],
      help: `declare '${variable.name}' write_only or read_write`,
    });
  }
  if (!name.text.startsWith('read_image') || type.access !== 'write_only') return undefined;
  return checker.error('image-not-readable', image.at, `${name.text} cannot read from ${subject}`, {
    notes: [{ span: variable.at, message: `'${variable.name}' is declared here` }],
    help: `declare '${variable.name}' read_only or read_write`,
  });
}

/** The calls that no signature describes. */
function specialCall(
  checker: Checker,
  name: Token,
  args: readonly Expression[],
  given: readonly Argument[],
): Expression {
  const { text } = name;
  const target = text.startsWith('as_') ? NAMED_TYPES.get(text.slice(3)) : undefined;
  if (target?.kind === 'number' && target !== BOOL) {
    if (args.length !== 1) return checker.error('invalid-call', name, `'${text}' takes 1 argument, not ${args.length}`);
    return reinterpret(checker, args[0], target, name);
  }
  if (text === 'printf') return printf(checker, name, args, given);
  const standard = CLANG_FUNCTIONS.get(text);
  if (standard && args.length === standard.parameters.length) return clangCall(checker, name, standard, args);
  if (standard) {
    return checker.error(
      'invalid-call',
      name,
      `'${text}' takes ${standard.parameters.length} arguments, not ${args.length}`,
    );
  }
  if (SINCE_VERSION_2.test(text) && checker.library.overloads(text)) {
    return checker.error('needs-extension', name, `'${text}' needs -cl-std=CL2.0 or CL3.0`);
  }
  for (const [feature, names] of Object.entries(UNSUPPORTED_FUNCTIONS)) {
    if (names.test(text)) return checker.error('unsupported', name, `'${text}' needs ${feature}, which texelcl lacks`);
  }
  return undeclared(checker, name, 'function ', () => checker.library.names());
}

function clangCall(checker: Checker, name: Token, standard: ClangFunction, values: readonly Expression[]): Expression {
  const { parameters, result, sameAs } = standard;
  const args = values.map((value, index) => coerce(checker, value, parameters[index], name, `for '${name.text}'`));
  if (typeof sameAs === 'number') return convertNode(constantOf(numberType('f32'), sameAs, name), result);
  if (sameAs === undefined || anyInvalid(...args)) return args[0];
  const callee = checker.library.overloads(sameAs)?.find((symbol) => matchesExactly(symbol, args)) as FunctionSymbol;
  const expression = { kind: 'call', type: callee.result, at: name, callee, args } as const;
  checker.uses.calls.push(expression);
  return convertNode(expression, result);
}

function literalBytes(expression: Expression | undefined): readonly number[] | undefined {
  const address =
    expression?.kind === 'convert' && expression.type.kind === 'pointer' ? expression.operand : expression;
  return address?.kind === 'address' && address.base.kind === 'variable' ? address.base.variable.bytes : undefined;
}

function printf(checker: Checker, at: Token, values: readonly Expression[], given: readonly Argument[]): Expression {
  if (values.some((value) => anyInvalid(value))) return invalid(at);
  const format = values[0] && constantString(values[0]);
  if (format === undefined) {
    return checker.error(
      'invalid-format',
      given[0]?.at ?? at,
      "printf's format must be a string literal, or a constant that holds one",
    );
  }
  const unprintable = values.findIndex(({ type }) => isAggregate(type) || isHandle(type) || type.kind === 'void');
  if (unprintable >= 0) {
    return checker.error(
      'invalid-format',
      given[unprintable].at,
      `printf cannot print '${typeName(values[unprintable].type)}'`,
    );
  }
  const printed = values.slice(1).map((value) => (value.type === BOOL ? convertNumber(value, INT) : value));
  const printedTypes = printed.map((value) => literalBytes(value) ?? irType(value.type));
  const site = printfSite(format, printedTypes, at.file.position(at.start));
  const problem = printfProblem(
    site.format,
    printed.map((value) => (literalBytes(value) ? 'string' : irType(value.type))),
  );
  if (problem) {
    const span = (given[(problem.argument ?? -1) + 1] ?? given[0]).at;
    checker.diagnostics[problem.severity]('invalid-format', span, problem.message);
  }
  checker.uses.usesPrintf = true;
  const index = checker.printfSites.push(site) - 1;
  return { kind: 'printf', type: INT, at, site, index, args: printed.filter((value) => !literalBytes(value)) };
}

function intrinsic(name: Token, values: readonly Expression[]): Expression {
  const literals = values.map(literalBytes).filter((bytes) => bytes !== undefined);
  const texts = literals.map((bytes) => String.fromCharCode(...bytes));
  const args = values.filter((value) => !literalBytes(value));
  // A trial run on stand-in values tells the result's type.
  const standIns = args.map(({ type }): Value => ({ op: 'param', type: irType(type), name: '' }));
  const result = buildIntrinsic(new Builder(), name.text, standIns, texts)?.type;
  let type: Type = VOID_TYPE;
  if (result?.kind === 'numeric') type = numberType(result.scalar, result.lanes);
  else if (result?.kind === 'pointer') type = pointerTo({ ...unqualified(VOID_TYPE), space: 'generic' });
  const node: Expression = { kind: 'intrinsic', type, at: name, name: name.text, args, texts };
  return type.kind === 'number' && type.ir.scalar === 'bool' && type.ir.lanes > 1
    ? convertNode(node, numberType('i32', type.ir.lanes))
    : node;
}
