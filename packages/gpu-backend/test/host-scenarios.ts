/** What the back end must do on every implementation of WebGPU. Arguments and results are JSON data. */
import { runConformance, type Selection } from '@texelcl/cts-runner';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { type BuildOptions, type Context, createContext, type DeviceInfo } from '@texelcl/runtime';
import { overriding } from './overriding';

async function withContext<T>(work: (context: Context) => Promise<T>, device?: GPUDevice): Promise<T> {
  const context = createContext(await createGpuBackend({ device }));
  try {
    return await work(context);
  } finally {
    await context.dispose();
  }
}

export function describeDevice(): Promise<DeviceInfo> {
  return withContext(async (context) => context.device);
}

export interface Sample {
  /** Of `kernel void k(global int *o, global const int *in)`, in which `i` and `l` are the global and the local id. */
  readonly body: string;
  readonly input: readonly number[];
  readonly global?: number;
  readonly options?: BuildOptions;
}

/** For each sample, the first four words of `o`, or the error. */
export function runSamples(samples: readonly Sample[]): Promise<(number[] | string)[]> {
  return withContext(async (context) => {
    const run = async ({ body, input, global = 1, options }: Sample): Promise<number[]> => {
      const source = `kernel void k(global int *o, global const int *in) {
        int i = get_global_id(0), l = get_local_id(0); ${body} }`;
      const program = await context.buildProgram(source, options);
      const o = context.createBuffer({ size: 4 * Math.max(64, global) });
      context.queue.run(program.kernel(), [o, context.createBuffer({ data: Int32Array.from(input) })], { global });
      return [...(await context.queue.readBuffer(o, { into: new Int32Array(4) }))];
    };
    const results = [];
    for (const sample of samples) results.push(await run(sample).catch((error: Error) => error.message));
    return results;
  });
}

/** What `prepare` says when the device is handed a shader that names `undeclared_name`. */
export async function prepareRefusedShader(): Promise<string> {
  const real = await ((await navigator.gpu.requestAdapter()) as GPUAdapter).requestDevice();
  const createShaderModule = ({ label, code }: GPUShaderModuleDescriptor) =>
    real.createShaderModule({ code: label === 'spoilt' ? `${code}\nconst c = undeclared_name;` : code });
  const prepare = async (context: Context): Promise<string> => {
    const program = await context.buildProgram('kernel void spoilt(global int *o) { *o = 1; }');
    const preparing = program.kernel().prepare([context.createBuffer({ size: 4 })], { global: 1 });
    return preparing.then(() => 'it was prepared').catch((error: Error) => error.message);
  };
  return withContext(prepare, overriding(real, { createShaderModule }));
}

/** Runs conformance cases, on a device with the least that compatibility mode allows if that is asked for. */
export async function conform(
  selection: Selection,
  compatibility = false,
): Promise<{ passed: number; others: string[] }> {
  const createBackend = async () =>
    createGpuBackend({ device: compatibility ? await compatibilityDevice() : undefined });
  const { results } = await runConformance({ ...selection, createBackend });
  const others = results.filter(({ status }) => status !== 'pass' && status !== 'skip');
  return {
    passed: results.filter(({ status }) => status === 'pass').length,
    others: others.map((result) => JSON.stringify(result).slice(0, 500)),
  };
}

export async function compatibilityDevice(): Promise<GPUDevice> {
  return ((await navigator.gpu.requestAdapter({ featureLevel: 'compatibility' })) as GPUAdapter).requestDevice();
}
