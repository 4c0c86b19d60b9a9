import type { TextRange } from '@texelcl/compiler';

interface Wrapping extends TextRange {
  readonly before: string;
  readonly after: string;
}

/** Changes to a text, by offsets into the original. Ranges that are wrapped must nest; of equal ones the later is outside. */
export class TextEdits {
  private readonly wrappings: Wrapping[] = [];
  private readonly replacements = new Map<number, { readonly end: number; readonly text: string }>();

  constructor(private readonly text: string) {}

  wrap({ start, end }: TextRange, before: string, after: string): void {
    this.wrappings.push({ start, end, before, after });
  }

  /** Nothing may be wrapped that starts or ends inside the range. An empty range inserts. */
  replace({ start, end }: TextRange, text: string): void {
    this.replacements.set(start, { end, text });
  }

  apply(): string {
    const opening = new Map<number, string>();
    const closing = new Map<number, string>();
    for (const { start, end, before, after } of this.wrappings.toSorted(
      (a, b) => a.end - a.start - (b.end - b.start),
    )) {
      opening.set(start, before + (opening.get(start) ?? ''));
      closing.set(end, (closing.get(end) ?? '') + after);
    }
    const offsets = [...new Set([0, ...opening.keys(), ...closing.keys(), ...this.replacements.keys()])];
    offsets.sort((a, b) => a - b);
    const pieces = offsets.map((offset, index) => {
      const { end = offset, text = '' } = this.replacements.get(offset) ?? {};
      return (
        (closing.get(offset) ?? '') + (opening.get(offset) ?? '') + text + this.text.slice(end, offsets[index + 1])
      );
    });
    return pieces.join('');
  }
}
