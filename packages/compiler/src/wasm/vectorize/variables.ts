/** How each variable is stored for several work-items, and whether setting it must spare those that are inactive. */

import { constant } from '../../ir/constants';
import type { Body, LoopNode, Node, Value, Variable } from '../../ir/nodes';
import type { NumericType } from '../../ir/types';
import { childBodies } from '../../ir/walk';
import { exposedVariables } from '../control-flow';
import { across, inColumns, inRows, linear, type Spread, type SpreadBuilder } from './spread';

/** A stride, where the value is linear. */
export type Storage = number | 'rows' | 'columns';

export function storageOf(builder: SpreadBuilder, spread: Spread): Storage {
  if (spread.form === 'linear') return spread.stride;
  return spread.type.lanes > 2 && (spread.form === 'rows' || !builder.needsTransposing(spread, 'rows'))
    ? 'rows'
    : 'columns';
}

export function storedTypes(builder: SpreadBuilder, type: NumericType, storage: Storage): NumericType[] {
  if (typeof storage === 'number') return [type];
  return storage === 'rows'
    ? builder.items.map(() => type)
    : new Array<NumericType>(type.lanes).fill(builder.acrossType(type.scalar));
}

export function pack(builder: SpreadBuilder, spread: Spread, storage: Storage): readonly Value[] {
  if (typeof storage === 'number') return [spread.form === 'linear' ? spread.base : constant(spread.type, 0)];
  return storage === 'rows' ? builder.rows(spread) : builder.columns(spread).map((column) => builder.vector(column));
}

export function unpack(values: readonly Value[], storage: Storage): Spread {
  if (typeof storage === 'number') return linear(values[0], storage);
  return storage === 'rows' ? inRows(values) : inColumns(values.map(across));
}

/** Where variables are read, by position in program order. */
export class VariableScopes {
  private readonly extents = new Map<Body, { first: number; last: number; loop: LoopNode | undefined }>();
  private readonly reads = new Map<Variable, { first: number; last: number }>();
  private readonly carried = new Map<LoopNode, ReadonlySet<Variable>>();
  private position = 0;

  constructor(body: Body) {
    this.scan(body, undefined, undefined);
  }

  /** Whether a work-item that sits out the rest of `list` can never see what is set there in its absence. */
  isConfined(variable: Variable, list: Body): boolean {
    const [extent, reads] = [this.extents.get(list), this.reads.get(variable)];
    if (!reads) return true;
    if (!extent || reads.first < extent.first || reads.last > extent.last) return false;
    if (!extent.loop) return true;
    const carried = this.carried.get(extent.loop) ?? exposedVariables(extent.loop.body);
    this.carried.set(extent.loop, carried);
    return !carried.has(variable);
  }

  /** `loop` is the innermost one that runs the list's `owner` again. */
  private scan(list: Body, owner: Node | undefined, loop: LoopNode | undefined): void {
    const first = this.position;
    for (const node of list) {
      const at = this.position++;
      if (node.op === 'get')
        this.reads.set(node.variable, { first: this.reads.get(node.variable)?.first ?? at, last: at });
      for (const child of childBodies(node)) this.scan(child, node, owner?.op === 'loop' ? owner : loop);
    }
    this.extents.set(list, { first, last: this.position - 1, loop });
  }
}
