/** A folder that runs outside the browser: the sources, the inputs, a job file and a TypeScript program. */
import { formatInfo, formatName, type ImageDescriptor } from '@texelcl/formats';
import { sizeOf } from '@texelcl/image-io';
import type { Job } from '@texelcl/jobs';
import { strToU8, zipSync } from 'fflate';
import { isSingle } from '../pipeline/ports';
import { declaredName } from '../pipeline/references';
import { LIVE_INPUTS, namesFile, SAMPLE_PICTURE } from '../project/inputs';
import { mapValues, own, textsIn } from '../project/project';
import { jobFiles, plainJob } from './plain-job';
import type { ExportedJob, RunRequest } from './protocol';
import { descriptorOf, type Run } from './results';
import { snippetOf } from './snippet';

/**
 * `start` holds what the request starts from, and a live input is exported as the frame that it shows. A project that
 * does not run has none, and so no program either.
 */
export async function exportJob(request: RunRequest, shown: string | undefined, start?: Run): Promise<ExportedJob> {
  const { job: plain, made } = await plainJob(request, { quick: false });
  const stem = (name: string): string => name.replace(/\W/g, '_');
  const results = [...request.lastOutputs, shown && declaredName(request.job, shown)];
  const outputOf = (name: string, otherwise: string): string | undefined => {
    const descriptor = start && descriptorOf(start, name);
    const index = isSingle(request.job, name) ? '' : '-{index}';
    return results.includes(name)
      ? `out/${stem(name)}${index}.${descriptor ? extensionFor(descriptor) : otherwise}`
      : undefined;
  };
  const images = mapValues(plain.images, (spec, name) => ({
    ...spec,
    output: outputOf(name, spec.type ? 'npy' : 'png'),
  }));
  for (const [name, spec] of Object.entries(images)) {
    const descriptor = start && descriptorOf(start, name);
    if (!descriptor) continue;
    const format = formatName(descriptor.format);
    if (LIVE_INPUTS.has(own(request.job.images, name)?.file ?? '')) {
      images[name] = { file: `${stem(name)}.raw`, format, size: sizeOf(descriptor), output: spec.output };
      made.set(`${stem(name)}.raw`, await start.prepared.read(name));
    } else if (spec.file === undefined) {
      // The playground's default format for an output is not always a job's.
      images[name] = { ...spec, format };
    }
  }
  const buffers = mapValues(plain.buffers, (spec, name) => ({ ...spec, output: outputOf(name, 'raw') }));
  const job: Job = { ...plain, images, buffers: Object.keys(buffers).length > 0 ? buffers : undefined };
  const jobFile = jobText(job);
  const snippet = start && (await snippetOf(job, start.prepared, made));

  const texts = textsIn(job);
  const inputs = [SAMPLE_PICTURE, ...request.attachments.map(({ name }) => name)].filter((name) =>
    texts.some((text) => namesFile(text, name)),
  );
  const files = jobFiles(request);
  for (const name of [...inputs, ...request.files.map((file) => file.name)]) made.set(name, await files.read(name));
  made.set('job.json', strToU8(jobFile));
  if (snippet) made.set('run.mts', strToU8(snippet));
  return { jobFile, snippet, archive: zipSync(Object.fromEntries(made), { level: 1 }) };
}

/** Lists of numbers stay on one line. */
function jobText(job: Job): string {
  const onOneLine = (list: string): string => JSON.stringify(JSON.parse(list)).replaceAll(',', ', ');
  return `${JSON.stringify(job, null, 2).replace(/\[\n[\s\d.,e+-]+\]/g, onOneLine)}\n`;
}

/** The commonest type of file that loses nothing. */
function extensionFor({ type, format, numMipLevels }: ImageDescriptor): string {
  const { encoding, stencil } = formatInfo(format);
  if (stencil) return 'raw';
  if (numMipLevels > 1) return 'ktx2';
  if (type !== '2d') return 'npy';
  return encoding === 'unorm' ? 'png' : encoding === 'float' ? 'exr' : 'npy';
}
