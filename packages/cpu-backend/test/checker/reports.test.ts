import type { ImageFormat } from '@texelcl/formats';
import type { CheckReport, Context } from '@texelcl/runtime';
import { describeOnDevices } from '@texelcl/test-support';
import { expect, it } from 'vitest';

const FLOAT: ImageFormat = { order: 'RGBA', type: 'FLOAT' };
const UINT: ImageFormat = { order: 'RGBA', type: 'UNSIGNED_INT8' };
const FENCE = 'barrier(CLK_LOCAL_MEM_FENCE);';

interface Setup {
  readonly format?: ImageFormat;
  readonly numMipLevels?: number;
  readonly sameImage?: boolean;
  readonly silence?: string[];
  readonly global?: number;
  readonly offset?: number;
}

/** Runs 8 work-items in groups of 4, on a buffer of 8 ints and images of 8 x 1. The lines start at line 4. */
async function check(context: Context, lines: string[], setup: Setup = {}): Promise<readonly CheckReport[]> {
  const { format = FLOAT, numMipLevels, sameImage, silence = [], global = 8, offset = 0 } = setup;
  const text = `constant int table[4] = {1, 2, 3, 4};
    kernel void k(global int *buffer, global int *none, local int *tile, read_only image2d_t src, write_only image2d_t dst) {
    int i = get_global_id(0), l = get_local_id(0);
    ${lines.join('\n')}
  }`;
  const program = await context.buildProgram({ name: 'k.cl', text }, { check: { silence } });
  const src = context.createImage({ format, width: 8, height: 1, numMipLevels });
  for (let level = 0; level < (numMipLevels ?? 1); level++) context.queue.fillImage(src, [0, 0, 0, 0], { level });
  const dst = sameImage ? src : context.createImage({ format: FLOAT, width: 8, height: 1 });
  const args = [context.createBuffer({ data: new Int32Array(8) }), null, 16, src, dst];
  const event = context.queue.run(program.kernel(), args, { global, local: 4, offset });
  await event.done;
  return event.reports;
}

const read = (sampler: string, coordinate: string, kind = 'f'): string =>
  `buffer[i] = read_image${kind}(src, ${sampler}, ${coordinate}).x;`;
const EDGE = 'CLK_ADDRESS_CLAMP_TO_EDGE';

// The fault is on the last line; then come the first work-item to meet it, the count, and words of the message.
const FAULTS: [kind: string, lines: string[], workItem: number, count: number, message: RegExp, setup?: Setup][] = [
  ['buffer-out-of-bounds', ['buffer[i + 2] = 1;'], 6, 2, /write of 4 bytes at byte offset 32 .*'buffer'.* 32 bytes/],
  ['buffer-out-of-bounds', ['tile[l] = buffer[i - 1];'], 0, 1, /read of 4 bytes at byte offset -4/],
  ['buffer-out-of-bounds', ['atomic_inc(buffer + 8);'], 0, 8, /atomic update/],
  ['buffer-out-of-bounds', ['buffer[i] = 1;'], 8, 4, /offset 32/, { offset: 4 }],
  ['buffer-out-of-bounds', ['buffer[i] = 1;'], 8, 2 ** 18 - 8, /offset 32/, { global: 2 ** 18 }],
  ['global-memory-race', ['int v = buffer[i ^ 1];', FENCE, 'buffer[i] = v + 1;'], 0, 8, /with CLK_GLOBAL_MEM_FENCE$/],
  ['local-out-of-bounds', ['tile[l + 1] = 1;'], 3, 2, /offset 16 .*'tile'.* 16 bytes/],
  ['private-out-of-bounds', ['int a[4] = {i, i, i, i};', 'buffer[i] = a[i];'], 4, 4, /offset 16 .*'a'/],
  [
    'private-out-of-bounds',
    ['int a[4] = {i, i, i, i};', 'for (int n = 0; n <= 4; n++) buffer[i] += a[n];'],
    0,
    8,
    /offset 16/,
  ],
  ['constant-out-of-bounds', ['buffer[i] = table[i];'], 4, 4, /'table'/],
  ['null-pointer', ['buffer[i] = none[i];'], 0, 8, /no object/],
  ['image-write-outside', ['write_imagef(dst, (int2)(i + 1, 0), 0);'], 7, 1, /\(8, 0\)/],
  ['image-read-outside', ['buffer[i] = read_imagef(src, (int2)(i - 3, 0)).x;'], 0, 3, /\(-3, 0\)/],
  ['address-none-outside', [read('CLK_ADDRESS_NONE', '(int2)(i, i)')], 1, 7, /\(1, 1\)/],
  ['address-none-outside', [read('CLK_ADDRESS_NONE', '(float2)(i + 1.25f, 0.5f)')], 7, 1, /8\.25/],
  ['image-format-mismatch', [read(EDGE, '(int2)(i, 0)')], 0, 8, /read_imagef/, { format: UINT }],
  ['image-format-mismatch', ['write_imagei(dst, (int2)(i, 0), 0);'], 0, 8, /write_imagei/],
  [
    'linear-integer-read',
    [read(`${EDGE} | CLK_FILTER_LINEAR`, '(float2)(1, 0.5f)', 'ui')],
    0,
    8,
    /LINEAR/,
    { format: UINT },
  ],
  [
    'integer-coordinate-sampler',
    [read(`${EDGE} | CLK_NORMALIZED_COORDS_TRUE`, '(int2)(2, 0)')],
    0,
    8,
    /with CLK_NORMALIZED_COORDS_TRUE$/,
  ],
  ['unnormalized-repeat', [read('CLK_ADDRESS_REPEAT', '(float2)(0.5f)')], 0, 8, /NORMALIZED/],
  ['unnormalized-mipmap', [read(EDGE, '(float2)(0.5f), 1.0f')], 0, 8, /NORMALIZED/, { numMipLevels: 2 }],
  ['non-finite-coordinate', [read(EDGE, '(float2)(1.0f / (i - 2), 0.5f)')], 2, 1, /Infinity/],
  ['barrier-divergence', [`if (l != 3) ${FENCE} else ${FENCE}`], 3, 2, /another barrier/],
  ['barrier-after-return', ['if (i > 5) return;', FENCE], 6, 2, /has returned/],
  [
    'local-memory-race',
    ['tile[l] = i + 1;', 'if (l > 0) buffer[i] = tile[l - 1];'],
    1,
    6,
    /read at byte offset 0 of 'tile'.*\(0, 0, 0\)/,
  ],
  [
    'local-memory-race',
    ['if (l == 1) buffer[i] = tile[2];', 'tile[l] = i;'],
    2,
    2,
    /write at byte offset 8.*\(1, 0, 0\)/,
  ],
  ['local-memory-race', ['tile[0] = i;'], 1, 6, /write/],
  ['local-memory-race', ['if (l == 0) tile[0] = 5;', 'if (l == 1) atomic_inc(tile);'], 1, 2, /atomic update/],
  ['local-memory-race', ['tile[l] = i + 1; barrier(CLK_GLOBAL_MEM_FENCE);', 'buffer[i] = tile[3 - l];'], 0, 8, /FENCE/],
];

