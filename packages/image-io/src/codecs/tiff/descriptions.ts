/** What ImageJ, OME and tifffile write of a stack in the first page's ImageDescription, and what we write there. */

import { Refusal } from '../../errors';
import type { Geometry } from '../../file-image';
import { spacingOf, unitOf, unitRatio } from '../../geometry';
import type { Raster } from '../../raster';
import type { Directory } from './directory';

export interface Axes {
  readonly writer?: 'ImageJ' | 'OME' | 'tifffile';
  /** The one that changes from page to page comes first. */
  readonly order: string;
  /** How many pages there are along depth, channel and time. */
  readonly sizes: Readonly<Record<'Z' | 'C' | 'T', number>>;
  readonly geometry?: Geometry;
  /** Something to warn of. */
  readonly remark?: string;
}

const count = (text: string | undefined): number => (/^[1-9]\d{0,8}$/.test(text ?? '') ? Number(text) : 1);

export function describedAxes(tags: Directory, pages: number): Axes | undefined {
  const text = tags.text('ImageDescription');
  if (text.startsWith('ImageJ=')) return imageJAxes(text, tags, pages);
  if (/<(\w+:)?OME\b/.test(text)) return omeAxes(text, tags, pages);
  return text.startsWith('{"shape"') ? tifffileAxes(text, tags, pages) : undefined;
}

/** Lines such as `slices=12`. The spacing across is in the resolution tags. */
function imageJAxes(text: string, tags: Directory, pages: number): Axes {
  const field = (name: string): string | undefined => new RegExp(`^${name}=(.*)$`, 'm').exec(text)?.[1].trim();
  const images = field('images') === undefined ? pages : count(field('images'));
  const [Z, C, T] = ['slices', 'channels', 'frames'].map((name) => count(field(name)));
  const unit = unitOf(field('unit'));
  const [y, z] = ['yunit', 'zunit'].map((name) => unitRatio(unitOf(field(name)), unit));
  const spacing = spacingOf([
    1 / tags.number('XResolution', 1),
    y / tags.number('YResolution', 1),
    z * Number(field('spacing')),
  ]);
  const sizes = Z * C * T === images ? { Z, C, T } : { Z: images, C: 1, T: 1 };
  return { writer: 'ImageJ', order: 'CZT', sizes, geometry: unit || field('spacing') ? { spacing, unit } : undefined };
}

/** XML, of which only the attributes of the first `Pixels` element and its `TiffData` matter here. */
function omeAxes(text: string, tags: Directory, pages: number): Axes | undefined {
  const [, first, ...later] = text.split(/<(?:\w+:)?Pixels\s/);
  if (!first) return undefined;
  const attribute = (element: string, name: string): string | undefined =>
    new RegExp(`(?:^|\\s)${name}\\s*=\\s*["']([^"']*)`).exec(element.slice(0, element.indexOf('>')))?.[1];
  const [Z, channels, T] = ['SizeZ', 'SizeC', 'SizeT'].map((name) => count(attribute(first, name)));
  const sizes = { Z, C: Math.ceil(channels / tags.number('SamplesPerPixel', 1)), T };
  const order = /^XY(ZCT|ZTC|CZT|CTZ|TZC|TCZ)$/.exec(attribute(first, 'DimensionOrder') ?? '')?.[1] ?? 'ZCT';
  // The micro sign may be written as a character reference.
  const units = [...'XYZ'].map((axis) =>
    unitOf(attribute(first, `PhysicalSize${axis}Unit`)?.replace(/&#\w+;/, 'u') ?? 'um'),
  );
  const lengths = [...'XYZ'].map(
    (axis, index) => Number(attribute(first, `PhysicalSize${axis}`)) * unitRatio(units[index], units[0]),
  );
  const geometry = lengths.some(Number.isFinite) ? { spacing: spacingOf(lengths), unit: units[0] } : undefined;

  if (new Set(first.match(/FileName\s*=\s*"[^"]*"/g)).size > 1) {
    const remark = 'it is one file of an OME set, and its own pages were read in their order';
    return { writer: 'OME', order, sizes: { Z: pages, C: 1, T: 1 }, geometry, remark };
  }
  for (const data of first.split(/<(?:\w+:)?TiffData\b/).slice(1)) {
    const index = [...order].reduceRight(
      (sum, axis) => sum * sizes[axis as 'Z'] + Number(attribute(data, `First${axis}`) ?? 0),
      0,
    );
    if (index !== Number(attribute(data, 'IFD') ?? 0))
      throw new Refusal('OME-TIFF whose pages are not in its DimensionOrder is not supported');
  }
  return {
    writer: 'OME',
    order,
    sizes,
    geometry,
    remark: later.length > 0 ? `only the first of its ${later.length + 1} OME images was read` : undefined,
  };
}

/** JSON such as `{"shape": [5, 12, 480, 640], "axes": "TZYX"}`. The axes before a page's own are those of the stack. */
function tifffileAxes(text: string, tags: Directory, pages: number): Axes | undefined {
  const shape = /"shape":\s*\[([\d, ]*)\]/.exec(text)?.[1].split(',').map(Number) ?? [];
  const pageLength = tags.number('ImageWidth', 1) * tags.number('ImageLength', 1) * tags.number('SamplesPerPixel', 1);
  let inPage = 1;
  while (inPage < pageLength && shape.length > 0) inPage *= shape.pop() ?? 1;
  const total = shape.reduce((product, side) => product * side, 1);
  if (inPage !== pageLength || (total !== pages && !text.includes('"truncated": true'))) return undefined;
  const letters = /"axes":\s*"(\w*)"/.exec(text)?.[1].slice(0, shape.length) ?? '';
  if (/^[ZCT]+$/.test(letters) && new Set(letters).size === shape.length) {
    const [Z, C, T] = [...'ZCT'].map((axis) => shape[letters.indexOf(axis)] ?? 1);
    return {
      writer: 'tifffile',
      order: [...new Set([...[...letters].reverse(), ...'ZCT'])].join(''),
      sizes: { Z, C, T },
    };
  }
  const Z = shape.findLast((side) => side > 1) ?? 1;
  return { writer: 'tifffile', order: 'ZCT', sizes: { Z, C: 1, T: total / Z } };
}

export function imageJDescription({ depth = 1, geometry }: Raster): string {
  const lines = ['ImageJ=1.11a', `images=${depth}`, `slices=${depth}`];
  if (geometry) lines.push(`spacing=${geometry.spacing[2]}`, `unit=${unitOf(geometry.unit) ?? 'pixel'}`);
  return `${lines.join('\n')}\n`;
}

export function omeDescription({ width, height, depth = 1, channels, sampleType, geometry }: Raster): string {
  const unit = unitOf(geometry?.unit)?.replace('um', '&#181;m') ?? 'pixel';
  const lengths = (geometry?.spacing ?? []).map(
    (length, index) => ` PhysicalSize${'XYZ'[index]}="${length}" PhysicalSize${'XYZ'[index]}Unit="${unit}"`,
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06"><Image ID="Image:0">',
    `<Pixels ID="Pixels:0" DimensionOrder="XYZCT" Type="${sampleType === 'float32' ? 'float' : sampleType}" Interleaved="${channels > 1}"`,
    ` SizeX="${width}" SizeY="${height}" SizeZ="${depth}" SizeC="${channels}" SizeT="1"${lengths.join('')}>`,
    `<Channel ID="Channel:0:0" SamplesPerPixel="${channels}"/><TiffData IFD="0" PlaneCount="${depth}"/>`,
    '</Pixels></Image></OME>',
  ].join('');
}
