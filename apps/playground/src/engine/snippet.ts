/** A job as a program on the host API. Every name and text in it is written as a string literal. */
import { fileTypeOf, sizeOf } from '@texelcl/image-io';
import type { Job, JobObject, PreparedJob, ProgramSource } from '@texelcl/jobs';
import type { Sampler } from '@texelcl/runtime';

/** The fields of images and buffers that the program below has words for. */
const PLAIN_FIELDS = ['file', 'output', 'size', 'format', 'like', 'scale', 'type', 'mipmaps', 'values'];

/** For a job that would take pages to write out, such as one with loops. */
const JOB_RUNNER = `// In a project that has the three packages below: npx tsx run.mts
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createCpuBackend } from '@texelcl/cpu-backend';
import { buildJob, loadJob, parseJob } from '@texelcl/jobs';
import { createContext } from '@texelcl/runtime';

// For WebGPU, take createGpuBackend from @texelcl/gpu-backend.
const context = createContext(await createCpuBackend());
const job = parseJob(await readFile('job.json', 'utf8'), 'job.json');
const built = await buildJob(await loadJob(job, { read: (path) => readFile(path) }), context);
const prepared = await built.prepare();
prepared.run();

await mkdir('out', { recursive: true });
for (const [name, { output }] of prepared.objects) {
  if (output) await writeFile(output, await prepared.encode(name, output));
}
await context.dispose();
`;

/** `inputs` is given a file of bytes for each buffer that the job fills from another type of file. */
export async function snippetOf(job: Job, prepared: PreparedJob, inputs: Map<string, Uint8Array>): Promise<string> {
  if (!isPlain(job, prepared)) return JOB_RUNNER;
  const { steps, objects } = prepared;
  const programs = [...new Set(steps.map(({ program }) => program))];
  const programName = (program: ProgramSource): string =>
    `program${programs.length > 1 ? programs.indexOf(program) + 1 : ''}`;
  const variables = new Map<unknown, string>();
  for (const [name, { kind, memory }] of objects) {
    const usable = /^[a-z_]\w*$/i.test(name);
    variables.set(memory, usable ? `${name}${kind === 'image' ? 'Image' : 'Buffer'}` : `${kind}${variables.size}`);
  }
  const declarations: string[] = [];
  const saves: string[] = [];
  for (const [name, object] of objects) {
    const variable = variables.get(object.memory) as string;
    declarations.push(...(await declare(variable, name, object, job, prepared, inputs)));
    const output = (object.kind === 'image' ? job.images : job.buffers)?.[name].output;
    if (!output) continue;
    const pixels = `{ descriptor: { ...${variable}.descriptor, numMipLevels: 1 }, data: await queue.readImage(${variable}) }`;
    const bytes =
      object.kind === 'image' ? `encodeImage(${pixels}, ${literal(output)})` : `queue.readBuffer(${variable})`;
    const path = object.kind === 'image' ? output : output.replace(/\w+$/, 'raw');
    saves.push(`await writeFile(${literal(path)}, await ${bytes});`);
  }
  const launches = steps.map(({ program, kernel, args, range }) => {
    const entries = kernel.reflection.parameters.map(({ name, kind }, index) => {
      const value = args[index];
      const text =
        kind === 'sampler'
          ? `context.createSampler(${samplerLiteral(value as Sampler)})`
          : (variables.get(value) ?? literal(value));
      return `  ${key(name)}: ${text},\n`;
    });
    return `queue.run(${programName(program)}.kernel(${literal(kernel.name)}), {\n${entries.join('')}}, ${literal(range)});`;
  });
  return [
    '// In a project that has the three packages below: npx tsx run.mts',
    "import { mkdir, readFile, writeFile } from 'node:fs/promises';",
    "import { createCpuBackend } from '@texelcl/cpu-backend';",
    "import { decodeImage, encodeImage } from '@texelcl/image-io';",
    "import { createContext } from '@texelcl/runtime';",
    '',
    '// For WebGPU, take createGpuBackend from @texelcl/gpu-backend.',
    'const context = createContext(await createCpuBackend());',
    'const { queue } = context;',
    '',
    ...programs.map(
      (program) => `const ${programName(program)} = await context.buildProgram(${buildArguments(program)});`,
    ),
    '',
    ...declarations,
    '',
    ...launches,
    '',
    "await mkdir('out', { recursive: true });",
    ...saves,
    'await context.dispose();',
    '',
  ].join('\n');
}

