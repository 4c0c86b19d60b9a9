/** What a program's outline says of its expressions, for a tool that makes a kernel record what it does. */
import type { SourcePlace } from '../ir/nodes';
import type { Token } from './preprocess/token';
import type { Expression, VariableSymbol } from './tree';
import { alignOf, numberType, type Type } from './types';

/** Offsets into `ProgramOutline.text`; the end is exclusive. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** Where an image or a sampler comes from. */
export type OutlineHandle =
  | { readonly kind: 'parameter'; readonly name: string }
  | { readonly kind: 'sampler'; readonly bits: number }
  | { readonly kind: 'choice'; readonly test: TextRange; readonly choices: readonly OutlineHandle[] };

/** What there is in an expression, short of its calls, that may make its result differ between devices. */
export interface InexactOperations {
  /** A floating-point product that is added or subtracted. */
  readonly fuses: boolean;
  readonly divides: boolean;
  readonly readsLocalMemory: boolean;
}

/** An expression that gives a scalar or a vector. `type` is the built-in name of its type, never a typedef's. */
export interface OutlineValue extends TextRange {
  readonly place: SourcePlace;
  readonly type: string;
  readonly inexact: InexactOperations;
}

/** A pointer to scalars or vectors in a buffer. */
export interface BufferPointer {
  readonly space: 'global' | 'constant';
  readonly element: string;
}

/** A use of a scalar or vector in a buffer. The range is the whole object's, whose address can be taken. */
export interface OutlineAccess extends TextRange, BufferPointer {
  /** An `update` is such as `+=`. */
  readonly kind: 'read' | 'write' | 'update';
  readonly isVolatile: boolean;
  /** The expression that gives what is read or written: the object, some of its lanes, or the assignment. */
  readonly value: OutlineValue;
  /** What is stored, less what `value` gives: 1 for `p[i]++`, -1 for `p[i]--`, and otherwise 0. */
  readonly storesMore: number;
}

type Ranges = ReadonlyMap<Expression, TextRange>;

/** Their width is the device's, so no one type can stand for them. */
const ADDRESS_SIZED = ['size_t', 'ptrdiff_t', 'intptr_t', 'uintptr_t'];

export const placeOf = (at: Token): SourcePlace => at.file.position(at.start);

const isBufferSpace = (space: string | undefined): space is BufferPointer['space'] =>
  space === 'global' || space === 'constant';

function builtInName(type: Type): string | undefined {
  if (type.kind !== 'number' || type.ir.family === 'bool' || type.isAtomic) return undefined;
  if (ADDRESS_SIZED.includes(type.name) || type.name === 'event_t') return undefined;
  return numberType(type.ir.scalar, type.ir.lanes).name;
}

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

export function bufferPointer(argument: Expression, ranges: Ranges): BufferPointer | undefined {
  const { type } = asWritten(argument, ranges);
  if (type.kind !== 'pointer' || !isBufferSpace(type.target.space)) return undefined;
  const element = builtInName(type.target.type);
  return element ? { space: type.target.space, element } : undefined;
}

export function handleOf(expression: Expression, ranges: Ranges): OutlineHandle {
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

/** With the type that it is converted to, if it is. */
function outlineValue(expression: Expression, ranges: Ranges): OutlineValue | undefined {
  const written = asWritten(expression, ranges);
  const where = ranges.get(written);
  const type = builtInName(expression.type);
  if (!where || !type || written.kind === 'constant') return undefined;
  return { ...where, place: placeOf(written.at), type, inexact: inexactOperations(written) };
}

export function inexactOperations(whole: Expression): InexactOperations {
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
    if (node.kind === 'swizzle') nodes.push(node.base);
    if (node.kind === 'vector') nodes.push(...node.parts);
    if (node.kind === 'conditional') nodes.push(node.condition, node.ifTrue, node.ifFalse);
    if (node.kind === 'assign') nodes.push(node.value, ...(node.compound ? [node.compound.right, node.target] : []));
  }
  return {
    fuses: nodes.some((node) => isFloat(node, 'add', 'sub')) && nodes.some((node) => isFloat(node, 'mul')),
    divides: nodes.some((node) => isFloat(node, 'div')),
    readsLocalMemory: nodes.some((node) => node.lvalue?.space === 'local'),
  };
}

export function findAccesses(ranges: Ranges): OutlineAccess[] {
  const assignments = new Map<Expression, Expression & { kind: 'assign' }>();
  const partsOfOthers = new Set<Expression>();
  for (const expression of ranges.keys()) {
    if (expression.kind === 'assign') assignments.set(expression.target, expression);
    if ('base' in expression && expression.kind !== 'dereference') partsOfOthers.add(expression.base);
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
    const { start, end, type: element } = whole;
    const kind = assignment?.compound ? 'update' : assignment ? 'write' : 'read';
    const step = assignment?.at.text === '++' ? 1 : -1;
    const storesMore = assignment?.compound?.yieldsPrevious ? step : 0;
    return [{ start, end, element, kind, space, isVolatile, value, storesMore }];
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

export function findAssignments(variables: readonly VariableSymbol[], ranges: Ranges): OutlineValue[] {
  const initial = variables.flatMap(({ declared, initializer = [] }) =>
    declared.space === 'private' ? initializer.flatMap(({ value }) => value ?? []) : [],
  );
  const assigned = [...ranges.keys()].filter(({ kind }) => kind === 'assign');
  return [...initial, ...assigned].flatMap((expression) => outlineValue(expression, ranges) ?? []);
}
