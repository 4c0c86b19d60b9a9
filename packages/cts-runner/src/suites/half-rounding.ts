import { floatToHalf } from '@texelcl/formats';
import type { Expectation } from '@texelcl/reproducer';
import type { CaseContext } from '../case-context';
import { nonEmpty } from '../fault';

const SOURCE = `kernel void write_halves(write_only image2d_t image, global const float4 *colors) {
  int x = get_global_id(0);
  write_imagef(image, (int2)(x, 0), colors[x]);
}`;

/** The Khronos suite's probes: the floats at, just below and just above four multiples of half a half's step. */
const PROBE_BITS = [0x3f001000, 0x3f002000, 0x3f003000, 0x3f004000].flatMap((bits) => [bits - 1, bits, bits + 1]);

/** How the device rounds a float that is written to a half channel. Fails the case if it is in neither legal way. */
export function halfRounding(t: CaseContext): Promise<'rte' | 'rtz'> {
  return t.once('half rounding', async () => {
    const { context } = t;
    const floats = new Float32Array(Uint32Array.from(PROBE_BITS).buffer);
    const width = floats.length / 4;
    const image = t.own(context.createImage({ format: { order: 'RGBA', type: 'HALF_FLOAT' }, width, height: 1 }));
    const colors = t.own(context.createBuffer({ data: floats }));
    await t.launch(SOURCE, { image, colors }, width);
    const halves = await context.queue.readImage(image, { into: new Uint16Array(floats.length) });
    const mode = (['rte', 'rtz'] as const).find((each) =>
      floats.every((value, i) => floatToHalf(value, each) === halves[i]),
    );
    const detail = `${SOURCE}\n\nwrote  ${floats.join(' ')}\ngot    ${Array.from(halves, (half) => half.toString(16)).join(' ')}`;
    if (mode) return mode;
    // A device that rounds each float in one of the two ways, but not all in the same, breaks none of these.
    const expected = Array.from(floats).flatMap((value, i): Expectation[] => {
      const [low, high] = [floatToHalf(value, 'rtz'), floatToHalf(value, 'rte')];
      if (halves[i] === low || halves[i] === high) return [];
      return [
        {
          kind: 'bits',
          what: `the half for ${value}`,
          at: halves.subarray(i),
          offsetBits: 0,
          bits: 16,
          runs: [[low, high]],
        },
      ];
    });
    const message = 'floats are rounded to half neither to nearest even nor toward zero';
    return t.failWith({ message, detail, expected: nonEmpty(expected) });
  });
}
