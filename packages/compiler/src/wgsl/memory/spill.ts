/**
 * Keeps in a storage buffer the private and local arrays for which WGSL's own address spaces have no room.
 *
 * Each work-group of a dispatch has one stretch of the buffer. Within it the invocations' private arrays are
 * interleaved, element by element, so that neighbours which use the same index touch neighbouring words.
 */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { FixedRoot, Value, Variable } from '../../ir/nodes';
import { U32, VOID } from '../../ir/types';
import type { ModuleScope } from '../module-scope';
import { addOperation, addStatement } from '../operation';
import { typeName } from '../text/literals';
import { arrayType, type Element, lengthFor, strideOf } from './elements';
import type { ArrayShape } from './word-array';

/** The largest of these roots, as few as leave the rest within `room` bytes. */
export function rootsBeyond(
  roots: readonly FixedRoot[],
  bytesOf: (root: FixedRoot) => number,
  room: number,
): FixedRoot[] {
  let excess = roots.reduce((sum, root) => sum + bytesOf(root), -room);
  const chosen: FixedRoot[] = [];
  for (const root of roots.toSorted((a, b) => bytesOf(b) - bytesOf(a))) {
    if (excess <= 0) break;
    chosen.push(root);
    excess -= bytesOf(root);
  }
  return chosen;
}

/** One binding, for roots that are all private or all local. */
export class SpillBuffer {
  private readonly name: string;
  /** A module-scope variable, since any function may have a private array: where this invocation's elements start. */
  private readonly start: string;
  private readonly perInvocation: boolean;
  /** Where each root starts among one invocation's or one group's elements. */
  private readonly firsts = new Map<FixedRoot, number>();
  private length = 0;

  constructor(
    readonly roots: readonly FixedRoot[],
    private readonly element: Element,
    private readonly scope: ModuleScope,
  ) {
    for (const root of roots) {
      this.firsts.set(root, this.length);
      this.length += lengthFor(root.bytes, element);
    }
    const { kind } = roots[0];
    this.perInvocation = kind === 'private';
    this.name = scope.bind(`${kind}_arrays`, arrayType(element), {
      kind: 'spill',
      layout: { buffer: { type: 'storage' } },
      per: this.perInvocation ? 'invocation' : 'group',
      bytes: this.length * strideOf(element),
    });
    this.start = scope.namer.name(`${kind}_start`);
    scope.declarations.push(`var<private> ${this.start}: u32;`);
  }

  shapeOf(root: FixedRoot): ArrayShape {
    const length = lengthFor(root.bytes, this.element);
    const place = (b: Builder, index: Value): Value => this.position(b, root, b.op('min', index, length - 1));
    return { names: [this.name], element: this.element, writable: true, length, place };
  }

  /** Finds the invocation's part of the buffer. Local memory is cleared by the whole group. */
  enterKernel(b: Builder): void {
    const [id, count, local] = (['workgroup_id', 'num_workgroups', 'local_invocation_index'] as const).map((input) =>
      this.scope.input(input),
    );
    const group = word(b, 'group_in_dispatch', `((${id}.z * ${count}.y + ${id}.y) * ${count}.x + ${id}.x)`);
    const invocation = word(b, 'local_index', local);
    const first = b.op('mul', group, this.length);
    const start = this.perInvocation ? b.op('add', b.op('mul', first, this.groupSize(b)), invocation) : first;
    addStatement(b, { name: `set ${this.start}`, spell: (value) => `${this.start} = ${value}` }, [start]);
    if (this.perInvocation) return;
    for (const root of this.roots) this.clear(b, root, invocation, this.groupSize(b));
    b.add({ op: 'barrier', type: VOID, args: [u32(0)] });
  }

  /** A private array starts as zeros in each call. */
  enterFunction(b: Builder, root: FixedRoot): void {
    if (this.perInvocation) this.clear(b, root, u32(0), u32(1));
  }

  private clear(b: Builder, root: FixedRoot, first: Value, step: Value): void {
    const counter: Variable = { name: 'cleared', type: U32 };
    const zero = `${typeName(this.element.type)}()`;
    const spell = (at: string): string =>
      this.element.atomic ? `atomicStore(&${this.name}[${at}], ${zero})` : `${this.name}[${at}] = ${zero}`;
    b.set(counter, first);
    b.loop(
      'clear',
      (label) => {
        b.breakIf(b.op('ge', b.get(counter), lengthFor(root.bytes, this.element)), label);
        addStatement(b, { name: `clear ${this.name}`, spell }, [this.position(b, root, b.get(counter))]);
        b.set(counter, b.op('add', b.get(counter), step));
      },
      { bounded: true },
    );
  }

  private position(b: Builder, root: FixedRoot, index: Value): Value {
    const own = b.op('add', index, this.firsts.get(root) ?? 0);
    const start = addOperation(b, {
      name: this.start,
      result: U32,
      effect: 'reads',
      varying: true,
      spell: () => this.start,
    });
    return b.op('add', start, this.perInvocation ? b.op('mul', own, this.groupSize(b)) : own);
  }

  private groupSize(b: Builder): Value {
    return word(b, 'group_size', `u32(${this.scope.workgroup.spellings.join(' * ')})`);
  }
}

function word(b: Builder, name: string, text: string): Value {
  return addOperation(b, { name, result: U32, effect: 'none', varying: true, spell: () => text });
}
