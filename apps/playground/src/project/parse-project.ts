/** Reads a project from a link or from storage. Neither is trusted. */
import { parseJob } from '@texelcl/jobs';
import * as v from 'valibot';
import { flattenJob, type Job, nestJob } from './flat-job';
import { isFileName, MAX_TITLE_LENGTH, PROJECT_VERSION, type Project } from './project';

const projectSchema = v.object({
  version: v.literal(PROJECT_VERSION),
  title: v.pipe(v.string(), v.maxLength(MAX_TITLE_LENGTH)),
  files: v.pipe(
    v.array(v.object({ name: v.pipe(v.string(), v.check(isFileName, 'not a valid file name')), text: v.string() })),
    v.minLength(1),
    v.check((files) => new Set(files.map(({ name }) => name)).size === files.length, 'two files have the same name'),
  ),
  job: v.looseObject({
    steps: v.array(v.looseObject({ loops: v.optional(v.array(v.looseObject({ id: v.number() }))) })),
  }),
  ranges: v.optional(v.record(v.string(), v.tuple([v.number(), v.number()])), {}),
  signatures: v.optional(
    v.array(
      v.object({
        program: v.string(),
        kernel: v.string(),
        parameters: v.optional(v.array(v.tuple([v.string(), v.string()]))),
      }),
    ),
  ),
  pausedAt: v.optional(v.pipe(v.number(), v.finite())),
});

export function parseProject(value: unknown): Project {
  const result = v.safeParse(projectSchema, value);
  if (!result.success) {
    const [issue] = result.issues;
    throw new Error(`${v.getDotPath(issue) ?? 'its contents'}: ${issue.message.slice(0, 200)}`);
  }
  // The rest of the job is checked as that of a job file, whether it came flat or nested.
  const nested = nestJob(result.output.job as unknown as Job);
  return { ...result.output, job: flattenJob(parseJob(JSON.stringify(nested), 'job')) };
}
