import { readFileSync } from 'node:fs';
import { ALL_FORMATS, borderColor, CHANNEL_ORDERS, CHANNEL_TYPES, CL_ENUMS, formatInfo } from '@texelcl/formats';
import { expect, it } from 'vitest';

const PAGE = '../../../docs/formats.md';
const INFOS = ALL_FORMATS.map(formatInfo);
const hex = (value) => `0x${value.toString(16).toUpperCase()}`;

/** Padded as the Markdown formatter pads it. */
function table(...rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  return [rows[0], widths.map((width) => '-'.repeat(width)), ...rows.slice(1)]
    .map((row) => `| ${row.map((cell, column) => String(cell).padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

const PLAIN = INFOS.filter(({ order }) => order === 'Rx').map(({ type }) => type);
const TOP_BITS = CHANNEL_TYPES.filter((type) => /\dX\d/.test(type));

function orderRow(order) {
  const infos = INFOS.filter((info) => info.order === order);
  const [{ swizzle, channels, depth }] = infos;
  const read = swizzle.map((source) => ({ zero: 0, one: 1 })[source] ?? 'rgba'[channels[source].component]);
  const types = infos.map(({ type }) => type);
  let listed = types;
  for (const [name, members] of Object.entries({ plain: PLAIN, 'top bits': TOP_BITS })) {
    if (members.every((type) => types.includes(type)))
      listed = [name, ...listed.filter((type) => !members.includes(type))];
  }
  const shown = (color) => (depth ? color[0] : `(${color.join(', ')})`);
  return [
    order,
    hex(CL_ENUMS.channelOrder.value(order)),
    depth ? 'depth' : shown(read),
    shown(borderColor(infos[0])),
    listed.join(', '),
  ];
}

function typeRow(type) {
  const infos = INFOS.filter((info) => info.type === type);
  const { packed, channels, elementSize, pixelsPerGroup, kind, encoding } =
    infos.find(({ order }) => order === 'RGBA') ?? infos[0];
  const isPerChannel = new Set(infos.map((info) => info.elementSize)).size > 1;
  const bits =
    packed && pixelsPerGroup === 1
      ? (isPerChannel ? channels.slice(0, 1) : channels)
          .map(
            ({ component, offsetBits, bits }) =>
              `${isPerChannel ? 'bits' : 'RGBA'[component]} ${offsetBits + bits - 1}:${offsetBits}`,
          )
          .join(', ')
      : `${channels[0].minCode} to ${channels[0].maxCode}`;
  const size = isPerChannel ? `${elementSize / channels.length} a channel` : `${elementSize} a pixel`;
  return [
    type,
    hex(CL_ENUMS.channelType.value(type)),
    size,
    `read_image${kind}`,
    encoding === 'float' ? `binary${channels[0].bits}` : bits,
  ];
}

it('has the format table in the docs; `vitest -u` rewrites it', async () => {
  const tables = [
    `There are ${ALL_FORMATS.length} formats. "Plain" stands for ${PLAIN.join(', ')}, and "top bits" for ${TOP_BITS.join(', ')}.`,
    table(['Order', 'Value', 'A read gives', 'Border', 'Types'], ...CHANNEL_ORDERS.map(orderRow)),
    table(['Type', 'Value', 'Bytes', 'Built-in', 'Codes or bits'], ...CHANNEL_TYPES.map(typeRow)),
  ];
  const page = readFileSync(new URL(PAGE, import.meta.url), 'utf8');
  const marked = /(<!-- generated -->\n\n)[\s\S]*(<!-- end of generated -->)/;
  expect(page).toMatch(marked);
  await expect(page.replace(marked, `$1${tables.join('\n\n')}\n\n$2`)).toMatchFileSnapshot(PAGE);
});
