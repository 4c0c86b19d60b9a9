/** A place in the text that the user wrote. Lines and columns count from 1; a column is one UTF-16 unit. */
interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** A range of `SourceFile.text`. Every token is one. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  /** For text that a macro produced: the range is the macro's use, and this is the token in its definition. */
  readonly macro?: MacroOrigin | undefined;
}

export interface MacroOrigin {
  readonly name: string;
  readonly spelling: Span;
}

/** The effect of a `#line` directive on the physical lines from `fromLine` on. */
interface Renumbering {
  readonly fromLine: number;
  readonly lineDelta: number;
  readonly name: string;
}

const SPLICE_OR_TRIGRAPH = /(?:\\|\?\?\/)[ \t]*(?:\r\n?|\n)|\?\?[=(/)'<!>-]/g;
const TRIGRAPHS = "=(/)'<!>-";
const TRIGRAPH_VALUES = '#[\\]^{|}~';

/** One source text, with the mapping from what the lexer reads back to what the user sees. */
export class SourceFile {
  /** The text after translation phases 1 and 2: no byte order mark, trigraphs or line splices. */
  readonly text: string;
  private readonly original: string;
  /** From offset `cutOffsets[i]` of `text` on, `original` is `cutTotals[i]` characters ahead. */
  private readonly cutOffsets: number[] = [];
  private readonly cutTotals: number[] = [];
  private readonly renumberings: Renumbering[] = [];
  private lineStartsCache: number[] | undefined;

  constructor(
    readonly name: string,
    content: string,
  ) {
    this.original = content.charCodeAt(0) === 0xfeff ? content.slice(1) : content;
    let total = 0;
    this.text = this.original.replace(SPLICE_OR_TRIGRAPH, (match: string, offset: number) => {
      const replacement = TRIGRAPH_VALUES[TRIGRAPHS.indexOf(match.charAt(match.length - 1))] ?? '';
      this.cutOffsets.push(offset - total + replacement.length);
      total += match.length - replacement.length;
      this.cutTotals.push(total);
      return replacement;
    });
  }

  /** Where an offset of `text` lies, after any `#line`. */
  position(offset: number): Position {
    const original = this.originalOffset(offset);
    const index = this.lineIndex(original);
    const renumbering = this.renumberings[lastAtMost(this.renumberings, index + 1, (entry) => entry.fromLine)];
    return {
      file: renumbering?.name ?? this.name,
      line: index + 1 + (renumbering?.lineDelta ?? 0),
      column: original - (this.lineStarts[index] ?? 0) + 1,
    };
  }

  /** The physical line that holds an offset of `text`, without its ending. */
  lineAt(offset: number): string {
    const index = this.lineIndex(this.originalOffset(offset));
    return this.original.slice(this.lineStarts[index], this.lineStarts[index + 1]).replace(/\r?\n$|\r$/, '');
  }

  /** Makes the line after the one that holds `offset` line `line` of `name`. Calls come in source order. */
  renumber(offset: number, line: number, name: string): void {
    const fromLine = this.lineIndex(this.originalOffset(offset)) + 2;
    this.renumberings.push({ fromLine, lineDelta: line - fromLine, name });
  }

  private originalOffset(offset: number): number {
    return offset + (this.cutTotals[lastAtMost(this.cutOffsets, offset, Number)] ?? 0);
  }

  private lineIndex(originalOffset: number): number {
    return lastAtMost(this.lineStarts, originalOffset, Number);
  }

  private get lineStarts(): number[] {
    if (!this.lineStartsCache) {
      this.lineStartsCache = [0];
      const ending = /\r\n?|\n/g;
      while (ending.test(this.original)) this.lineStartsCache.push(ending.lastIndex);
    }
    return this.lineStartsCache;
  }
}

/** The index of the last item whose key is at most `bound`, or -1. The keys ascend. */
function lastAtMost<T>(items: readonly T[], bound: number, key: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (key(items[middle] as T) <= bound) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
