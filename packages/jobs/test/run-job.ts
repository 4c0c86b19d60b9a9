import { buildJob, loadJob } from '@texelcl/jobs';

export const bytesOf = (array) => new Uint8Array(array.buffer);
export const numbers = (Type, bytes) => [...new Type(new Uint8Array(bytes).buffer)];

/** Files in memory, given as bytes or as text. `reads` lists what was found. */
export function memoryFiles(contents) {
  const reads = [];
  return {
    reads,
    async read(path) {
      if (!(path in contents)) throw new Error(`no file ${path}`);
      reads.push(path);
      return typeof contents[path] === 'string' ? new TextEncoder().encode(contents[path]) : contents[path];
    },
  };
}

/** The program is `k.cl` unless the job says otherwise. */
export async function buildInMemory(context, job, files, folder = '.') {
  return buildJob(await loadJob({ version: 1, program: 'k.cl', ...job }, files, folder), context);
}

export async function runInMemory(context, job, contents, folder = '.') {
  const built = await buildInMemory(context, job, memoryFiles(contents), folder);
  const warnings = [];
  const prepared = await built.prepare({ onWarning: (text) => warnings.push(text) });
  const events = prepared.run();
  await context.queue.finish();
  return Object.assign(prepared, { warnings, events });
}