const CLEAN: [title: string, lines: string[]][] = [
  ['an exchange across a barrier', ['tile[l] = i;', FENCE, 'buffer[i] = tile[3 - l];']],
  ['a reduction', ['tile[l] = i;', `for (int n = 2; n > 0; n /= 2) { ${FENCE} if (l < n) tile[l] += tile[l + n]; }`]],
  ['atomics on one word', ['tile[l] = 0;', FENCE, 'atomic_add(tile, i);', FENCE, 'buffer[i] = tile[0];']],
  ['equal values stored to one word', ['tile[0] = 7;', 'buffer[i] = tile[0];']],
  ['neighbouring bytes of one word', ['((local uchar *)tile)[l] = i;', FENCE, 'buffer[i] = tile[0];']],
  ['an access that a condition keeps inside', ['if (i + 2 < 8) buffer[i + 2] = i < 4 ? table[i] : 0;']],
  ['a clamped read outside an image', [read(EDGE, '(int2)(i - 9, 4)')]],
  ['a barrier that whole groups skip', [`if (get_group_id(0) == 1) ${FENCE}`]],
];

describeOnDevices(
  'the checker',
  (device) => {
    it.each(FAULTS)('reports %s in %j', async (kind, lines, workItem, count, message, setup) => {
      const reports = await check(device.context, lines, setup);
      const last = reports.findLast((report) => report.kind === kind);
      expect(last).toMatchObject({ kernel: 'k', workItem: [workItem, 0, 0], count });
      expect(last?.location).toMatchObject({ file: 'k.cl', line: 3 + lines.length });
      expect(last?.message).toMatch(message);
      expect(last?.severity).toBe(kind === 'barrier-after-return' ? 'warning' : 'error');
      expect(reports.filter((report) => report.severity === 'error' && report.kind !== kind)).toEqual([]);
    });

    it('reports one image that is both read and written', async () => {
      const copy = ['write_imagef(dst, (int2)(i, 0), read_imagef(src, (int2)(i, 0)));'];
      const reports = await check(device.context, copy, { sameImage: true });
      expect(reports).toMatchObject([{ kind: 'image-read-and-written', message: /'src'.*'dst'/ }]);
    });

    it.each(CLEAN)('finds nothing in %s', async (_, lines) => {
      expect(await check(device.context, lines)).toEqual([]);
    });

    it('leaves out the kinds that are silenced', async () => {
      const reports = await check(device.context, ['buffer[i + 1] = table[i];'], {
        silence: ['constant-out-of-bounds'],
      });
      expect(reports.map((report) => report.kind)).toEqual(['buffer-out-of-bounds']);
    });

    it('refuses to silence a kind that does not exist', async () => {
      await expect(check(device.context, [], { silence: ['local-memory-races'] })).rejects.toThrow(
        /did you mean 'local-memory-race'/,
      );
    });
  },
  ['cpu'],
);
