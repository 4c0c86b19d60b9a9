/** The host's half of the checker: the kinds of finding, and reports from the records that a checked kernel keeps. */

import { WASM_FINDING, type WasmKernel } from '@texelcl/compiler';
import { didYouMean, OpenClError } from '@texelcl/formats';
import type { CheckReport, Size3 } from '@texelcl/runtime';
import type { CpuLaunch } from './program';

type Site = WasmKernel['findings'][number];

const KINDS = [
  'buffer-out-of-bounds',
  'local-out-of-bounds',
  'private-out-of-bounds',
  'constant-out-of-bounds',
  'null-pointer',
  'image-read-outside',
  'image-write-outside',
  'address-none-outside',
  'image-format-mismatch',
  'linear-integer-read',
  'integer-coordinate-sampler',
  'unnormalized-repeat',
  'unnormalized-mipmap',
  'non-finite-coordinate',
  'image-read-and-written',
  'barrier-divergence',
  'barrier-after-return',
  'local-memory-race',
];
const WARNINGS: readonly string[] = ['barrier-after-return'];

export function checkSilenced(names: readonly string[]): void {
  const unknown = names.find((name) => !KINDS.includes(name));
  if (unknown === undefined) return;
  const hint = didYouMean(unknown, KINDS) || `; the kinds are ${KINDS.join(', ')}`;
  throw new OpenClError('CL_INVALID_VALUE', `the checker has no kind of report named '${unknown}'${hint}`);
}

/** One report for each kind and place, in source order, with the values of the lowest work-item that a thread saw first. */
export function collectReports(
  heap: DataView,
  launch: CpuLaunch,
  sites: readonly Site[],
  scratch: readonly number[],
): CheckReport[] {
  const found = sites.flatMap((site) =>
    scratch.flatMap((start) => readRecord(heap, start + site.offset, site, launch)),
  );
  found.sort((a, b) => compareLocations(a, b) || compareWorkItems(a.workItem, b.workItem));
  const merged = new Map<string, CheckReport>();
  for (const report of found) {
    const key = JSON.stringify([report.kind, report.location]);
    const first = merged.get(key);
    merged.set(key, first ? { ...first, count: first.count + report.count } : report);
  }
  const silenced = launch.kernel.request.check?.silence ?? [];
  return [...imagesReadAndWritten(launch), ...merged.values()].filter((report) => !silenced.includes(report.kind));
}

function readRecord(heap: DataView, record: number, site: Site, { kernel, offset }: CpuLaunch): CheckReport[] {
  const count = Number(heap.getBigUint64(record + WASM_FINDING.count, true));
  if (count === 0) return [];
  const id = (axis: number): number => heap.getUint32(record + WASM_FINDING.workItem + 4 * axis, true) + offset[axis];
  const values = site.values.map((kind, index) => {
    const at = record + WASM_FINDING.values + 4 * index;
    if (kind === 'float') return shortestDecimal(heap.getFloat32(at, true));
    return kind === 'signed' ? heap.getInt32(at, true) : heap.getUint32(at, true);
  });
  return [
    {
      kind: site.finding,
      severity: WARNINGS.includes(site.finding) ? 'warning' : 'error',
      message: site.message.replaceAll('{}', () => String(values.shift())),
      kernel: kernel.reflection.name,
      location: site.place && { file: site.place.file, line: site.place.line, column: site.place.column },
      workItem: [id(0), id(1), id(2)],
      count,
    },
  ];
}

function shortestDecimal(float: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(float.toPrecision(digits)));
  return candidates.find((candidate) => Math.fround(candidate) === float) ?? float;
}

function compareLocations({ location: a }: CheckReport, { location: b }: CheckReport): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column;
}

function compareWorkItems(a: Size3 = [0, 0, 0], b: Size3 = [0, 0, 0]): number {
  return a[2] - b[2] || a[1] - b[1] || a[0] - b[0];
}

/** OpenCL API, "Setting Kernel Arguments": one image may not be given as both a read and a written argument. */
function imagesReadAndWritten({ kernel, args }: CpuLaunch): CheckReport[] {
  const { name, parameters, place } = kernel.reflection;
  const images = parameters.flatMap((parameter, index) => {
    const argument = args[index];
    return parameter.kind === 'image' && argument.kind === 'image' ? [{ ...parameter, ...argument.image }] : [];
  });
  return images.flatMap((first, index) =>
    images.slice(index + 1).flatMap((second): CheckReport[] => {
      const overlap = first.address < second.address + second.size && second.address < first.address + first.size;
      if (!overlap || (first.access === second.access && first.access !== 'read_write')) return [];
      const message = `one image is passed as both ${first.access} '${first.name}' and ${second.access} '${second.name}'`;
      return [{ kind: 'image-read-and-written', severity: 'error', message, kernel: name, location: place, count: 1 }];
    }),
  );
}
