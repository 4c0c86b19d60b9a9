import { didYouMean } from '@texelcl/formats';
import * as v from 'valibot';

type Issue = v.BaseIssue<unknown>;

export interface Fault {
  /** The keys and indices that lead to it. */
  readonly path: readonly (string | number)[];
  readonly message: string;
}

/** What is wrong with `value`, in words for the person who wrote it. */
export function findFaults(schema: v.GenericSchema, value: unknown): Fault[] {
  const faults = (v.safeParse(schema, value).issues ?? []).flatMap((issue) => describe(schema, issue, []));
  // A misspelt key is also a missing one.
  return faults.filter(
    ({ message }) => !message.endsWith('is missing') || !faults.some((other) => other.message.includes('did you mean')),
  );
}

export function pathText(path: Fault['path']): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

function describe(root: v.GenericSchema, issue: Issue, outer: Fault['path']): Fault[] {
  const path = [...outer, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  // Of a union's alternatives, the one of the right kind has the useful complaint.
  const deeper = issue.issues?.filter((inner) => inner.path || inner.kind === 'validation');
  if (deeper?.length) return deeper.flatMap((inner) => describe(root, inner, path));
  const key = String(path.at(-1));
  if (issue.expected === 'never') {
    const known = keysAt(root, path.slice(0, -1)).filter((name) => name !== '$schema');
    return [{ path, message: `unknown key '${key}'${didYouMean(key, known) || `; the keys are ${known.join(', ')}`}` }];
  }
  if (issue.input === undefined) return [{ path, message: `'${key}' is missing` }];
  if (issue.kind === 'validation') return [{ path, message: issue.message.replace(/^I/, 'i') }];
  const expected = issue.expected?.replace(/[()]/g, '').replaceAll(' | ', ' or ');
  return [{ path, message: `expected ${expected}, not ${issue.received}` }];
}

interface SchemaNode {
  readonly entries?: Record<string, SchemaNode>;
  readonly wrapped?: SchemaNode;
  readonly options?: readonly SchemaNode[];
  readonly item?: SchemaNode;
  readonly value?: SchemaNode;
  readonly getter?: () => SchemaNode;
}

function keysAt(schema: object, path: Fault['path']): string[] {
  const { entries, wrapped, options, item, value, getter } = schema as SchemaNode;
  if (getter) return keysAt(getter(), path);
  if (wrapped) return keysAt(wrapped, path);
  if (options) return options.flatMap((option) => keysAt(option, path));
  if (path.length === 0) return Object.keys(entries ?? {});
  const next = entries?.[path[0]] ?? item ?? value;
  return next ? keysAt(next, path.slice(1)) : [];
}
