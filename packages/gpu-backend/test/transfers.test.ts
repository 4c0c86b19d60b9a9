import { elementSize, IMAGE_TYPES, imageDescriptor, maxMipLevels, parseFormat, spatialAxes } from '@texelcl/formats';
import { createGpuBackend, gpuDeviceOf } from '@texelcl/gpu-backend';
import { type Context, createContext, type Image } from '@texelcl/runtime';
import { copyRegion, fillRegion, type HostImage, readRegion } from '@texelcl/sampler-reference';
import { describeWith, expectMatch, type Random, seededRandom, webgpu } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { crampedDevice, useContext } from './devices';

// One format of each pixel size and kind of texture. Random bytes include NaNs, subnormals and the code -128.
const FORMATS = [
  'R/UNORM_INT8',
  'RG/SNORM_INT8',
  'sRGB/UNORM_INT8',
  'R/FLOAT',
  'BGRA/UNORM_INT8',
  'RGBA/HALF_FLOAT',
  'RGBA/FLOAT',
];

interface Twin {
  image: Image;
  host: HostImage;
}

function twin(context: Context, shape: Parameters<typeof imageDescriptor>[0]): Twin {
  const image = context.createImage(imageDescriptor(shape));
  const bytes = Array.from({ length: image.numMipLevels }, (_, level) => sizesOf(image, level).reduce((a, b) => a * b));
  return {
    image,
    host: {
      descriptor: image.descriptor,
      data: new Uint8Array(bytes.reduce((a, b) => a + b) * elementSize(image.format)),
    },
  };
}

/** As in the C API: the spatial axes, then the layers, padded with ones. */
function sizesOf(image: Image, level: number): number[] {
  const axes = [image.width, image.height, image.depth].slice(0, spatialAxes(image.type));
  return [...axes.map((size) => Math.max(1, size >> level)), image.arraySize, 1].slice(0, 3);
}

function randomBox(random: Random, image: Image) {
  const level = random.int(0, image.numMipLevels - 1);
  const sizes = sizesOf(image, level);
  const region = sizes.map((size) => (random.int(0, 2) ? random.int(1, size) : size));
  return { level, region, origin: sizes.map((size, axis) => random.int(0, size - region[axis])) };
}

async function exerciseImages(context: Context, random: Random, first: Twin, second: Twin): Promise<void> {
  const { queue } = context;
  const { format } = first.image;
  const pixelBytes = elementSize(format);
  for (let step = 0; step < 6; step++) {
    const [{ image, host }, other] = step % 2 ? [first, second] : [second, first];
    const box = randomBox(random, image);
    const at = { coord: box.origin, level: box.level };
    const tight = random.bytes(box.region.reduce((a, b) => a * b) * pixelBytes);
    const offset = random.int(0, 9);
    const buffer = context.createBuffer({ size: tight.length + 12 });
    const [width, rows, slices] = box.region;
    const shape = {
      ...image.descriptor,
      numMipLevels: 1,
      width,
      height: rows,
      depth: slices,
      arraySize: image.type === '1d_array' ? rows : slices,
    };
    if (step < 4) {
      copyRegion({ descriptor: imageDescriptor(shape), data: tight }, { coord: [0, 0, 0] }, host, at, box.region);
      if (step < 2) queue.writeImage(image, tight, box);
      else {
        queue.writeBuffer(buffer, tight, { offset });
        queue.copyBufferToImage(buffer, image, { ...box, offset });
      }
    } else if (step === 4) {
      const color = [random.float(), random.float(), random.float(), random.float()];
      queue.fillImage(image, color, box);
      fillRegion(host, at, box.region, color as never);
    } else {
      queue.copyImage(image, other.image, {
        sourceOrigin: box.origin,
        region: box.region,
        sourceLevel: box.level,
        targetLevel: box.level,
      });
      copyRegion(host, at, other.host, { coord: [0, 0, 0], level: box.level }, box.region);
    }
    const seen = randomBox(random, image);
    const expected = readRegion(host, { coord: seen.origin, level: seen.level }, seen.region);
    const guarded = context.createBuffer({ data: new Uint8Array(expected.length + 12).fill(0xa5) });
    queue.copyImageToBuffer(image, guarded, { ...seen, offset });
    const [direct, copied] = await Promise.all([queue.readImage(image, seen), queue.readBuffer(guarded)]);
    expectMatch(direct, expected);
    expectMatch(copied, [...Array(offset).fill(0xa5), ...expected, ...Array(12 - offset).fill(0xa5)]);
    buffer.dispose();
    guarded.dispose();
  }
  for (const { image, host } of [first, second]) {
    const levels = await Promise.all(
      Array.from({ length: image.numMipLevels }, (_, level) => queue.readImage(image, { level })),
    );
    expectMatch(Buffer.concat(levels), host.data);
    image.dispose();
  }
}

