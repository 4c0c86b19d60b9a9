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

function orderRow(order) {
  const infos = INFOS.filter((info) => info.order === order);
  const [{ swizzle, channels, depth }] = infos;
  const read = swizzle.map((source) => ({ zero: 0, one: 1 })[source] ?? 'rgba'[channels[source].component]);
  const types = infos.map(({ type }) => type);
  const listed = PLAIN.every((type) => types.includes(type))
    ? ['plain', ...types.filter((type) => !PLAIN.includes(type))]
    : types;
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
  const { packed, channels, elementSize, kind, encoding } = infos.find(({ order }) => order === 'RGBA') ?? infos[0];
  const bits = packed
    ? channels
        .map(({ component, offsetBits, bits }) => `${'RGBA'[component]} ${offsetBits + bits - 1}:${offsetBits}`)
        .join(', ')
    : `${channels[0].minCode} to ${channels[0].maxCode}`;
  const size = packed ? `${elementSize} a pixel` : `${channels[0].bits / 8} a channel`;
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
    `There are ${ALL_FORMATS.length} formats. "Plain" stands for ${PLAIN.join(', ')}.`,
    table(['Order', 'Value', 'A read gives', 'Border', 'Types'], ...CHANNEL_ORDERS.map(orderRow)),
    table(['Type', 'Value', 'Bytes', 'Built-in', 'Codes or bits'], ...CHANNEL_TYPES.map(typeRow)),
  ];
  const page = readFileSync(new URL(PAGE, import.meta.url), 'utf8');
  const marked = /(<!-- generated -->\n\n)[\s\S]*(<!-- end of generated -->)/;
  expect(page).toMatch(marked);
  await expect(page.replace(marked, `$1${tables.join('\n\n')}\n\n$2`)).toMatchFileSnapshot(PAGE);
});
