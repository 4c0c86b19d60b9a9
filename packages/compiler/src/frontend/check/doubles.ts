/**
 * Tells which code has to do with `double`, on a device that does not report it. Only there is `1.0` a double, so that
 * `double spare(double d) { return d * 0.1; }` is exact, and a float kernel beside it is as it would be without it.
 */
import type { Token } from '../preprocess/token';
import { hasScalar, type Type } from '../types';
import type { Checker } from './checker';

const DOUBLE_WORD = /^(?:convert_|as_|atomic_)?double(?:\d+)?(?:_sat)?(?:_rt[enpz])?$/;

/** `double`, `double4`, `convert_double2_rtz` and their like. */
export const spellsDouble = ({ text }: Token): boolean => text.length >= 6 && DOUBLE_WORD.test(text);

/** Whether an object of one of these types holds a double, or leads to one through pointers. */
export function leadsToDouble(types: Iterable<Type>): boolean {
  const reached = new Set(types);
  for (const type of reached) {
    if (hasScalar(type, 'f64')) return true;
    if (type.kind === 'pointer') reached.add(type.target.type);
    else if (type.kind === 'array') reached.add(type.element);
    else if (type.kind === 'record') for (const field of type.fields ?? []) reached.add(field.type);
  }
  return false;
}

/** Whether code spells `double`, or names a type, a variable or a function in scope that leads to one. */
export function namesDouble(checker: Checker, tokens: readonly Token[]): boolean {
  const names = new Set(tokens.filter(({ kind }) => kind === 'identifier').map(({ text }) => text));
  return tokens.some(spellsDouble) || leadsToDouble([...names].flatMap((name) => typesBehind(checker, name)));
}

function typesBehind(checker: Checker, name: string): Type[] {
  const entity = checker.names.find(name);
  const tag = checker.tags.find(name);
  const types: Type[] = tag ? [tag.type] : [];
  if (entity?.kind === 'typedef' || entity?.kind === 'variable') types.push(entity.declared.type);
  if (entity?.kind === 'functions') {
    for (const { result, parameters } of entity.overloads) types.push(result, ...parameters.map(({ type }) => type));
  }
  return types;
}
