/** Overload resolution, by the rules that clang takes from C++. */
import type { Expression, FunctionSymbol } from '../tree';
import { BOOL, hasScalar, INT, isInteger, isScalar, numberType, SIZE, sameType, type Type } from '../types';
import { promoted, spaceFits } from './conversions';
import { isNullPointer } from './static-values';

/** How well an argument fits a parameter; lower is better. */
const FIT = { exact: 0, qualified: 1, promotion: 2, conversion: 3, splat: 4, dubious: 5 } as const;

function fit(argument: Expression, to: Type, builtin: boolean): number | undefined {
  const from = argument.type;
  if (from.kind === 'number' && to.kind === 'number') {
    if (from.ir === to.ir) return FIT.exact;
    if (from.ir.lanes > 1) return undefined;
    if (to.ir.lanes > 1) return FIT.splat;
    const widens = from.ir.family === 'float' && to.ir.family === 'float' && to.ir.bits === from.ir.bits * 2;
    return widens || promoted(from).ir === to.ir || (from.enumerators && to.ir === INT.ir)
      ? FIT.promotion
      : FIT.conversion;
  }
  if (sameType(from, to)) return FIT.exact;
  if (to.kind === 'sampler') return isInteger(from) ? FIT.conversion : undefined;
  if (to.kind === 'pointer' && isNullPointer(argument)) return FIT.conversion;
  if (from.kind !== 'pointer') return undefined;
  if (to.kind !== 'pointer') return to === BOOL ? FIT.dubious : undefined;
  if (!spaceFits(from.target.space, to, builtin)) return undefined;
  if (from.target.isConst && !to.target.isConst) return builtin ? undefined : FIT.dubious;
  if (sameType(from.target.type, to.target.type)) return FIT.qualified;
  return to.target.type.kind === 'void' ? FIT.conversion : FIT.dubious;
}

/** Most calls need no conversion, and so no comparison of candidates. */
export function matchesExactly({ parameters }: FunctionSymbol, args: readonly Expression[]): boolean {
  if (parameters.length !== args.length) return false;
  for (let index = 0; index < args.length; index++) {
    if (!sameType(args[index].type, parameters[index].type)) return false;
  }
  return true;
}

/** A candidate that needs a dubious pointer conversion loses to any that does not. */
function beats(a: readonly number[], b: readonly number[]): boolean {
  if (a.includes(FIT.dubious) !== b.includes(FIT.dubious)) return b.includes(FIT.dubious);
  return a.every((each, index) => each <= b[index]) && a.some((each, index) => each < b[index]);
}

/** The overloads that no other beats: one if the call is good, none if nothing fits, several if it is ambiguous. */
export function bestOverloads(candidates: readonly FunctionSymbol[], args: readonly Expression[]): FunctionSymbol[] {
  let best: { symbol: FunctionSymbol; fits: number[] }[] = [];
  for (const symbol of candidates) {
    if (symbol.parameters.length !== args.length) continue;
    const fits: number[] = [];
    while (fits.length < args.length) {
      const next = fit(args[fits.length], symbol.parameters[fits.length].type, !symbol.at);
      if (next === undefined) break;
      fits.push(next);
    }
    if (fits.length < args.length || best.some((other) => beats(other.fits, fits))) continue;
    best = [...best.filter((other) => !beats(fits, other.fits)), { symbol, fits }];
  }
  // The program's own function comes before a built-in one that is no better.
  const own = best.filter(({ symbol }) => symbol.at);
  const chosen = (own.length > 0 ? own : best).map(({ symbol }) => symbol);
  if (chosen.length < 2 || !args.some(({ type }) => type === SIZE)) return chosen;
  // Code written for 64-bit devices mixes size_t with ulong.
  const wide = chosen.filter(({ parameters }) =>
    parameters.every(({ type }) => isScalar(type) && hasScalar(type, 'u64')),
  );
  return wide.length === 1 && args.some(({ type }) => sameType(type, numberType('u64'))) ? wide : chosen;
}
