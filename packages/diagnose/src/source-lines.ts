import type { SourcePlace } from '@texelcl/compiler';
import type { Launch } from './launch';

/** The text of the lines of a launch's program. */
export class SourceLines {
  private readonly texts: ReadonlyMap<string, string>;
  private readonly lines = new Map<string, string[]>();

  constructor({ program: { sources, headers } }: Launch) {
    this.texts = new Map([...Object.entries(headers), ...sources.map(({ name, text }) => [name, text] as const)]);
  }

  at({ file, line }: SourcePlace): string {
    const lines = this.lines.get(file) ?? this.texts.get(file)?.split(/\r\n?|\n/) ?? [];
    this.lines.set(file, lines);
    return lines[line - 1]?.trim() ?? '';
  }
}
