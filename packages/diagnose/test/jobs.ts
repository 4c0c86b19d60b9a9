import { imageDescriptor, parseFormat } from '@texelcl/formats';
import { loadJob } from '@texelcl/jobs';
import { createContext } from '@texelcl/runtime';
import { seededImage } from '@texelcl/sampler-reference';
import { createBackend } from '@texelcl/test-support';

export const pixels = (format, seed = 1) =>
  seededImage(imageDescriptor({ format: parseFormat(format), width: 16, height: 8 }), seed).data;
export const input = (format) => ({ file: `${format.replace('/', '-')}.raw`, format, size: '16x8' });

export function load(files, job) {
  const read = async (name) => {
    const file = files[name] ?? pixels(name.replace('.raw', '').replace('-', '/'));
    return typeof file === 'string' ? new TextEncoder().encode(file) : file;
  };
  return loadJob({ version: 1, program: 'k.cl', ...job }, { read });
}

/** A job of one kernel, whose body sees `src`, `dst` and the work-item's `at`. The body starts on line 4. */
export function filter(body, { from = 'RGBA/UNORM_INT8', to = from } = {}) {
  const source = `constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, smooth = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(read_only image2d_t src, write_only image2d_t dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  ${body}
}`;
  return load({ 'k.cl': source }, { steps: [{ args: { src: input(from), dst: { format: to, size: '16x8' } } }] });
}

/** The CPU back end with a fault planted in every program that it builds, as a driver's own built-ins would have it. */
export async function planted(macro) {
  const backend = await createBackend('cpu');
  const buildProgram = (request) =>
    backend.buildProgram({
      ...request,
      sources: [{ name: 'driver.h', text: `#define ${macro}\n` }, ...request.sources],
    });
  return createContext(
    new Proxy(backend, {
      get: (target, name) =>
        name === 'buildProgram'
          ? buildProgram
          : typeof target[name] === 'function'
            ? target[name].bind(target)
            : target[name],
    }),
  );
}
