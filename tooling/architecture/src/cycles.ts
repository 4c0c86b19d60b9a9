import { posix } from 'node:path';
import ts from 'typescript';

/**
 * An image knows its context, and a context makes images: the released API has the two types refer to each other. So
 * the runtime may name this one type from below.
 */
const CONTEXT_TYPE = "import type { Context } from './context';";

/** For each file, the files that it imports by a relative path: values or types, at once or lazily. */
export function importGraph(sources: ReadonlyMap<string, string>): Map<string, string[]> {
  const resolve = (from: string, specifier: string): string[] => {
    const stem = posix.join(posix.dirname(from), specifier);
    return [`${stem}.ts`, `${stem}.tsx`, `${stem}/index.ts`].filter((path) => sources.has(path)).slice(0, 1);
  };
  return new Map(
    [...sources].map(([path, text]) => [
      path,
      ts
        .preProcessFile(path.startsWith('packages/runtime/') ? text.replace(CONTEXT_TYPE, '') : text)
        .importedFiles.flatMap(({ fileName }) => (fileName.startsWith('.') ? resolve(path, fileName) : [])),
    ]),
  );
}

/** Each way round that a depth-first search finds, as `a.ts > b.ts > a.ts`. There is none only if there is no cycle. */
export function cyclesIn(graph: ReadonlyMap<string, readonly string[]>): string[] {
  const cycles: string[] = [];
  const finished = new Set<string>();
  const visit = (file: string, trail: readonly string[]): void => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    else if (!finished.has(file)) {
      for (const imported of new Set(graph.get(file))) visit(imported, [...trail, file]);
      finished.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}
