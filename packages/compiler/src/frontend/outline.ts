/** The preprocessed text of a program and where its parts lie in it, for tools that rewrite source. */
import type { SourcePlace } from '../ir/nodes';
import type { TokenRange } from './parse/parser';
import { spell, type Token } from './preprocess/token';
import { type CompileOptions, type ProgramSource, translate } from './translate';
import type { Call, Expression, FunctionSymbol, VariableSymbol } from './tree';
import { alignOf, isHandle, numberType, type Type, typeName } from './types';

/** Offsets into `ProgramOutline.text`; the end is exclusive. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/**
 * Where an image or a sampler comes from.
 * @internal
 */
export type OutlineHandle =
  | { readonly kind: 'parameter'; readonly name: string }
  | { readonly kind: 'sampler'; readonly bits: number }
  | { readonly kind: 'choice'; readonly test: TextRange; readonly choices: readonly OutlineHandle[] };

/**
 * The operations of an expression, short of its calls, whose results may differ between devices.
 * @internal
 */
export interface InexactOperations {
  /** A floating-point product that is added or subtracted. */
  readonly fuses: boolean;
  readonly divides: boolean;
}

export interface OutlineArgument extends TextRange {
  /** Of the parameter that takes it, such as `read_only image2d_t` or `float2`. */
  readonly type: string;
  /** @internal */
  readonly kind: Type['kind'];
  /** @internal */
  readonly handle?: OutlineHandle;
  /**
   * Whether it is a pointer into a buffer.
   * @internal
   */
  readonly inBuffer: boolean;
  /** @internal */
  readonly inexact: InexactOperations;
}

export interface OutlineCall extends TextRange {
  readonly name: string;
  readonly builtin: boolean;
  /** In the source as the user wrote it; the same place that the IR's call has. */
  readonly place: SourcePlace;
  readonly result: string;
  readonly arguments: readonly OutlineArgument[];
}

/** A definition or a prototype. */
export interface OutlineFunction {
  readonly name: string;
  readonly isKernel: boolean;
  /** With the parentheses. */
  readonly parameters: TextRange;
  /** With the braces. */
  readonly body?: TextRange;
  /**
   * One for each parameter. A prototype's have no names.
   * @internal
   */
  readonly signature: readonly { readonly name: string; readonly kind: Type['kind'] }[];
}

/**
 * An expression that gives a scalar or a vector. `type` is the built-in name of its type, never a typedef's.
 * @internal
 */
export interface OutlineValue extends TextRange {
  readonly place: SourcePlace;
  readonly type: string;
  readonly inexact: InexactOperations;
}

/**
 * A use of a scalar or vector in `global` or `constant` memory. The range is the object's, whose address can be taken.
 * @internal
 */
export interface OutlineAccess extends TextRange {
  readonly kind: 'read' | 'write';
  readonly type: string;
  readonly space: 'global' | 'constant';
  readonly isVolatile: boolean;
  /** The expression that gives what is read or written: the object, some of its lanes, or the assignment. */
  readonly value: OutlineValue;
}

export interface ProgramOutline {
  /** Needs no headers or `-D` options. It keeps the pragmas, and the names of the standard constants such as `CLK_*`. */
  readonly text: string;
  readonly functions: readonly OutlineFunction[];
  /** Every call but `printf` and `as_T`, in the order of their ends: an argument's call comes first. */
  readonly calls: readonly OutlineCall[];
  /** @internal */
  readonly accesses: readonly OutlineAccess[];
  /**
   * The assignments, and the initial values of variables, that are not constants.
   * @internal
   */
  readonly assignments: readonly OutlineValue[];
}

/** Throws `CompileError` if the program does not build. */
export function outlineProgram(source: ProgramSource, options: CompileOptions = {}): ProgramOutline {
  const calls: [Call, TokenRange, readonly TokenRange[]][] = [];
  const functions: [FunctionSymbol, TokenRange, TokenRange | undefined][] = [];
  const expressions = new Map<Expression, TokenRange>();
  const variables: VariableSymbol[] = [];
  const { units } = translate(source, options, {
    call: (...found) => calls.push(found),
    function: (...found) => functions.push(found),
    expression: (expression, where) => expressions.has(expression) || expressions.set(expression, where),
    variable: (symbol) => variables.push(symbol),
  });
  const [{ tokens }] = units;
  const { text, starts } = print(tokens);
  const range = ({ first, last }: TokenRange): TextRange => ({
    start: starts[first],
    end: starts[last] + tokens[last].text.length,
  });
  const ranges = new Map([...expressions].map(([expression, where]) => [expression, range(where)]));
  return {
    text,
    functions: functions.map(([symbol, parameters, body]) => ({
      name: symbol.name,
      isKernel: symbol.isKernel,
      parameters: range(parameters),
      ...(body && { body: range(body) }),
      signature: symbol.parameters.map(({ type }, index) => ({
        name: (body && symbol.definition?.parameters[index].name) ?? '',
        kind: type.kind,
      })),
    })),
    calls: calls.map(([{ callee, args, at }, whole, written]) => ({
      ...range(whole),
      name: callee.name,
      builtin: callee.instantiate !== undefined,
      place: placeOf(at),
      result: typeName(callee.result),
      arguments: written.map((each, index) => {
        const { type } = callee.parameters[index];
        const given = withoutConversions(args[index]).type;
        return {
          ...range(each),
          type: typeName(type),
          kind: type.kind,
          ...(isHandle(type) && { handle: handleOf(args[index], ranges) }),
          inBuffer: given.kind === 'pointer' && isBufferSpace(given.target.space),
          inexact: inexactOperations(args[index]),
        };
      }),
    })),
    accesses: findAccesses(ranges),
    assignments: findAssignments(variables, ranges),
  };
}

