/**
 * Keeps a comparison true to a NaN. A driver makes a minimum of a choice between the two values that were compared, which
 * drops a NaN that the choice would keep. It also takes any number to be at least itself.
 *
 *     a < b ? a : b              a < opaque(b) ? a : b
 *     x > 1.0f ? 1.0f : x        x > opaque(1.0f) ? 1.0f : x
 *     x >= x                     x >= opaque(x)
 *     a < b ? i : j stays as it is
 *
 * Requires: 32-bit types only.
 */

import type { Body, Node, Value } from '../../ir/nodes';
import { isFloat } from '../../ir/types';
import { childBodies, visit } from '../../ir/walk';
import type { ShaderContext } from '../context';
import { FloatBounds } from './bounds';
import { applyHiding, emptyHiding } from './opaque';
import { storedValue, TermFinder } from './terms';

const ORDERINGS = new Set(['lt', 'le', 'gt', 'ge']);

export function protectChoices(body: Body, context: ShaderContext): Body {
  const finder = new TermFinder(body);
  const bounds = new FloatBounds(context);
  const hiding = emptyHiding();
  const looksEqual = (x: Value, y: Value): boolean => isFloat(y.type) && finder.nameOf(x, 0) === finder.nameOf(y, 0);
  const protect = (comparison: Node): void => {
    const mayMeetNan = comparison.args.some((arg) => bounds.of(arg).nan);
    if (mayMeetNan) hiding.operands.set(comparison, comparison.args[0].op === 'const' ? 0 : 1);
  };

  visit(body, (node) => {
    if (isOrdering(node) && looksEqual(node.args[0], node.args[1])) protect(node);
    if (node.op !== 'select' && node.op !== 'if') return;
    const comparison = withoutNot(node.args[0]);
    if (!isOrdering(comparison)) return;
    const chosen = node.op === 'select' ? node.args.slice(1) : valuesStoredBy(node);
    const isChosen = comparison.args.map((operand) => chosen.some((value) => looksEqual(operand, value)));
    // An `if` names only the value that it stores. The other is in the variable already.
    if (node.op === 'if' ? isChosen.includes(true) : !isChosen.includes(false)) protect(comparison);
  });
  return applyHiding(body, hiding);
}

const isOrdering = (value: Value): value is Node & { op: 'lt' | 'le' | 'gt' | 'ge' } =>
  'args' in value && ORDERINGS.has(value.op) && isFloat(value.args[0].type);

const withoutNot = (value: Value): Value => (value.op === 'not' ? value.args[0] : value);

const valuesStoredBy = (branch: Node): Value[] =>
  childBodies(branch)
    .flat()
    .flatMap((node) => storedValue(node) ?? []);
