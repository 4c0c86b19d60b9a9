import { generateMipmaps as computeChain, levelLayout } from '@texelcl/formats';
import type { Command } from './backend';
import type { Image } from './memory';
import type { Event } from './scheduler';
import type { Session } from './session';
import { imageBox } from './transfers';

/** The chain is computed on the host, so that every device and every format gets the same bytes. */
export function generateMipmaps(session: Session, image: Image): Event {
  imageBox(session, 'the image', image, {});
  const { descriptor, handle } = image;
  const transfer = (kind: 'readImage' | 'writeImage', level: number, chain: Uint8Array): Command => {
    const { width, height, slices, offsetBytes, sizeBytes, rowPitchBytes, slicePitchBytes } = levelLayout(
      descriptor,
      level,
    );
    const box = { x: 0, y: 0, z: 0, level, width, height, depth: slices };
    const data = chain.subarray(offsetBytes, offsetBytes + sizeBytes);
    return { kind, image: handle, box, data, rowPitch: rowPitchBytes, slicePitch: slicePitchBytes };
  };
  return session.perform('generateMipmaps', async () => {
    if (descriptor.numMipLevels === 1) return;
    const base = new Uint8Array(levelLayout(descriptor).sizeBytes);
    await session.carryOut(transfer('readImage', 0, base));
    const chain = computeChain(descriptor, base);
    for (let level = 1; level < descriptor.numMipLevels; level++)
      await session.carryOut(transfer('writeImage', level, chain));
  });
}
