/** Whether a call of `printf` has the arguments that its format asks for. */

import type { Type } from '../../ir/types';
import { type Conversion, isConversion, type Piece, parseFormat, takesFloat } from './format';

export interface PrintfProblem {
  readonly message: string;
  /** Counting from the first after the format. */
  readonly argument?: number;
  readonly severity: 'error' | 'warning';
}

const AMOUNT: Conversion = { text: '*', flags: '', lanes: 1, letter: 'd' };

/** What each argument is for, in order. */
export function argumentUses(pieces: readonly Piece[]): Conversion[] {
  return pieces
    .filter(isConversion)
    .flatMap((piece) => [...[piece.width, piece.precision].filter((part) => part === '*').map(() => AMOUNT), piece]);
}

/** The first problem. As in Clang, a format that does not fit is a warning: the call prints what it was given. */
export function printfProblem(format: string, types: readonly (Type | 'string')[]): PrintfProblem | undefined {
  const opaque = types.findIndex((type) => type !== 'string' && type.kind !== 'numeric' && type.kind !== 'pointer');
  if (opaque >= 0) {
    return {
      message: 'printf can print only numbers, vectors, pointers and strings',
      argument: opaque,
      severity: 'error',
    };
  }
  const warning = (message: string, argument?: number): PrintfProblem => ({ message, argument, severity: 'warning' });
  const pieces = parseFormat(format);
  for (const piece of pieces) {
    if (typeof piece === 'object' && 'invalid' in piece) {
      return warning(`'${piece.invalid}' does not start a conversion; write '%%' for a percent sign`);
    }
  }
  const uses = argumentUses(pieces);
  for (const [index, use] of uses.entries()) {
    if (index >= types.length) return warning(`'${use.text}' has no argument`);
    const wanted = mismatch(use, types[index]);
    if (wanted) return warning(`'${use.text}' takes ${wanted}`, index);
  }
  return types.length > uses.length ? warning('the format does not use this argument', uses.length) : undefined;
}

/** What the conversion takes, if the type is not that. */
function mismatch(use: Conversion, type: Type | 'string'): string | undefined {
  const number = type !== 'string' && type.kind === 'numeric' ? type : undefined;
  if (use.letter === 's' || use.letter === 'p') return number && (use.letter === 's' ? 'a string' : 'a pointer');
  if (number?.lanes === use.lanes && (number.family === 'float') === takesFloat(use)) return undefined;
  if (use.lanes > 1) return `a vector of ${use.lanes} ${takesFloat(use) ? 'floats' : 'integers'}`;
  return `one ${takesFloat(use) ? 'float' : 'integer'}`;
}
