/** Reads a project from a link or from storage. Neither is trusted. */
import { parseJob } from '@texelcl/jobs';
import * as v from 'valibot';
import { FILE_NAME, PROJECT_VERSION, type Project } from './project';

const projectSchema = v.object({
  version: v.literal(PROJECT_VERSION),
  title: v.pipe(v.string(), v.maxLength(200)),
  files: v.pipe(
    v.array(v.object({ name: v.pipe(v.string(), v.regex(FILE_NAME, 'not a valid file name')), text: v.string() })),
    v.minLength(1),
    v.check((files) => new Set(files.map(({ name }) => name)).size === files.length, 'two files have the same name'),
  ),
  job: v.unknown(),
  ranges: v.optional(v.record(v.string(), v.tuple([v.number(), v.number()])), {}),
});

export function parseProject(value: unknown): Project {
  const result = v.safeParse(projectSchema, value);
  if (!result.success) {
    const [issue] = result.issues;
    throw new Error(`${v.getDotPath(issue) ?? 'its contents'}: ${issue.message.slice(0, 200)}`);
  }
  return { ...result.output, job: parseJob(JSON.stringify(result.output.job ?? null), 'job') };
}

export { decodeText } from '@texelcl/jobs';