type Ranges = ReadonlyMap<Expression, TextRange>;

const placeOf = (at: Token): SourcePlace => at.file.position(at.start);
const isBufferSpace = (space: string | undefined): space is OutlineAccess['space'] =>
  space === 'global' || space === 'constant';

function withoutConversions(expression: Expression): Expression {
  let inner = expression;
  while (inner.kind === 'convert') inner = inner.operand;
  return inner;
}

/** The expression as the user wrote it, inside the conversions that the type checker added. */
function asWritten(expression: Expression, ranges: Ranges): Expression {
  let inner = expression;
  while (!ranges.has(inner) && 'operand' in inner) inner = inner.operand;
  return inner;
}

function handleOf(expression: Expression, ranges: Ranges): OutlineHandle {
  const inner = withoutConversions(expression);
  if (inner.kind === 'variable') {
    const { known, name } = inner.variable;
    return known ? handleOf(known, ranges) : { kind: 'parameter', name };
  }
  if (inner.kind === 'comma') return handleOf(inner.right, ranges);
  const test = inner.kind === 'conditional' ? ranges.get(asWritten(inner.condition, ranges)) : undefined;
  if (inner.kind === 'conditional' && test)
    return { kind: 'choice', test, choices: [inner.ifTrue, inner.ifFalse].map((each) => handleOf(each, ranges)) };
  return { kind: 'sampler', bits: inner.kind === 'constant' ? Number(inner.value.lanes[0]) : 0 };
}

function outlineValue(expression: Expression, ranges: Ranges): OutlineValue | undefined {
  const { type, at } = expression;
  const where = ranges.get(expression);
  if (!where || type.kind !== 'number' || type.ir.family === 'bool' || expression.kind === 'constant') return undefined;
  const { name } = numberType(type.ir.scalar, type.ir.lanes);
  return { ...where, place: placeOf(at), type: name, inexact: inexactOperations(expression) };
}

function inexactOperations(whole: Expression): InexactOperations {
  const isFloat = (node: Expression, ...operators: string[]): boolean =>
    node.kind === 'binary' &&
    operators.includes(node.op) &&
    node.type.kind === 'number' &&
    node.type.ir.family === 'float';
  const nodes = [whole];
  // The array grows as it is walked.
  for (const node of nodes) {
    if ('operand' in node) nodes.push(node.operand);
    if ('right' in node) nodes.push(node.right);
    if (node.kind === 'vector') nodes.push(...node.parts);
    if (node.kind === 'conditional') nodes.push(node.condition, node.ifTrue, node.ifFalse);
    if (node.kind === 'assign') nodes.push(node.value, ...(node.compound ? [node.compound.right] : []));
  }
  return {
    fuses: nodes.some((node) => isFloat(node, 'add', 'sub')) && nodes.some((node) => isFloat(node, 'mul')),
    divides: nodes.some((node) => isFloat(node, 'div')),
  };
}

function findAccesses(ranges: Ranges): OutlineAccess[] {
  const assignments = new Map<Expression, Expression>();
  const partsOfOthers = new Set<Expression>();
  for (const expression of ranges.keys()) {
    if (expression.kind === 'assign') assignments.set(expression.target, expression);
    if ('base' in expression) partsOfOthers.add(expression.base);
  }
  return [...ranges.keys()].flatMap((expression): OutlineAccess[] => {
    const { space, isVolatile = false } = expression.lvalue ?? {};
    if (!isBufferSpace(space) || partsOfOthers.has(expression)) return [];
    let object = expression;
    while ((object.kind === 'swizzle' || object.kind === 'element') && object.base.type.kind === 'number')
      object = object.base;
    const assignment = assignments.get(expression);
    const [whole, value] = [outlineValue(object, ranges), outlineValue(assignment ?? expression, ranges)];
    if (!whole || !value || !isThroughPointer(object)) return [];
    const { start, end, type } = whole;
    return [{ start, end, type, kind: assignment ? 'write' : 'read', space, isVolatile, value }];
  });
}

/** False for a variable of the program, and for what a plain pointer to its type could not point at. */
function isThroughPointer(object: Expression): boolean {
  let part = object;
  for (; part.kind === 'member' || part.kind === 'element'; part = part.base)
    if (alignOf(part.base.type) < alignOf(part.type)) return false;
  if (part.kind !== 'dereference' || part.base.type.kind !== 'pointer') return false;
  return part.base.type.target.align === undefined;
}

function findAssignments(variables: readonly VariableSymbol[], ranges: Ranges): OutlineValue[] {
  const initial = variables.flatMap(({ declared, initializer = [] }) =>
    declared.space === 'private' ? initializer.flatMap(({ value }) => (value ? [asWritten(value, ranges)] : [])) : [],
  );
  const assigned = [...ranges.keys()].filter(({ kind }) => kind === 'assign');
  return [...initial, ...assigned].flatMap((expression) => outlineValue(expression, ranges) ?? []);
}

/** One space between all tokens keeps any two from joining. */
function print(tokens: readonly Token[]): { text: string; starts: number[] } {
  let text = '';
  const starts = tokens.map((token) => {
    for (const pragma of token.pragmas ?? []) text += `\n#pragma ${spell(pragma)}`;
    text += token.startsLine || token.pragmas ? '\n' : ' ';
    text += token.text;
    return text.length - token.text.length;
  });
  return { text, starts };
}
