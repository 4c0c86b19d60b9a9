import { createContext } from '@texelcl/runtime';
import { describeOnDevices } from '@texelcl/test-support';
import { beforeAll, expect, it } from 'vitest';

const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' };
const SOURCE = `typedef struct { float gain; uchar steps[2]; } Look;
kernel void tint(read_only image2d_t src, write_only image2d_t dst, sampler_t smp, int2 shift, Look look, local float *tile) {}
kernel void other(global int *out) {}`;

describeOnDevices('bad input', (device) => {
  let program: unknown;
  beforeAll(async () => {
    program = await device.context.buildProgram(SOURCE);
  });
  const queue = () => device.context.queue;
  const image = (options?) => device.context.createImage({ format: RGBA8, width: 4, height: 4, ...options });
  const buffer = (options?) => device.context.createBuffer({ size: 1024, ...options });
  const bytes = (count) => new Uint8Array(count);
  const disposed = (object) => {
    object.dispose();
    return object;
  };
  const launch = (args?, range?) => {
    const look = { gain: 1, steps: [1, 2] };
    const valid = { src: image(), dst: image(), smp: device.context.createSampler(), shift: [0, 0], look, tile: 16 };
    return queue().run(program.kernel('tint'), { ...valid, ...args }, { global: [4, 4], ...range });
  };

  // biome-ignore format: one call on each line
  const calls = {
    "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: 'RGAB' is not a channel order": () => image({ format: { order: 'RGAB', type: 'FLOAT' } }),
    'CL_INVALID_IMAGE_SIZE: width 2000000 exceeds the device limit of': () => image({ width: 2e6 }),
    'CL_INVALID_IMAGE_SIZE: height is 2.5': () => image({ height: 2.5 }),
    'CL_MEM_OBJECT_ALLOCATION_FAILURE: the image needs 34359738368 bytes': () => image({ width: 2048, height: 2048, depth: 2048 }),
    'CL_INVALID_HOST_PTR: data has 63 bytes, and 64 are needed': () => image({ data: bytes(63) }),
    'CL_INVALID_HOST_PTR: data must be a typed array or an ArrayBuffer, not an array of 2': () => image({ data: [1, 2] }),
    "CL_INVALID_VALUE: createImage has no option 'heigth'; did you mean 'height'?": () => image({ heigth: 2 }),
    'CL_INVALID_IMAGE_DESCRIPTOR: rowPitch 18 must be at least 16 and a multiple of 4': () => image({ data: bytes(99), rowPitch: 18 }),
    'CL_INVALID_IMAGE_DESCRIPTOR: a mipmapped image takes no data': () => image({ data: bytes(99), numMipLevels: 2 }),
    'CL_INVALID_IMAGE_DESCRIPTOR: a depth image cannot have mipmaps': () => image({ format: { order: 'DEPTH', type: 'FLOAT' }, numMipLevels: 2 }),
    'CL_INVALID_IMAGE_SIZE: the image needs 64 bytes, and the buffer has 60': () => image({ type: '1d_buffer', width: 16, buffer: buffer({ size: 60 }) }),
    'CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: an image of BGRA/UNORM_INT8 cannot lie over': () => image({ format: { ...RGBA8, order: 'BGRA' }, image: image() }),
    'CL_INVALID_BUFFER_SIZE: size must be a whole number of at least 1, not -1': () => buffer({ size: -1 }),
    "CL_INVALID_VALUE: access is 'read'": () => buffer({ access: 'read' }),
    'CL_INVALID_MEM_OBJECT: a sub-buffer cannot have sub-buffers': () => buffer().subBuffer({ offset: 0 }).subBuffer({ offset: 0 }),
    'CL_INVALID_VALUE: repeat addressing needs normalized coordinates': () => device.context.createSampler({ normalized: false, addressing: 'repeat' }),

    'CL_INVALID_VALUE: slicePitch is 16; it must be 0 for a 2d image': () => queue().readImage(image({ width: 2, height: 2 }), { rowPitch: 8, slicePitch: 16 }),
    'CL_INVALID_VALUE: region [2, 2, 1] at origin [3, 0, 0] leaves a 2d image, whose extent is [4, 4, 1]': () => queue().readImage(image(), { origin: [3, 0], region: [2, 2] }),
    'CL_INVALID_VALUE: origin[0] must be a whole number of at least 0, not -1': () => queue().fillImage(image(), [0, 0, 0, 0], { origin: [-1] }),
    'CL_INVALID_VALUE: into has 8 bytes, and 64 are needed': () => queue().readImage(image(), { into: bytes(8) }),
    'CL_INVALID_VALUE: data has 8 bytes, and 64 are needed': () => queue().writeImage(image(), bytes(8)),
    'CL_INVALID_MIP_LEVEL: level 1': () => queue().readImage(image(), { level: 1 }),
    'CL_INVALID_OPERATION: the image is a multisample image': () => queue().readImage(image({ numSamples: 4 })),
    'CL_INVALID_OPERATION: the image is a DEPTH_STENCIL image': () => queue().fillImage(image({ format: { order: 'DEPTH_STENCIL', type: 'FLOAT' } }), 0),
    'CL_INVALID_VALUE: the colour must be four numbers': () => queue().fillImage(image(), [1, 1, 1]),
    'CL_INVALID_VALUE: the colour for R/UNSIGNED_INT8 must fit a uint4': () => queue().fillImage(image({ format: { order: 'R', type: 'UNSIGNED_INT8' } }), [0.5, 0, 0, 0]),
    'CL_INVALID_MEM_OBJECT: the image must be an Image, not a Buffer': () => queue().readImage(buffer()),
    'CL_INVALID_MEM_OBJECT: the buffer has been disposed': () => queue().readBuffer(disposed(buffer())),
    'CL_INVALID_VALUE: the pattern has 0 bytes': () => queue().fillBuffer(buffer(), bytes(0)),
    'CL_MEM_COPY_OVERLAP: source and target of 8 bytes lie 4 apart': () => { const whole = buffer(); queue().copyBuffer(whole.subBuffer({ offset: 0 }), whole, { targetOffset: 4, size: 8 }); },

    "CL_INVALID_KERNEL_NAME: there is no kernel 'tnit'": () => program.kernel('tnit'),
    'CL_INVALID_KERNEL_NAME: name a kernel; the program has tint, other': () => program.kernel(),
    'CL_INVALID_KERNEL_ARGS: tint: no argument was given for shift\n  kernel void tint(read_only image2d_t src,': () => launch({ shift: undefined }),
    "CL_INVALID_ARG_INDEX: tint: there is no parameter 'shfit'; did you mean 'shift'?": () => launch({ shfit: 1 }),
    'CL_INVALID_ARG_INDEX: other: 2 arguments were given for 1 parameters': () => queue().run(program.kernel('other'), [null, 1], { global: 1 }),
    'CL_INVALID_ARG_SIZE: tint: shift has 3 entries, and int2 has 2': () => launch({ shift: [1, 2, 3] }),
    'CL_INVALID_ARG_VALUE: tint: shift is 1.5, and int2 holds whole numbers': () => launch({ shift: [1.5, 0] }),
    'CL_INVALID_ARG_VALUE: tint: look.steps[1] is 256': () => launch({ look: { gain: 1, steps: [0, 256] } }),
    'CL_INVALID_ARG_VALUE: tint: look.gain is missing': () => launch({ look: { steps: [0, 0] } }),
    'CL_INVALID_ARG_SIZE: tint: look has 6 bytes, and Look has 8': () => launch({ look: bytes(6) }),
    'CL_INVALID_MEM_OBJECT: tint: src must be an image2d_t, not an image3d_t': () => launch({ src: image({ depth: 2 }) }),
    'CL_INVALID_ARG_VALUE: tint: dst is write_only, and its image was created read_only': () => launch({ dst: image({ access: 'read_only' }) }),
    "CL_INVALID_SAMPLER: tint: smp must be a Sampler, not 'linear'": () => launch({ smp: 'linear' }),
    'CL_OUT_OF_RESOURCES: tint: 1000000000 bytes of local memory exceed': () => launch({ tile: 1e9 }),
    'CL_INVALID_WORK_GROUP_SIZE: tint: the work-group 16x16 does not divide the global size 100x64; round it up to 112x64': () => launch({}, { global: [100, 64], local: [16, 16] }),
    'CL_INVALID_WORK_DIMENSION: tint: global must have 1 to 3 sizes, not undefined': () => launch({}, { global: undefined }),
    'CL_INVALID_GLOBAL_WORK_SIZE: tint: global[1] must be a whole number below 2^32, not NaN': () => launch({}, { global: [4, Number.NaN] }),
    'CL_INVALID_GLOBAL_OFFSET': () => launch({}, { offset: [2 ** 32 - 2, 0] }),
    'CL_INVALID_DEVICE: createContext takes a back end, not a Promise; await it first': () => createContext(Promise.resolve()),
  };

  it.each(Object.entries(calls))('throws at the call: %s', (message, call) => {
    expect(call).toThrow(message);
  });

  it('changes nothing, and leaves the queue working', async () => {
    const target = image({ data: bytes(64).fill(3) });
    expect(() => queue().writeImage(target, bytes(64), { origin: [0, 1], region: [4, 4] })).toThrow('CL_INVALID_VALUE');
    launch();
    expect(await queue().readImage(target)).toEqual(bytes(64).fill(3));
  });

  it('rejects a program that does not build, with the code and the place', async () => {
    const failure = device.context.buildProgram({ name: 'a.cl', text: 'kernel void f() {\n  x = 1;\n}' });
    await expect(failure).rejects.toMatchObject({
      code: 'CL_BUILD_PROGRAM_FAILURE',
      message: expect.stringContaining('a.cl:2:3'),
    });
  });
});
