import { elementSize } from '@texelcl/formats';
import {
  fillRegion,
  isLegalRead,
  judgeWrite,
  PRECISION,
  pixelOffset,
  readImage,
  undefinedBehavior,
  writeImage,
} from '@texelcl/sampler-reference';
import { matchesRead, matchesStore, readVectors, storeVectors } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';

const flatten = (sets) => sets.flatMap(({ id, image, probes }) => probes.map((probe) => ({ id, image, probe })));
const copy = (image) => ({ ...image, data: image.data.slice() });
const reads = flatten(readVectors());

describe('the answers of real implementations, and of the specification where they disagree', () => {
  it('are what every read gives', () => {
    expect(reads.length).toBeGreaterThan(13000);
    expect(reads.filter(({ image, probe }) => !matchesRead(probe, readImage(image, probe.read))).slice(0, 3)).toEqual(
      [],
    );
  });

  it('are defined, and legal at the tightest precision', () => {
    const refused = reads.filter(
      ({ image, probe }) =>
        undefinedBehavior(image, probe.read).length > 0 ||
        !isLegalRead(image, probe.read, probe.expect, PRECISION.exact),
    );
    expect(refused.slice(0, 3)).toEqual([]);
  });

  it('are what every write stores, and are judged legal', () => {
    const writes = flatten(storeVectors('write'));
    const wrong = writes.filter(({ image, probe }) => {
      const target = copy(image);
      writeImage(target, probe, probe.color);
      const { format } = image.descriptor;
      const pixel = target.data.subarray(pixelOffset(image.descriptor, probe)).subarray(0, elementSize(format));
      return !matchesStore(image, probe, pixel) || !judgeWrite(format, probe.color, probe.expect).legal;
    });
    expect(writes.length).toBeGreaterThan(1539);
    expect(wrong.slice(0, 3)).toEqual([]);
  });

  it('are what every fill stores', () => {
    const fills = flatten(storeVectors('fill'));
    const wrong = fills.filter(({ image, probe }) => {
      const target = copy(image);
      fillRegion(target, probe, probe.region, probe.color);
      return !matchesStore(image, probe, target.data);
    });
    expect(fills.length).toBeGreaterThan(1443);
    expect(wrong.slice(0, 3)).toEqual([]);
  });
});
