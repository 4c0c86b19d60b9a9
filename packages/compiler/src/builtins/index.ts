/** The OpenCL C built-in library, as OpenCL C over the IR's intrinsics. */

import { addressSpaceBuiltins } from './address-space';
import { atomicBuiltins } from './atomic';
import { commonBuiltins } from './common';
import { convertBuiltins } from './convert';
import { geometricBuiltins } from './geometric';
import { halfBitsBuiltins } from './half-bits';
import { imageBuiltins } from './image';
import { integerBuiltins } from './integer';
import { mathBuiltins, TRIGONOMETRIC_DATA } from './math';
import type { BuiltinOverload, BuiltinTable, DataTable } from './overload';
import { relationalBuiltins } from './relational';
import { shuffleBuiltins } from './shuffle';
import { vectorDataBuiltins } from './vector-data';
import { WORK_GROUP_DATA, workGroupBuiltins } from './work-group';
import { workItemBuiltins } from './work-item';

export type { BuiltinOverload } from './overload';
export { collectiveScratch } from './work-group';

const FAMILIES: readonly (() => BuiltinTable)[] = [
  imageBuiltins,
  workItemBuiltins,
  workGroupBuiltins,
  addressSpaceBuiltins,
  atomicBuiltins,
  integerBuiltins,
  commonBuiltins,
  geometricBuiltins,
  relationalBuiltins,
  shuffleBuiltins,
  halfBitsBuiltins,
  convertBuiltins,
  vectorDataBuiltins,
  mathBuiltins,
];

const DATA: readonly DataTable[] = [TRIGONOMETRIC_DATA, WORK_GROUP_DATA];

let tables: readonly BuiltinTable[] | undefined;
const instantiated = new Map<string, readonly BuiltinOverload[]>();

function allTables(): readonly BuiltinTable[] {
  tables ??= FAMILIES.map((family) => family());
  return tables;
}

/** The overloads of a function; the same objects at every call. */
export function lookupBuiltin(name: string): readonly BuiltinOverload[] | undefined {
  const known = instantiated.get(name);
  if (known) return known;
  const overloads = allTables().flatMap((table) => (Object.hasOwn(table, name) ? table[name]() : []));
  if (overloads.length === 0) return undefined;
  instantiated.set(name, overloads);
  return overloads;
}

/** The name of every function, with the library's own helpers, which start with `__`. */
export function builtinNames(): string[] {
  return [...new Set(allTables().flatMap((table) => Object.keys(table)))];
}

/** The declaration of one of the library's arrays. */
export function lookupLibraryData(name: string): string | undefined {
  return DATA.find((data) => Object.hasOwn(data, name))?.[name]?.();
}
