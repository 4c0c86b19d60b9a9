import { OpenClError } from '@texelcl/formats';
import type { DiagnosticCode } from './codes';

/** A range of source text. Lines and columns count from 1, in UTF-16 units; the end is exclusive. */
export interface SourceRange {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface DiagnosticNote extends SourceRange {
  readonly message: string;
  /** The text of the line on which the range starts. */
  readonly sourceLine: string;
}

/** A fault in a program, as plain data. */
export interface Diagnostic extends DiagnosticNote {
  readonly severity: 'error' | 'warning';
  readonly code: DiagnosticCode;
  readonly notes: readonly DiagnosticNote[];
  /** What would work. */
  readonly help?: string;
}

/** A program did not build. The message is the rendered diagnostics. */
export class CompileError extends OpenClError {
  override readonly name = 'CompileError';

  /** `diagnostics` holds the errors and the warnings, in the order found. */
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super('CL_BUILD_PROGRAM_FAILURE', formatDiagnostics(diagnostics));
    this.message = this.detail;
  }
}

/** Renders diagnostics for a terminal or a build log: place, cause, source line and caret, notes and help. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .flatMap((diagnostic) => [
      ...entry(`${diagnostic.severity}[${diagnostic.code}]`, diagnostic),
      ...diagnostic.notes.flatMap((note) => entry('note', note)),
      ...(diagnostic.help ? [`help: ${diagnostic.help}`] : []),
    ])
    .map(printable)
    .join('\n');
}

const EXCERPT_COLUMNS = 160;

function entry(label: string, note: DiagnosticNote): string[] {
  const heading = `${note.file}:${note.line}:${note.column}: ${label}: ${note.message}`;
  if (note.sourceLine === '') return [heading];
  // Of a very long line, show the part round the caret.
  const caret = note.column - 1;
  const from = note.sourceLine.length > EXCERPT_COLUMNS ? Math.max(0, caret - EXCERPT_COLUMNS / 2) : 0;
  const to = from + EXCERPT_COLUMNS;
  const before = (from > 0 ? '...' : '') + note.sourceLine.slice(from, caret);
  const rest = note.sourceLine.slice(caret, to);
  const width = Math.min(rest.length, note.endLine === note.line ? note.endColumn - note.column : rest.length);
  const gutter = String(note.line).padStart(5);
  return [
    heading,
    `${gutter} | ${before}${rest}${to < note.sourceLine.length ? '...' : ''}`,
    `${' '.repeat(gutter.length)} | ${before.replace(/[^\t]/gu, ' ')}${'^'.padEnd(width, '~')}`,
  ];
}

/** Keeps the user's text from acting on a terminal. */
const printable = (line: string): string => line.replace(/(?!\t)\p{Cc}/gu, '\ufffd');
