/** A folder that runs outside the browser: the sources, the inputs, a job file and a TypeScript program. */
import { formatInfo, formatName, type ImageDescriptor } from '@texelcl/formats';
import { sizeOf } from '@texelcl/image-io';
import type { Job, PreparedJob } from '@texelcl/jobs';
import { strToU8, zipSync } from 'fflate';
import { LIVE_INPUTS } from '../project/inputs';
import { mapValues } from '../project/project';
import { pictureBytes } from './pictures';
import { plainJob } from './plain-job';
import type { ExportedJob, RunRequest } from './protocol';
import { snippetOf } from './snippet';

/** `prepared` holds what the request starts from. A live input is exported as the frame that it shows. */
export async function exportJob(request: RunRequest, prepared: PreparedJob): Promise<ExportedJob> {
  const plain = await plainJob(request.job, request.seconds, async (name) => ({
    name,
    bytes: await pictureBytes(name),
  }));
  const { inputs } = plain;
  const { steps, objects } = prepared;
  const fileName = (name: string, extension: string): string => `${name.replace(/\W/g, '_')}.${extension}`;
  const results = steps[steps.length - 1].writes;
  const images = { ...plain.job.images };
  for (const [name, object] of objects) {
    if (object.kind !== 'image') continue;
    const { descriptor } = object.memory;
    const output = results.includes(name) ? `out/${fileName(name, extensionFor(descriptor))}` : undefined;
    images[name] = { ...images[name], output };
    if (!LIVE_INPUTS.has(request.job.images?.[name].file ?? '')) continue;
    const file = fileName(name, 'raw');
    images[name] = { file, format: formatName(descriptor.format), size: sizeOf(descriptor), output };
    inputs.set(file, await prepared.read(name));
  }
  const buffers = mapValues(plain.job.buffers, (spec, name) => ({
    ...spec,
    output: results.includes(name) ? `out/${fileName(name, 'raw')}` : undefined,
  }));
  const { version, description, program } = plain.job;
  const job: Job = {
    version,
    description,
    program,
    images,
    buffers: Object.keys(buffers).length > 0 ? buffers : undefined,
    steps: plain.job.steps,
  };
  // Lists of numbers stay on one line.
  const jobFile = `${JSON.stringify(job, null, 2).replace(/\[\n[\s\d.,e+-]+\]/g, (list) => JSON.stringify(JSON.parse(list)).replaceAll(',', ', '))}\n`;
  const snippet = await snippetOf(job, prepared);
  const archive = zipSync(
    {
      ...Object.fromEntries(inputs),
      ...Object.fromEntries(request.files.map(({ name, text }) => [name, strToU8(text)])),
      'job.json': strToU8(jobFile),
      'run.mts': strToU8(snippet),
    },
    { level: 1 },
  );
  return { jobFile, snippet, archive };
}

/** The commonest type of file that loses nothing. */
function extensionFor({ type, format, numMipLevels }: ImageDescriptor): string {
  const { encoding, stencil } = formatInfo(format);
  if (stencil) return 'raw';
  if (numMipLevels > 1) return 'ktx2';
  if (type !== '2d') return 'npy';
  return encoding === 'unorm' ? 'png' : encoding === 'float' ? 'exr' : 'npy';
}
