/** Fills a mip chain. A texel is the mean of the area that it covers in the level above, so odd sizes lose nothing. */
import {
  generateMipmaps as computeChain,
  formatInfo,
  type ImageDescriptor,
  type ImageType,
  levelLayout,
} from '@texelcl/formats';
import type { BackendProgram, Box, Command, Launch, LaunchArgument, Resource, Size3 } from './backend';
import type { Image } from './memory';
import { swapLayers } from './regions';
import type { Session } from './session';
import type { Event } from './ticket';
import { imageBox } from './transfers';
import type { Placement } from './wait-lists';

/** An axis keeps its size (layers, or a side of 1), halves, or goes from 2n + 1 texels to n. */
const REDUCE = `
float weight(int tap, int p, int from, int to) {
  return from == to ? 1.0f : from == 2 * to ? 0.5f : (tap == 0 ? to - p : tap == 1 ? to : p + 1) / (float)from;
}

kernel void reduce(read_only IMAGE above, write_only IMAGE level, int4 from, int4 to) {
  int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  int4 first = from == to ? p : 2 * p;
  int4 taps = from == to ? (int4)1 : from - 2 * to + 2;
  float4 mean = 0;
  for (int z = 0; z < taps.z; z++)
    for (int y = 0; y < taps.y; y++)
      for (int x = 0; x < taps.x; x++)
        mean += weight(x, p.x, from.x, to.x) * weight(y, p.y, from.y, to.y) * weight(z, p.z, from.z, to.z) *
                read_imagef(above, (first + (int4)(x, y, z, 0)).LANES);
  write_imagef(level, p.LANES, mean);
}`;

const LANES: Partial<Record<ImageType, string>> = { '1d': 'x', '1d_array': 'xy', '2d': 'xy' };

const programs = new WeakMap<Session, Map<ImageType, BackendProgram>>();

export function generateMipmaps(session: Session, image: Image, placement: Placement): Event {
  imageBox(session, 'the image', image, {});
  // A float cannot hold every integer, and a native driver may be unable to write the format from a kernel.
  const onDevice = formatInfo(image.format).kind === 'f' && image.access !== 'write_only' && !session.backend.driver;
  const generate = async (): Promise<void> => {
    if (image.numMipLevels > 1) await (onDevice ? reduceOnDevice : reduceOnHost)(session, image);
  };
  return session.perform('generateMipmaps', generate, [image.handle], placement);
}

/** One launch cannot both read and write an image, so each level is made in an image of its own and copied in. */
async function reduceOnDevice(session: Session, image: Image): Promise<void> {
  const { descriptor, handle } = image;
  const [{ handle: kernel }] = (await reducer(session, image.type)).kernels;
  const extent = ({ width, height, depth }: Box): Size3 => swapLayers(image, [width, height, depth]);
  const int4 = (box: Box): LaunchArgument => ({
    kind: 'value',
    bytes: new Uint8Array(Int32Array.of(...extent(box), 1).buffer),
  });
  const scratch: Resource[] = [];
  try {
    const commands = laterLevels(descriptor).flatMap((level): Command[] => {
      const box = wholeLevel(descriptor, level);
      const above = scratch.at(-1) ?? handle;
      const reduced = createLevel(session, descriptor, level);
      scratch.push(reduced);
      const args: Launch['args'] = [
        { kind: 'image', image: above },
        { kind: 'image', image: reduced },
        int4(wholeLevel(descriptor, level - 1)),
        int4(box),
      ];
      return [
        {
          kind: 'launch',
          kernel,
          args,
          dimensions: 3,
          global: extent(box),
          offset: [0, 0, 0],
          local: undefined,
          timed: false,
          signal: undefined,
        },
        { kind: 'copyImage', source: reduced, sourceBox: { ...box, level: 0 }, target: handle, targetBox: box },
      ];
    });
    await session.carryOut(...commands);
  } finally {
    for (const each of scratch) each.dispose();
  }
}

async function reducer(session: Session, type: ImageType): Promise<BackendProgram> {
  const built = programs.get(session) ?? new Map<ImageType, BackendProgram>();
  const program =
    built.get(type) ??
    (await session.buildProgram({
      sources: [{ name: 'generateMipmaps', text: REDUCE }],
      options: `-D IMAGE=image${type}_t -D LANES=${LANES[type] ?? 'xyzw'}`,
      headers: {},
      filtering: 'exact',
      disableOptimizations: ['specialize-scalars'],
    }));
  programs.set(session, built.set(type, program));
  return program;
}

function createLevel(session: Session, image: ImageDescriptor, level: number): Resource {
  const { width, height, slices, rowPitchBytes: rowPitch, slicePitchBytes: slicePitch } = levelLayout(image, level);
  const descriptor = { ...image, width, height, depth: slices / image.arraySize, numMipLevels: 1 };
  return session.backend.createImage({
    label: `level ${level}`,
    access: 'read_write',
    hostAccess: 'none',
    descriptor,
    rowPitch,
    slicePitch,
  });
}

async function reduceOnHost(session: Session, { descriptor, handle }: Image): Promise<void> {
  const transfer = (kind: 'readImage' | 'writeImage', level: number, chain: Uint8Array): Command => {
    const {
      offsetBytes,
      sizeBytes,
      rowPitchBytes: rowPitch,
      slicePitchBytes: slicePitch,
    } = levelLayout(descriptor, level);
    return {
      kind,
      image: handle,
      box: wholeLevel(descriptor, level),
      data: chain.subarray(offsetBytes, offsetBytes + sizeBytes),
      rowPitch,
      slicePitch,
    };
  };
  const base = new Uint8Array(levelLayout(descriptor).sizeBytes);
  await session.carryOut(transfer('readImage', 0, base));
  const chain = computeChain(descriptor, base);
  await session.carryOut(...laterLevels(descriptor).map((level) => transfer('writeImage', level, chain)));
}

function laterLevels({ numMipLevels }: ImageDescriptor): number[] {
  return Array.from({ length: numMipLevels - 1 }, (_, index) => index + 1);
}

function wholeLevel(image: ImageDescriptor, level: number): Box {
  const { width, height, slices } = levelLayout(image, level);
  return { x: 0, y: 0, z: 0, level, width, height, depth: slices };
}
