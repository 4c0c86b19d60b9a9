import { createCpuBackend } from '@texelcl/cpu-backend';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { decodeImage, encodeImage } from '@texelcl/image-io';
import { buildJob, loadJob, parseJob } from '@texelcl/jobs';
import { createContext } from '@texelcl/runtime';

const files = {
  async read(path) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`no file ${path}`);
    return new Uint8Array(await response.arrayBuffer());
  },
};

export async function runJob(text, device) {
  const context = createContext(await (device === 'cpu' ? createCpuBackend() : createGpuBackend()));
  const prepared = await (await buildJob(await loadJob(parseJob(text, 'job.json'), files), context)).prepare();
  prepared.run();
  const png = await prepared.encode('out', 'out.png');
  await context.dispose();
  return png;
}

export async function convert(bytes, from, to) {
  return encodeImage(await decodeImage(bytes, from), to);
}
