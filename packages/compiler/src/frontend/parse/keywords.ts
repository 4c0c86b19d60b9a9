import type { ImageAccess } from '../../reflection';
import type { AddressSpace } from '../types';

const withUnderscores = <T extends string>(words: readonly T[]): ReadonlyMap<string, T> =>
  new Map(words.flatMap((word) => [word, `__${word}`, `__${word}__`].map((spelling): [string, T] => [spelling, word])));

export const ADDRESS_SPACES: ReadonlyMap<string, AddressSpace> = new Map<string, AddressSpace>([
  ...withUnderscores(['global', 'local', 'constant', 'private']),
  ['__generic', 'generic'],
]);

export const ACCESS_QUALIFIERS: ReadonlyMap<string, ImageAccess> = withUnderscores([
  'read_only',
  'write_only',
  'read_write',
]);

/** The other words that may stand among a declaration's specifiers, each with its plain spelling. */
export const SPECIFIERS: ReadonlyMap<string, string> = new Map<string, string>([
  ...withUnderscores(['const', 'volatile', 'restrict', 'inline', 'kernel', 'signed']),
  ...'typedef extern static auto register struct union enum void bool char short int long unsigned half float double'
    .split(' ')
    .map((word) => [word, word] as const),
  ['_Bool', 'bool'],
  ['_Alignas', '_Alignas'],
  ['_Noreturn', '_Noreturn'],
  ['__typeof', 'typeof'],
  ['__typeof__', 'typeof'],
  ['__attribute', 'attribute'],
  ['__attribute__', 'attribute'],
]);

export const KEYWORDS: ReadonlySet<string> = new Set([
  ...ADDRESS_SPACES.keys(),
  ...ACCESS_QUALIFIERS.keys(),
  ...SPECIFIERS.keys(),
  ...'if else for while do switch case default break continue goto return sizeof vec_step true false'.split(' '),
  ...'_Alignof __alignof __alignof__ _Generic _Static_assert __extension__ __asm __asm__'.split(' '),
]);
