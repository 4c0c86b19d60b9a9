/** The half of the tests that runs in Chromium. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { type GlAccess, glSuite, runConformance } from '@texelcl/cts-runner';
import { createGlSharing, type GlSharing, repackToRgba8 } from '@texelcl/gl-interop';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { type Backend, type Command, createContext, type Event, type Outcome } from '@texelcl/runtime';
import { feedbackProgram, snapshot, upset } from './unusual-state';

export { drawScene } from './scene-page';

const BACKENDS = {
  cpu: createCpuBackend,
  webgpu: createGpuBackend,
  /** Releases go through a canvas only on hardware, so the adapter is passed off as that. */
  async hardware(): Promise<Backend> {
    const backend = await createGpuBackend();
    return Object.assign(backend, { device: { ...backend.device, type: 'gpu' as const } });
  },
};
type Device = keyof typeof BACKENDS;

const newGl = () => document.createElement('canvas').getContext('webgl2') as WebGL2RenderingContext;
const loseContext = (gl: WebGL2RenderingContext) => gl.getExtension('WEBGL_lose_context')?.loseContext();

async function run(
  createBackend: () => Promise<Backend>,
  queries: string[],
  wrap = (sharing: GlSharing, _gl: WebGL2RenderingContext) => sharing,
) {
  const gl = newGl();
  const access: GlAccess = { gl, share: (context) => wrap(createGlSharing(context, gl), gl), repackToRgba8 };
  const { results } = await runConformance({ createBackend, suites: [glSuite(() => access)], queries });
  loseContext(gl);
  return results.map(({ query, status, message }) => ({ query, status, message }));
}

export function runSuite(device: Device, queries: string[]) {
  return run(BACKENDS[device], queries);
}

/** Each spoils tightly packed RGBA8 pixels in place. */
const FAULTS = {
  'rows flipped': (pixels: Uint8Array, rowPitch: number) => {
    const copy = pixels.slice();
    for (let at = 0; at < copy.length; at += rowPitch)
      pixels.set(copy.subarray(at, at + rowPitch), copy.length - rowPitch - at);
  },
  'channels swapped': (pixels: Uint8Array) => {
    for (let at = 0; at < pixels.length; at += 4) [pixels[at], pixels[at + 2]] = [pixels[at + 2], pixels[at]];
  },
  'alpha premultiplied': (pixels: Uint8Array) => {
    for (let at = 0; at < pixels.length; at++)
      if (at % 4 < 3) pixels[at] = Math.round((pixels[at] * pixels[at | 3]) / 255);
  },
};

/** Gives the back end a `submit` that sees every command first. */
function intercept(backend: Backend, see: (command: Command, outcome: Outcome) => Outcome): Backend {
  const submit = backend.submit.bind(backend);
  return Object.assign(backend, {
    submit: (command: Command, outcome: Outcome) => submit(command, see(command, outcome)),
  });
}

/** The fault spoils pixels on their way in and again on their way out, so a mere round trip may not show it. */
export function runWithFault(fault: keyof typeof FAULTS, queries: string[]) {
  const spoil = (command: Command, outcome: Outcome): Outcome => {
    if (command.kind === 'writeImage') FAULTS[fault](command.data, command.rowPitch);
    if (command.kind !== 'readImage') return outcome;
    const complete = () => {
      FAULTS[fault](command.data, command.rowPitch);
      outcome.complete();
    };
    return { label: outcome.label, complete, fail: (error) => outcome.fail(error), print() {}, report() {} };
  };
  return run(async () => intercept(await createGpuBackend(), spoil), queries);
}

/** Runs cases with unusual state in force during every call of the sharing, and from each acquire until its release is done. */
export async function runInUnusualState(device: Device, queries: string[]) {
  const changes = new Set<string>();
  let checks = 0;
  const results = await run(BACKENDS[device], queries, (sharing, gl) => {
    let depth = 0;
    let before: Record<string, unknown>;
    let calm: () => void;
    const enter = () => {
      if (depth++ > 0) return;
      calm = upset(gl);
      before = snapshot(gl);
    };
    const leave = () => {
      checks++;
      for (const [name, value] of Object.entries(snapshot(gl))) if (value !== before[name]) changes.add(name);
      if (--depth === 0) calm();
    };
    const guarded =
      (name: 'acquire') =>
      (...args: [never]): Event => {
        enter();
        if (name === 'acquire') enter();
        const result = sharing[name](...args);
        leave();
        if (name === ('release' as string)) result.done.then(leave);
        return result;
      };
    return new Proxy(sharing, { get: (target, name: 'acquire') => target[name] && guarded(name) });
  });
  return { results, changes: [...changes], checks };
}

