/**
 * The loops round a kernel's body. The module's `run` does one *unit*: a work-group or, for a kernel that cannot observe
 * its group, a tile of work-items. Units are short, so an engine that optimises a function between calls gets its chance.
 */

import { Builder } from '../../ir/builder';
import { constant, u32 } from '../../ir/constants';
import type { Body, IdNode, IrFunction, Parameter, Value } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { asNumeric } from '../../ir/types';
import type { Size3 } from '../../variant';
import { exposedVariables } from '../control-flow';
import { isOperation, LANE, parameter, procedure, SHARED_QUOTIENT } from '../machine';
import { hoistInvariants } from '../passes/hoist';

/** The least and greatest value that an id takes in some box of work-items. */
export type IdBounds = (id: IdNode) => readonly [first: Value, last: Value];

/** The first and last x, y and z of a box of work-items, by global id: the parameters of `FastPath.applies`. */
export const BOX_CORNERS: readonly (readonly [first: Parameter, last: Parameter])[] = ['x', 'y', 'z'].map((axis) => [
  parameter(`first_${axis}`),
  parameter(`last_${axis}`),
]);

/** A body that does `step` work-items along each axis at once. */
export interface Sweep {
  readonly body: Body;
  readonly step: Size3;
}

/** It is right wherever `applies` says so. */
export interface FastPath extends Sweep {
  /** Whether neighbouring work-items use pixels that are not neighbours. */
  readonly scattered?: boolean;
  /** Absent where it is right for every box. */
  readonly applies?: IrFunction;
}

export interface Versions {
  /** Right anywhere in the launch. It does one work-item. */
  readonly body: Body;
  /** The same for several work-items, for where the fast path does not apply. Its step divides the fast path's. */
  readonly edges?: Sweep | undefined;
  readonly fast?: FastPath;
}

export const SINGLE: Size3 = [1, 1, 1];
export const AXES = [0, 1, 2] as const;

export function define(name: string, parameters: readonly Parameter[], build: (builder: Builder) => void): IrFunction {
  const builder = new Builder();
  return procedure(name, parameters, hoistInvariants(builder.body(() => build(builder))));
}

/** One pass through a body, with its ids replaced. */
export function instantiate(builder: Builder, body: Body, idValue: (builder: Builder, id: IdNode) => Value): void {
  for (const variable of exposedVariables(body)) builder.set(variable, constant(asNumeric(variable.type), 0));
  builder.block('work-item', (end) => {
    const copier: Rewriter = new Rewriter((node) => {
      if (node.op === 'id') return idValue(copier, node);
      if (isOperation(node, LANE)) return u32(0);
      if (isOperation(node, SHARED_QUOTIENT)) return copier.op('div', node.args[0], node.args[1]);
      if (node.op !== 'return') return undefined;
      copier.break(end);
      return null;
    });
    for (const node of copier.body(() => copier.copy(body))) builder.add(node);
  });
}
