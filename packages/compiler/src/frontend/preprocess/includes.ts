import { SourceFile } from '../../diagnostics/source-file';

interface IncludeOptions {
  /** Header texts by the name that `#include` gives. Looked at before `include`. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Returns the text of a file, or nothing if there is none. Asked once for each path that is tried. */
  readonly include?: ((path: string) => string | undefined) | undefined;
}

/** Finds the files that `#include` names, and reads each once. */
export class IncludeResolver {
  private readonly headers: Map<string, string>;
  private readonly texts = new Map<string, string | undefined>();
  private readonly files = new Map<string, SourceFile>();

  constructor(
    private readonly options: IncludeOptions,
    private readonly directories: readonly string[],
  ) {
    this.headers = new Map(Object.entries(options.headers ?? {}).map(([name, text]) => [normalize(name), text]));
  }

  /** The paths to try, in order: beside the including file for a quoted name, in each `-I` directory, and as it is. */
  candidates(name: string, quoted: boolean, from: SourceFile): string[] {
    if (/^([\\/]|[A-Za-z]:)/.test(name)) return [normalize(name)];
    const directories = [...(quoted ? [`${from.name}/..`] : []), ...this.directories, '.'];
    return [...new Set(directories.map((directory) => normalize(`${directory}/${name}`)))];
  }

  find(paths: readonly string[]): SourceFile | undefined {
    const path = paths.find((each) => this.headers.has(each)) ?? paths.find((each) => this.read(each) !== undefined);
    if (path === undefined) return undefined;
    const text = this.headers.get(path) ?? this.read(path) ?? '';
    // `#line` leaves its mark on a file, so one that may hold the directive is not shared between inclusions.
    const file = this.files.get(path) ?? new SourceFile(path, text);
    if (!this.files.has(path) && !/#\s*(line|\d)/.test(text)) this.files.set(path, file);
    return file;
  }

  private read(path: string): string | undefined {
    if (!this.texts.has(path)) this.texts.set(path, this.options.include?.(path));
    return this.texts.get(path);
  }
}

function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return (/^[\\/]{0,2}/.exec(path)?.[0].replaceAll('\\', '/') ?? '') + parts.join('/');
}
