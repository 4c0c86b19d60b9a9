import { evaluate, parse, type ValueNode } from '@humanwhocodes/momoa';
import { JobError } from './errors';
import type { AnyOptions, Job } from './job';
import { JOB_VERSION, jobSchema } from './schema';
import { mapPrograms, withOptionsAsText } from './step-tree';
import { type Fault, findFaults, pathText } from './validate';

/** Reads a job file: JSON, in which comments and trailing commas are allowed. Throws `JobError`, with line and column. */
export function parseJob(text: string, fileName: string): Job {
  const root = parseTree(text, fileName);
  if (root.type !== 'Object') throw new JobError(`${fileName}:1:1: a job is a JSON object, with 'version' and 'steps'`);
  const value = evaluate(root) as { version?: unknown };
  const newer = typeof value.version === 'number' && value.version > JOB_VERSION;
  const faults = newer
    ? [{ path: ['version'], message: `this release reads version ${JOB_VERSION}, not ${value.version}` }]
    : [...repeatedKeys(root, []), ...findFaults(jobSchema, value)];
  if (faults.length === 0) return mapPrograms(value as Job<AnyOptions>, withOptionsAsText);
  const lines = faults.map(({ path, message }) => {
    const { line, column } = nodeAt(root, path).loc.start;
    return `${fileName}:${line}:${column}: ${path.length ? `${pathText(path)}: ` : ''}${message}`;
  });
  throw new JobError(lines.join('\n'));
}

/** Reads JSON as leniently as a job file. */
export function parseJson(text: string, name: string): unknown {
  return evaluate(parseTree(text, name));
}

function parseTree(text: string, name: string): ValueNode {
  if (text.trim() === '') throw new JobError(`${name}: the file is empty`);
  try {
    return parse(text.replace(/^\uFEFF/, ''), { mode: 'jsonc', allowTrailingCommas: true }).body;
  } catch (cause) {
    const { line, column, message } = cause as Error & { line?: number; column?: number };
    const place = line ? `${name}:${line}:${column}` : name;
    throw new JobError(`${place}: not valid JSON: ${message.replace(/\.? \(\d+:\d+\)$/, '')}`, { cause });
  }
}

function children(node: ValueNode): [key: string | number, ValueNode][] {
  if (node.type === 'Array') return node.elements.map(({ value }, index) => [index, value]);
  return node.type === 'Object' ? node.members.map(({ name, value }) => [String(evaluate(name)), value]) : [];
}

/** The value at the path, or the nearest that holds it. */
function nodeAt(node: ValueNode, [first, ...rest]: Fault['path']): ValueNode {
  const child = children(node).findLast(([key]) => key === first);
  return child ? nodeAt(child[1], rest) : node;
}

/** JSON lets the last of two equal keys win, which hides a mistake. */
function repeatedKeys(node: ValueNode, path: Fault['path']): Fault[] {
  const seen = new Set<string | number>();
  return children(node).flatMap(([key, child]) => {
    const repeated = seen.has(key) ? [{ path: [...path, key], message: 'this key is given twice' }] : [];
    seen.add(key);
    return [...repeated, ...repeatedKeys(child, [...path, key])];
  });
}