describeWith(webgpu, 'transfers', () => {
  describe.each([
    ['the adapter’s limits', undefined],
    ['objects larger than a binding', crampedDevice],
  ])('with %s', (_, device) => {
    const suite = useContext(device);

    it.each(FORMATS)('keep every bit of %s in every type of image', async (name) => {
      const random = seededRandom(FORMATS.indexOf(name));
      for (const type of IMAGE_TYPES.filter((each) => each !== '1d_buffer')) {
        const sizes = imageDescriptor({
          type,
          format: parseFormat(name),
          width: random.pick([16, 37, 64, 67]),
          height: random.int(1, 7),
          depth: 3,
          arraySize: 3,
        });
        const shape = { ...sizes, numMipLevels: random.pick([1, maxMipLevels(sizes)]) };
        await exerciseImages(suite.context, random, twin(suite.context, shape), twin(suite.context, shape));
      }
    });

    it('write, fill, copy and read buffers at any byte', async () => {
      const { context } = suite;
      const random = seededRandom(7);
      const model = random.bytes(20_003);
      const buffer = context.createBuffer({ data: model });
      for (let step = 0; step < 60; step++) {
        const size = random.int(1, random.pick([9, 9000]));
        const [low, high] = [random.int(0, 10_000 - size), random.int(10_000, model.length - size)];
        if (step % 3 === 0) {
          const data = random.bytes(size);
          context.queue.writeBuffer(buffer, data, { offset: high });
          model.set(data, high);
        } else if (step % 3 === 1) {
          context.queue.copyBuffer(buffer, buffer, { sourceOffset: high, targetOffset: low, size });
          model.copyWithin(low, high, high + size);
        } else {
          const pattern = random.bytes(2 ** random.int(0, 7)).map((byte) => (step % 2 ? byte : 0));
          const [offset, count] = [low - (low % pattern.length), Math.ceil(size / pattern.length)];
          context.queue.fillBuffer(buffer, pattern, { offset, size: count * pattern.length });
          for (let at = 0; at < count; at++) model.set(pattern, offset + at * pattern.length);
        }
        expectMatch(await context.queue.readBuffer(buffer, { offset: low, size }), model.subarray(low, low + size));
      }
      expectMatch(await context.queue.readBuffer(buffer), model);
    });

    it('show a pitched image and the sub-buffer under it each other’s changes', async () => {
      const { context } = suite;
      const model = seededRandom(8).bytes(9000);
      const buffer = context.createBuffer({ data: model });
      const format = parseFormat('R/UNORM_INT8');
      const image = context.createImage({
        format,
        width: 5,
        height: 900,
        rowPitch: 7,
        buffer: buffer.subBuffer({ offset: 256 }),
      });
      context.queue.fillImage(image, [1, 0, 0, 0], { origin: [1, 2], region: [3, 800] });
      for (let y = 2; y < 802; y++) model.fill(255, 256 + y * 7 + 1, 256 + y * 7 + 4);
      expectMatch(await context.queue.readBuffer(buffer), model);
      const padded = await context.queue.readImage(image, {
        rowPitch: 7,
        into: model.slice(256).map((byte, at) => (at % 7 < 5 && at < 6300 ? 0 : byte)),
      });
      expectMatch(padded, model.subarray(256));
    });

    it('copy the layers of a 1D array to rows, and within one image', async () => {
      const { context } = suite;
      const format = parseFormat('R/UNSIGNED_INT8');
      const array = context.createImage({ format, width: 2, arraySize: 3, data: Uint8Array.of(1, 2, 3, 4, 5, 6) });
      const flat = context.createImage({ format, width: 4, height: 3 });
      context.queue.copyImage(array, flat, { region: [2, 3, 1] });
      context.queue.copyImage(flat, flat, { region: [2, 2, 1], targetOrigin: [2, 1] });
      expectMatch(await context.queue.readImage(flat), [1, 2, 0, 0, 3, 4, 1, 2, 5, 6, 3, 4]);
    });
  });

  describe('larger than a staging buffer', () => {
    const suite = useContext();

    it.each(['R/UNORM_INT8', 'sRGB/UNORM_INT8'])('return %s as it was written', async (name) => {
      const format = parseFormat(name);
      const [width, height] = [4099, Math.ceil(4200 / elementSize(format))];
      const data = new Uint8Array(width * height * elementSize(format)).map((_, at) => at % 251);
      const image = suite.context.createImage({ format, width, height, data });
      expectMatch(await suite.context.queue.readImage(image), data);
      image.dispose();
    });

    it('read what was there before a later write, however many chunks that takes', async () => {
      const { context } = suite;
      const data = Buffer.alloc(65 * 2 ** 20, 'seven b');
      using buffer = context.createBuffer({ data });
      const reading = context.queue.readBuffer(buffer, { offset: 4 });
      context.queue.writeBuffer(buffer, Uint8Array.of(0), { offset: data.length - 1 });
      expect(data.subarray(4).equals(await reading)).toBe(true);
      expectMatch(await context.queue.readBuffer(buffer, { offset: data.length - 1 }), [0]);
    });

    it('fail a read whose device is lost on the way', async () => {
      const context = createContext(await createGpuBackend());
      const reading = context.queue.readBuffer(context.createBuffer({ size: 65 * 2 ** 20 }));
      gpuDeviceOf(context).destroy();
      await expect(reading).rejects.toThrow(/CL_DEVICE_NOT_AVAILABLE/);
      await context.dispose();
    });
  });
});
