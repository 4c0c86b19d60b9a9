/** Chooses the element type of the array that holds a root: the widest that all its accesses allow. */

import type { MemoryNode, Node, UpdateNode } from '../../ir/nodes';
import { asNumeric, type NumericType, numeric, type Scalar } from '../../ir/types';
import { typeName } from '../text/literals';
import { accessedType, alignmentOf } from './word-accesses';

export type RootAccess = MemoryNode | UpdateNode;

export const isRootAccess = (node: Node): node is RootAccess =>
  node.op === 'read' || node.op === 'write' || node.op === 'update';

export interface Element {
  readonly type: NumericType;
  readonly atomic: boolean;
}

export const strideOf = ({ type }: Element): number => (type.lanes === 3 ? 16 : 4 * type.lanes);

export const lengthFor = (bytes: number, element: Element): number => Math.max(1, Math.ceil(bytes / strideOf(element)));

export function arrayType({ type, atomic }: Element, length?: number | string): string {
  const element = atomic ? `atomic<${typeName(type)}>` : typeName(type);
  return length === undefined ? `array<${element}>` : `array<${element}, ${length}>`;
}

export const changesMemory = (access: RootAccess): boolean => access.op !== 'read';

export function chooseElement(accesses: readonly RootAccess[], vectors: boolean): Element {
  const shared = accesses[0].root.kind !== 'private';
  const plain = accesses.filter((access) => access.op !== 'update');
  const scalars = new Set(
    accesses.map((each) => (each.op === 'update' ? asNumeric(each.type) : accessedType(each)).scalar),
  );
  const scalar: Scalar = scalars.size === 1 ? [...scalars][0] : 'u32';

  // Only atomic accesses are sure to reach memory each time, as volatile ones must.
  const volatile = plain.some((access) => access.volatile) && accesses.some(changesMemory);
  if (shared && (volatile || plain.length < accesses.length)) {
    return { type: numeric(scalar === 'i32' ? 'i32' : 'u32'), atomic: true };
  }
  const lanes = vectors ? widestLanes(plain, shared) : 1;
  return { type: numeric(scalar, lanes), atomic: false };
}

function widestLanes(accesses: readonly MemoryNode[], shared: boolean): number {
  const shapes = accesses.map((node) => ({ op: node.op, lanes: accessedType(node).lanes, align: alignmentOf(node) }));
  if (shapes.every(({ lanes, align }) => lanes === 3 && align >= 16)) return 3;
  const fits = (width: number): boolean => {
    const aligned = shapes.filter(({ align }) => align >= 4 * width);
    const whole = aligned.filter(({ lanes }) => lanes % width === 0);
    // In WGSL, writing one lane of a vector may touch the others, which other work-items could be writing.
    const safe = !shared || shapes.every((shape) => shape.op === 'read' || whole.includes(shape));
    return safe && aligned.some(({ lanes }) => lanes > width / 2);
  };
  return [4, 2].find(fits) ?? 1;
}