function isPlain({ images, buffers, steps, program }: Job, prepared: PreparedJob): boolean {
  const fields = Object.values({ ...images, ...buffers }).flatMap((spec) => Object.entries(spec));
  const programs = [program, ...steps.map((step) => step.program)];
  return (
    fields.every(([field, value]) => value === undefined || PLAIN_FIELDS.includes(field)) &&
    programs.every((each) => typeof each !== 'object' || !(each.headers ?? each.link ?? each.profile)) &&
    steps.every((step) => (step.steps ?? step.repeat ?? step.swap) === undefined) &&
    prepared.steps.every(({ updateArgs, args }) => !updateArgs && !args.some(ArrayBuffer.isView))
  );
}

function buildArguments({ sources, headers, options }: ProgramSource): string {
  const text = (name: string): string => `await readFile(${literal(name)}, 'utf8')`;
  const settings = [
    options && `options: ${literal(options)}`,
    Object.keys(headers).length > 0 &&
      `headers: { ${Object.keys(headers)
        .map((name) => `${literal(name)}: ${text(name)}`)
        .join(', ')} }`,
  ].filter(Boolean);
  const list = sources.map(({ name }) => `{ name: ${literal(name)}, text: ${text(name)} }`).join(', ');
  return `[${list}]${settings.length > 0 ? `, { ${settings.join(', ')} }` : ''}`;
}

async function declare(
  variable: string,
  name: string,
  object: JobObject,
  job: Job,
  prepared: PreparedJob,
  inputs: Map<string, Uint8Array>,
): Promise<string[]> {
  if (object.kind === 'buffer') {
    const source = job.buffers?.[name].file;
    if (source !== undefined) {
      const raw = fileTypeOf(source) === 'raw' ? source : `${variable}.raw`;
      if (raw !== source) inputs.set(raw, await prepared.read(name));
      return [`const ${variable} = context.createBuffer({ data: await readFile(${literal(raw)}) });`];
    }
    if (!job.buffers?.[name].values)
      return [`const ${variable} = context.createBuffer({ size: ${object.memory.size} });`];
    const { buffer } = (await prepared.read(name)).slice();
    const floats = object.element.kind === 'number' && object.element.scalar === 'float';
    const data = floats
      ? `new Float32Array(${literal([...new Float32Array(buffer)].map(shortestFloat))})`
      : `new Uint8Array(${literal([...new Uint8Array(buffer)])})`;
    return [`const ${variable} = context.createBuffer({ data: ${data} });`];
  }
  const { descriptor } = object.memory;
  const { type, format, width, height, depth, arraySize, numMipLevels } = descriptor;
  const sides = Object.entries({ height, depth, arraySize, numMipLevels }).filter(([, count]) => count > 1);
  const fields = literal({ type, format, width, ...Object.fromEntries(sides) }).slice(0, -2);
  const storage =
    type === '1d_buffer' ? `, buffer: context.createBuffer({ size: ${object.memory.info().elementSize * width} })` : '';
  const lines = [`const ${variable} = context.createImage(${fields}${storage} });`];
  const file = job.images?.[name].file;
  if (file === undefined) return lines;
  const decoded = `await decodeImage(await readFile(${literal(file)}), ${literal(file)}, ${literal({ format, type, size: sizeOf(descriptor) })})`;
  lines.push(`queue.writeImage(${variable}, (${decoded}).data);`);
  return numMipLevels > 1 ? [...lines, `queue.generateMipmaps(${variable});`] : lines;
}

function samplerLiteral({ state: { normalized, addressing, filter, mipFilter } }: Sampler): string {
  return literal({ normalized, addressing, filter, mipFilter: mipFilter === 'linear' ? mipFilter : undefined });
}

function shortestFloat(value: number): number {
  return (
    [6, 7, 8].map((digits) => Number(value.toPrecision(digits))).find((short) => Math.fround(short) === value) ?? value
  );
}

function key(name: string): string {
  return /^[a-z]\w*$/i.test(name) ? name : `[${literal(name)}]`;
}

function literal(value: unknown): string {
  if (typeof value === 'string') return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${entries.map(([name, field]) => `${key(name)}: ${literal(field)}`).join(', ')} }`;
}
