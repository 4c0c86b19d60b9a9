import type { DiagnosticCode } from './codes';
import { CompileError, type Diagnostic, type DiagnosticNote, type SourceRange } from './diagnostic';
import type { Span } from './source-file';

export interface Details {
  readonly notes?: readonly { readonly span: Span; readonly message: string }[];
  readonly help?: string | undefined;
}

/** What `-w` and `-Werror` choose. */
export type WarningPolicy = 'report' | 'ignore' | 'error';

const MAX_ERRORS = 20;
const MAX_WARNINGS = 100;
const MAX_MESSAGE_CHARACTERS = 600;

/** Collects the diagnostics of one build. Ends it, by throwing `CompileError`, when there are too many errors. */
export class Diagnostics {
  readonly list: Diagnostic[] = [];
  errorCount = 0;
  warnings: WarningPolicy = 'report';

  error(code: DiagnosticCode, span: Span, message: string, details?: Details): void {
    if (this.errorCount === MAX_ERRORS) {
      this.fatal('limit-exceeded', span, `there are more than ${MAX_ERRORS} errors; stopping here`);
    }
    this.errorCount++;
    this.add('error', code, span, message, details);
  }

  warning(code: DiagnosticCode, span: Span, message: string, details?: Details): void {
    if (this.warnings === 'error') this.error(code, span, message, details);
    else this.advise(code, span, message, details);
  }

  /** A warning that `-Werror` leaves one: other compilers do not give it, so no program has been kept free of it. */
  advise(code: DiagnosticCode, span: Span, message: string, details?: Details): void {
    if (this.warnings !== 'ignore' && this.list.length - this.errorCount < MAX_WARNINGS) {
      this.add('warning', code, span, message, details);
    }
  }

  /** Reports an error after which others would only be its echoes, and ends the build. */
  errorAndStop(code: DiagnosticCode, span: Span, message: string, details?: Details): void {
    this.fatal(code, span, message, details);
  }

  /** Reports an error after which the compiler cannot go on, and ends the build. */
  fatal(code: DiagnosticCode, span: Span, message: string, details?: Details): never {
    this.add('error', code, span, message, details);
    throw new CompileError(this.list);
  }

  throwIfFailed(): void {
    if (this.errorCount > 0) throw new CompileError(this.list);
  }

  private add(severity: Diagnostic['severity'], code: DiagnosticCode, span: Span, message: string, details?: Details) {
    const notes = (details?.notes ?? []).map((note) => locate(note.span, note.message));
    if (span.macro) notes.unshift(locate(span.macro.spelling, `expanded from macro '${span.macro.name}'`));
    this.list.push({ severity, code, ...locate(span, message), notes, ...(details?.help && { help: details.help }) });
  }
}

/** For reading a source as far as possible, whatever is wrong with it. Only a `fatal` error stops that. */
export class IgnoredDiagnostics extends Diagnostics {
  override error(): void {}
  override errorAndStop(): void {}
}

function rangeOf(span: Span): SourceRange {
  const end = span.file.position(span.end);
  return { ...span.file.position(span.start), endLine: end.line, endColumn: end.column };
}

function locate(span: Span, message: string): DiagnosticNote {
  const shortened =
    message.length > MAX_MESSAGE_CHARACTERS ? `${message.slice(0, MAX_MESSAGE_CHARACTERS)}...` : message;
  return { message: shortened, ...rangeOf(span), sourceLine: span.file.lineAt(span.start) };
}
