/** What the front end refuses to go beyond, so that no input exhausts time, memory or the stack. */
export const LIMITS = {
  /** Characters in all sources together, a header counted each time that it is read. */
  sourceCharacters: 32 * 1024 * 1024,
  /** Tokens after preprocessing. */
  tokens: 4_000_000,
  /** Tokens that all macro expansions of a program read and produce. */
  macroTokens: 4_000_000,
  includeDepth: 200,
  /** `#include` directives carried out. */
  includes: 20_000,
  /** Brackets, statements, declarators, types and macro calls inside one another. Chains do not count. */
  nesting: 256,
  /** Functions that call one another in a chain. */
  callDepth: 256,
  /** Functions of one name. */
  overloads: 1024,
  objectBytes: 256 * 1024 * 1024,
} as const;
