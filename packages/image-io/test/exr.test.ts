import { decodeImage, encodeImage } from '@texelcl/image-io';
import { describeWith } from '@texelcl/test-support';
import { beforeAll, expect, test } from 'vitest';
import { imageOf, numbers, openImageIo, useScratch } from './scratch';

const { run, read } = useScratch();
const words = (line) => line.split(' ');
const floats = ({ data }) => numbers(Float32Array, data);

describeWith([openImageIo], 'OpenEXR from OpenImageIO', () => {
  const COMPRESSIONS = ['none', 'rle', 'zips', 'zip', 'piz', 'pxr24', 'b44', 'b44a', 'dwaa', 'dwab'];
  const cases = COMPRESSIONS.flatMap((compression) =>
    ['half', 'float'].flatMap((type) =>
      ['scanline', 'tile 32 16'].map((layout) => [
        `${compression}-${type}-${layout[0]}`,
        `-d ${type} --${layout} --compression ${compression}`,
      ]),
    ),
  );
  const oiiotool = (line) => run('oiiotool', '--threads', '1', ...words(line));

  beforeAll(() => {
    // A ramp with a flat box and some noise, so that no compression gives up and stores it as it is.
    const picture =
      '--pattern fill:left=-1,0,2,0:right=9,1,0,1 75x41 4 --noise:type=salt:portion=0.02:value=3 --box:color=1,2,3,1:fill=1 8,8,40,30';
    oiiotool(`${picture} ${cases.map(([name, options]) => `${options} -o ${name}.exr`).join(' ')}`);
    oiiotool(`-d float --compression none ${cases.map(([name]) => `${name}.exr -o ${name}.tif`).join(' ')}`);
  });

  test.each(cases)('%s is read as it reads it', async (name) => {
    const [ours, theirs] = [floats(await read(`${name}.exr`)), floats(await read(`${name}.tif`))];
    const worst = ours.reduce(
      (gap, value, i) => Math.max(gap, Math.abs(value - theirs[i]) / Math.max(0.01, Math.abs(theirs[i]))),
      0,
    );
    expect(ours).toHaveLength(75 * 41 * 4);
    // A cosine transform may round the other way before a curve that makes one step of a half about five.
    expect(worst).toBeLessThanOrEqual(name.startsWith('dwa') ? 0.005 : 0);
  });

  test.each([
    ['beauty.R,beauty.G,beauty.B,depth.Z', undefined, [1, 2, 3, 1], 'depth'],
    ['beauty.R,beauty.G,beauty.B,depth.Z', 'depth', [4], undefined],
    ['R,G', undefined, [1, 2], undefined],
    ['X,Y,Z', undefined, [1, 2, 3, 1], undefined],
    ['Y,A', undefined, [1, 1, 1, 2], undefined],
    ['R,G,B,Z', undefined, [1, 2, 3, 1], 'Z'],
    ['R,G,B,Z', 'G', [2], undefined],
  ])('the channels %s, with the part %s, are %j', async (names, part, expected, leftOut) => {
    const count = names.split(',').length;
    oiiotool(`--pattern constant:color=${[1, 2, 3, 4].slice(0, count)} 1x1 ${count} --chnames ${names} -o named.exr`);
    const image = await read('named.exr', { part });
    expect([floats(image), image.warnings]).toEqual([
      expected,
      leftOut ? [expect.stringMatching(`left out.* ${leftOut}$`)] : [],
    ]);
  });

  test('the data window is read, with a warning if it is not the display window', async () => {
    oiiotool('--pattern fill:left=0:right=3 4x1 1 --origin -2+7 --fullsize 9x9+0+0 -d float -o window.exr');
    const image = await read('window.exr');
    expect([floats(image), image.warnings]).toEqual([
      [0, 1, 2, 3],
      [expect.stringContaining('4 x 1 at (-2, 7), was read, and is not its display window, 9 x 9')],
    ]);
  });

  test('deep samples are composited from the nearest, and a later part can be chosen', async () => {
    const sample = (colour) => `--pattern constant:color=${colour} 2x2 5 --chnames R,G,B,A,Z --deepen`;
    oiiotool(`${sample('0,1,0,1,9')} ${sample('0.25,0,0,0.25,2')} --deepmerge -o deep.exr`);
    const deep = await read('deep.exr');
    expect([floats(deep).slice(12), deep.warnings[1]]).toEqual([[0.25, 0.75, 0, 1], expect.stringContaining('deep')]);
    const part = (name, value) => `--pattern constant:color=${value} 1x1 1 --attrib oiio:subimagename ${name}`;
    oiiotool(`${part('left', 1)} ${part('right', 2)} --siappend -o parts.exr`);
    expect(floats(await read('parts.exr', { part: 'right' }))).toEqual([2]);
  });
});

test('subsampled luminance and chroma become RGB', async () => {
  const text = (value) => Buffer.from(`${value}\0`);
  const ints = (...values) => Buffer.from(Int32Array.from(values).buffer);
  const attribute = (name, type, value) => Buffer.concat([text(name), text(type), ints(value.length), value]);
  const channels = [
    ['BY', 2],
    ['RY', 2],
    ['Y', 1],
  ].flatMap(([name, sampling]) => [text(name), ints(2, 0, sampling, sampling)]);
  const header = Buffer.concat([
    ints(20000630, 2),
    attribute('channels', 'chlist', Buffer.concat([...channels, text('')])),
    attribute('compression', 'compression', Buffer.of(0)),
    ...['dataWindow', 'displayWindow'].map((name) => attribute(name, 'box2i', ints(0, 0, 1, 1))),
    text(''),
  ]);
  // The colour (0.2, 0.4, 0.8), by the weights of Rec. 709. Only the first row has chroma.
  const y = 0.2126 * 0.2 + 0.7152 * 0.4 + 0.0722 * 0.8;
  const rows = [Float32Array.of(0.8 / y - 1, 0.2 / y - 1, y, y), Float32Array.of(y, y)].map((row, index) =>
    Buffer.concat([ints(index, row.byteLength), Buffer.from(row.buffer)]),
  );
  const file = Buffer.concat([header, ints(header.length + 16, 0, header.length + 16 + rows[0].length, 0), ...rows]);
  expect(
    floats(await decodeImage(file, 'a.exr'))
      .slice(12)
      .map((value) => value.toFixed(3)),
  ).toEqual(['0.200', '0.400', '0.800', '1.000']);
});

test("a PNG's colours are multiplied by alpha for OpenEXR, and divided on the way back", async () => {
  const png = await decodeImage(
    await encodeImage(imageOf('RGBA/UNORM_INT8', [1, 1], Uint8Array.of(255, 0, 51, 128)), 'a.png'),
    'a.png',
  );
  const exr = await decodeImage(await encodeImage(png, 'a.exr'), 'a.exr');
  expect(floats(exr).map((value) => value.toFixed(5))).toEqual(
    [128 / 255, 0, (0.2 * 128) / 255, 128 / 255].map((value) => value.toFixed(5)),
  );
  expect(floats(await decodeImage(await encodeImage(exr, 'b.exr'), 'b.exr'))).toEqual(floats(exr));
  expect(numbers(Uint16Array, (await decodeImage(await encodeImage(exr, 'b.png'), 'b.png')).data)).toEqual([
    65535,
    0,
    51 * 257,
    128 * 257,
  ]);
});
