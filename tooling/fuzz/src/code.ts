/** Source text that remembers which of its parts can be made simpler without making the program undefined. */

export type Code = string | number | readonly Code[] | Reducible;

export interface Reducible {
  content: Code;
  readonly simpler: string;
}

export function code(strings: TemplateStringsArray, ...parts: Code[]): Code {
  return strings.flatMap((text, index) => [text, parts[index] ?? '']);
}

export const reducible = (content: Code, simpler = ''): Reducible => ({ content, simpler });

export const joined = (parts: readonly Code[], separator: string): Code =>
  parts.map((part, index) => (index > 0 ? [separator, part] : part));

export function render(source: Code): string {
  if (typeof source !== 'object') return String(source);
  return 'content' in source ? render(source.content) : source.map(render).join('');
}

/** The outermost reducible parts. */
export function reducibleParts(source: Code): Reducible[] {
  if (typeof source !== 'object') return [];
  return 'content' in source ? [source] : source.flatMap(reducibleParts);
}
