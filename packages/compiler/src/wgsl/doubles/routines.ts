/** Makes operations of the WGSL functions of this folder. A shader gets each once, and only those that it reaches. */

import type { Builder } from '../../ir/builder';
import { InternalError } from '../../ir/internal-error';
import type { Value } from '../../ir/nodes';
import { instructionsFor } from '../../ir/software-cost';
import { BOOL, F32, I32, type NumericType, numeric, U32 } from '../../ir/types';
import { helperOperation } from '../helpers';
import { callTo, type WgslOperation } from '../operation';
import { ARITHMETIC } from './arithmetic';
import { COMPARISONS } from './comparisons';
import { CONVERSIONS } from './conversions';
import { FORMAT } from './format';
import { WIDE_INTEGERS } from './wide-integers';

/** How the functions take and give a double, or a 64-bit integer. */
export const WORD_PAIR: NumericType = numeric('u32', 2);

const TYPES: Readonly<Record<string, NumericType>> = { bool: BOOL, f32: F32, i32: I32, u32: U32, vec2u: WORD_PAIR };
const NAME = /\bcl_\w+/g;

let declarationsByName: ReadonlyMap<string, string> | undefined;
const operations = new Map<string, WgslOperation>();

/** Calls `cl_f64_add` for the routine `add`. */
export function callRoutine(builder: Builder, routine: string, ...args: Value[]): Value {
  const operation = operations.get(routine) ?? operationFor(routine);
  operations.set(routine, operation);
  return builder.target(operation, args);
}

function operationFor(routine: string): WgslOperation {
  const name = `cl_f64_${routine}`;
  const [signature] = declarationOf(name).split('\n');
  const types = [...signature.matchAll(/(?::|->) (\w+)/g)].map(([, type]) => TYPES[type]);

  const reached = new Set([name]);
  // A set's iterator also visits what is added on the way.
  for (const each of reached) for (const used of namesIn(declarationOf(each))) reached.add(used);
  const declarations = [...reached].map(declarationOf);
  const result = types[types.length - 1];
  const traits = { effect: 'none', spell: callTo(name), instructions: instructionsFor(routine), declarations } as const;
  return { name, parameters: types.slice(0, -1), result, ...traits };
}

function declarationOf(name: string): string {
  declarationsByName ??= new Map(
    [helperOperation('mul_hi', 1).declarations ?? [], WIDE_INTEGERS, FORMAT, ARITHMETIC, COMPARISONS, CONVERSIONS]
      .flat()
      .map((text) => [namesIn(text)[0], text]),
  );
  const declaration = declarationsByName.get(name);
  if (declaration === undefined) throw new InternalError(`software double has no ${name}`);
  return declaration;
}

const namesIn = (text: string): string[] => text.match(NAME) ?? [];
