/**
 * The functions through which an instrumented kernel does what it records.
 *
 *     sqrt(x)   ->   texelcl_wrapper_3(texelcl_log, SITE, x), which calls sqrt, and records x and the result
 */
import { wordsOf } from './value-types';

/** One value of a record. */
export interface Field {
  readonly type: string;
  /** An expression of the wrapper's parameters and its `result`. */
  readonly value: string;
}

export interface Wrapper {
  /** The types of `a0`, `a1` and so on, which follow the log and the site. */
  readonly parameters: readonly string[];
  readonly result: string;
  readonly expression: string;
  readonly fields: readonly Field[];
  /** A statement that tells a search what was written. */
  readonly tellSearch?: string;
}

export const LOG = 'texelcl_log';

export const addressOf = (pointer: string): string => `(ulong)(size_t)(${pointer})`;

export class Wrappers {
  /** By their text, with `NAME` for the name. */
  private readonly names = new Map<string, string>();

  nameOf(wrapper: Wrapper): string {
    const text = definitionOf(wrapper);
    const name = this.names.get(text) ?? `texelcl_wrapper_${this.names.size}`;
    this.names.set(text, name);
    return name;
  }

  get definitions(): string[] {
    return [...this.names].map(([text, name]) => text.replace('NAME', name));
  }
}

function definitionOf({ parameters, result, expression, fields, tellSearch = '' }: Wrapper): string {
  const declared = [`global uint *${LOG}`, 'uint site', ...parameters.map((type, index) => `${type} a${index}`)];
  const words = fields.flatMap(({ type }, index) => wordsOf(type, `field${index}`));
  return `${result} NAME(${declared.join(', ')}) {
  ${result === 'void' ? '' : `${result} result = `}${expression};
  uint at = texelcl_open(${LOG}, site, ${words.length});
  if (at != 0) {
    ${fields.map(({ type, value }, index) => `${type} field${index} = ${value};`).join(' ')}
    ${words.map((word, index) => `${LOG}[at + ${index}] = ${word};`).join(' ')}
  }
  ${tellSearch}
  ${result === 'void' ? '' : 'return result;'}
}
`;
}