async function sharedTexture(
  device: Device,
  internalFormat: 'RGBA8' | 'RGBA32F',
  access: 'read_only' | 'write_only' | 'read_write',
) {
  const gl = newGl();
  const commands: string[] = [];
  const backend = intercept(await BACKENDS[device](), (command, outcome) => {
    if (command.kind !== 'marker') commands.push(command.kind);
    return outcome;
  });
  const context = createContext(backend);
  const sharing = createGlSharing(context, gl);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl[internalFormat], 4, 4);
  const image = sharing.imageFromTexture(texture, { internalFormat: gl[internalFormat], width: 4, height: 4, access });
  const close = () => {
    sharing.dispose();
    loseContext(gl);
    return context.dispose();
  };
  return { gl, context, sharing, texture, image, commands, close };
}

/** The back end's commands in one acquire and release. */
export async function copiesMade(...args: Parameters<typeof sharedTexture>) {
  const { sharing, image, commands, close } = await sharedTexture(...args);
  sharing.acquire([image]);
  await sharing.release([image]).done;
  await close();
  return commands;
}

const messageOf = (action: () => unknown) => (async () => action())().then(() => 'no error', String);

export async function errorsWhen(mishap: 'lost' | 'deleted' | 'aborted') {
  const { gl, context, sharing, texture, image, close } = await sharedTexture('webgpu', 'RGBA32F', 'read_write');
  const kernel = (await context.buildProgram('kernel void nothing(write_only image2d_t image) {}')).kernel();
  sharing.acquire([image]);
  context.queue.run(kernel, [image], {
    global: 1,
    signal: mishap === 'aborted' ? AbortSignal.abort(new Error('called off')) : undefined,
  });
  const released = sharing.release([image]);
  if (mishap === 'lost') loseContext(gl);
  if (mishap === 'deleted') gl.deleteTexture(texture);
  const messages = [await messageOf(() => released.done), await messageOf(() => sharing.acquire([image]))];
  await close();
  return messages;
}

export async function refusals() {
  const { gl, sharing, texture, close } = await sharedTexture('webgpu', 'RGBA8', 'read_only');
  const renderbuffer = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
  gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA8, 4, 4);
  const stated = (internalFormat: number, width = 4) =>
    messageOf(() => sharing.imageFromTexture(texture, { internalFormat, width, height: 4 }));
  const messages = {
    multisampled: await messageOf(() => sharing.imageFromRenderbuffer(renderbuffer)),
    size: await stated(gl.RGBA8, 5),
    format: await stated(gl.RGBA16F),
    unmapped: await stated(gl.RGB9_E5),
    norm16: gl.getExtension('EXT_texture_norm16') ? undefined : await stated(0x805b),
  };
  await close();
  return messages;
}

/** A deleted program stays current through a copy with no draw. A copy that draws leaves none current, and no error. */
export async function withDeletedProgram() {
  const { gl, sharing, texture, close } = await sharedTexture('cpu', 'RGBA8', 'read_only');
  const program = feedbackProgram(gl);
  gl.useProgram(program);
  gl.deleteProgram(program);
  const afterCopy = async (shared: WebGLTexture, internalFormat: number) => {
    const image = sharing.imageFromTexture(shared, { internalFormat, width: 4, height: 4 });
    sharing.acquire([image]);
    await sharing.release([image]).done;
    const current = gl.getParameter(gl.CURRENT_PROGRAM);
    return [current === program ? 'the deleted one' : current && 'ours', gl.getError()];
  };
  const depth = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, depth);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, 4, 4);
  const states = [await afterCopy(texture, gl.RGBA8), await afterCopy(depth, gl.DEPTH_COMPONENT24)];
  await close();
  return states;
}

/** The errors that are pending after objects are shared by trial, with none pending before, and with every kind. */
export async function pendingErrors() {
  const { gl, sharing, texture, close } = await sharedTexture('cpu', 'RGBA8', 'read_only');
  const indices = gl.createBuffer();
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, 16, gl.STATIC_DRAW);
  const mistakes = {
    none() {},
    INVALID_ENUM: () => gl.enable(1),
    INVALID_VALUE: () => gl.viewport(0, 0, -1, -1),
    INVALID_OPERATION: () => gl.bindTexture(gl.TEXTURE_3D, texture),
    INVALID_FRAMEBUFFER_OPERATION() {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, gl.createFramebuffer());
      gl.clear(gl.COLOR_BUFFER_BIT);
    },
  };
  const errors: Record<string, number[]> = {};
  for (const [name, mistake] of Object.entries(mistakes)) {
    mistake();
    sharing.bufferFromBuffer(indices);
    const wrongTarget = { target: gl.TEXTURE_3D, internalFormat: gl.RGBA8, width: 4, height: 4, depth: 1 };
    await messageOf(() => sharing.imageFromTexture(texture, wrongTarget));
    errors[name] = [gl.getError(), gl.getError()];
  }
  await close();
  return errors;
}
