/** Decides where each value and variable of a function appears in its text. */

import { declaredEffect } from '../../ir/effects';
import type { Body, Node, Value, Variable } from '../../ir/nodes';
import { childBodies } from '../../ir/walk';
import { operationOf } from '../operation';

export type Form =
  /** Written out where it is used. */
  | 'inline'
  | 'let'
  /** Done for its effect alone. */
  | 'statement'
  | 'unused';

export interface Placement {
  formOf(node: Node): Form;
  /** The `set` that can declare a variable, because it comes before all other uses and they are in its scope. */
  declares(node: Node): boolean;
  /** Whether a variable is last mentioned no later than the end of this loop. */
  endsWithin(variable: Variable, loop: Node): boolean;
  /** The variables that no `set` declares. */
  readonly hoisted: readonly Variable[];
}

/** Positions count nodes in program order. */
interface Scope {
  end: number;
  readonly parent?: Scope;
  readonly repeats: boolean;
}

interface Site {
  readonly node: Node;
  readonly position: number;
  readonly scope: Scope;
  /** The position of the last node nested in it. */
  end: number;
  /** How many writes to memory come before it. */
  readonly writes: number;
  readonly users: Site[];
  form: Form;
  /** Roughly how long its text is. */
  size: number;
  /** The position of the last statement in which its text appears. */
  lastShown: number;
}

const MAX_INLINE_SIZE = 9;

export function place(body: Body): Placement {
  const sites = new Map<Value, Site>();
  const order: Site[] = [];
  let writes = 0;
  const number = (list: Body, parent: Scope | undefined, repeats: boolean): void => {
    const scope: Scope = { end: 0, parent, repeats };
    for (const node of list) {
      const position = order.length;
      const site: Site = {
        node,
        position,
        scope,
        end: 0,
        writes,
        users: [],
        form: 'let',
        size: 1,
        lastShown: position,
      };
      sites.set(node, site);
      order.push(site);
      if (declaredEffect(node) === 'writes') writes++;
      for (const child of childBodies(node)) number(child, scope, node.op === 'loop');
      site.end = order.length - 1;
    }
    scope.end = order.length - 1;
  };
  number(body, undefined, false);

  const backwards = order.toReversed();
  for (const site of backwards) {
    const acts = site.node.type.kind === 'void' || declaredEffect(site.node) === 'writes';
    if (site.users.length === 0) site.form = acts ? 'statement' : 'unused';
    if (site.form !== 'unused') for (const arg of site.node.args) sites.get(arg)?.users.push(site);
  }

  const mentions = new Map<Variable, Site[]>();
  const sets = new Map<Variable, number[]>();
  for (const site of order) {
    const { node } = site;
    if (site.form === 'unused') continue;
    if (node.op === 'get' || node.op === 'set') append(mentions, node.variable, site);
    if (node.op === 'set') append(sets, node.variable, site.position);
    if (site.form === 'let') site.form = chooseForm(site, sites);
  }

  // Text moves to where its user's text is, so only now is it known what a value would be moved past.
  for (const site of backwards) {
    if (site.form !== 'inline') continue;
    const shown = site.users.reduce((last, user) => Math.max(last, lastRun(user, site.scope)), 0);
    const { node } = site;
    const overtaken =
      node.op === 'get'
        ? nextAfter(sets.get(node.variable) ?? [], site.position) < shown
        : isLoad(node) && order[shown]?.writes !== site.writes;
    if (overtaken) site.form = 'let';
    else site.lastShown = shown;
  }

  const declaring = new Set<Node>();
  const hoisted: Variable[] = [];
  const lastMention = new Map<Variable, number>();
  for (const [variable, all] of mentions) {
    const last = all.reduce((most, site) => Math.max(most, Math.floor(site.lastShown)), 0);
    lastMention.set(variable, last);
    const [first] = all;
    if (first.node.op === 'set' && last <= first.scope.end) declaring.add(first.node);
    else hoisted.push(variable);
  }
  return {
    formOf: (node) => sites.get(node)?.form ?? 'unused',
    declares: (node) => declaring.has(node),
    endsWithin: (variable, loop) => (lastMention.get(variable) ?? 0) <= (sites.get(loop)?.end ?? 0),
    hoisted,
  };
}

/** Even a load from read-only memory stays ahead of stores, since a driver may not dare to move it back. */
const isLoad = (node: Node): boolean => operationOf(node)?.loads === true || declaredEffect(node) === 'reads';

function chooseForm(site: Site, sites: ReadonlyMap<Value, Site>): Form {
  const { node, users, scope } = site;
  if (operationOf(node)?.named || declaredEffect(node) === 'writes') return 'let';
  if (node.op === 'get') return 'inline';
  const operands = node.args.flatMap((arg) => sites.get(arg) ?? []).filter(({ form }) => form === 'inline');
  const isName = (operand: Site): boolean => operand.node.op === 'get';
  if (node.op === 'swizzle' && operands.every(isName)) return 'inline';
  if (users.length > 1 || users[0].scope !== scope) return 'let';
  // Its user may be one of those swizzles, which are repeated.
  if (users[0].node.op === 'swizzle' && (users[0].users.length > 1 || users[0].users[0].scope !== scope)) return 'let';
  site.size = operands.reduce((sum, operand) => sum + (isName(operand) ? 0 : operand.size), 1);
  return site.size <= MAX_INLINE_SIZE || users[0].node.type.kind === 'void' ? 'inline' : 'let';
}

/** When a user runs for the last time, seen from an enclosing scope: in a loop, just after all of that loop. */
function lastRun(user: Site, from: Scope): number {
  let position = user.lastShown;
  for (let scope: Scope | undefined = user.scope; scope && scope !== from; scope = scope.parent) {
    if (scope.repeats) position = Math.max(position, scope.end + 0.5);
  }
  return position;
}

function nextAfter(sorted: readonly number[], position: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > position) high = middle;
    else low = middle + 1;
  }
  return sorted[low] ?? Number.POSITIVE_INFINITY;
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
