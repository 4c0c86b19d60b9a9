/** Reports, from the records that a checked kernel keeps. */

import { CHECK_KINDS, type CheckKind, WASM_FINDING, type WasmKernel } from '@texelcl/compiler/internal';
import type { CheckReport, Size3 } from '@texelcl/runtime';
import type { CpuLaunch } from '../kernel';
import { addressOf } from '../objects';

type Code = Pick<WasmKernel, 'findings' | 'uses'>;
type Site = Code['findings'][number];

const KINDS: Readonly<Record<string, CheckKind>> = CHECK_KINDS;

/**
 * One report for each kind and place, in source order, with the values of the lowest work-item. `withoutHistory` names
 * the arguments in which the kernel could not look for races.
 */
export function collectReports(
  heap: DataView,
  launch: CpuLaunch,
  code: Code,
  scratch: number,
  withoutHistory: readonly string[],
): CheckReport[] {
  const silenced = launch.kernel.request.check?.silence ?? [];
  const counted = code.findings.filter(
    (site) => heap.getBigUint64(scratch + site.offset + WASM_FINDING.count, true) > 0,
  );
  const shown = counted.filter(({ finding }) => !silenced.includes(finding));
  const found = shown
    .filter((site) => !shown.some((cause) => followsFrom(site, cause)))
    .map((site) => readRecord(heap, scratch + site.offset, site, code, launch))
    .sort((a, b) => compareLocations(a, b) || compareWorkItems(a.workItem, b.workItem));
  const merged = new Map<string, CheckReport>();
  for (const report of found) {
    const key = JSON.stringify([report.kind, report.location]);
    const first = merged.get(key);
    merged.set(key, first ? { ...first, count: first.count + report.count } : report);
  }
  const unchecked = withoutHistory.map((name) =>
    aboutKernel(launch, 'races-not-checked', `there is no memory left in which to look for races on '${name}'`),
  );
  return [...imagesReadAndWritten(launch), ...unchecked, ...merged.values()].filter(
    (report) => !silenced.includes(report.kind),
  );
}

/** Whether one finding is only an effect of another. */
function followsFrom(effect: Site, cause: Site): boolean {
  // Those that a divergent barrier lets go first have returned when the others reach theirs.
  if (effect.finding === 'barrier-after-return') return cause.finding === 'barrier-divergence';
  // A work-item that is ahead of the one which writes reads what is not yet there.
  return (
    effect.finding.startsWith('uninitialized') && cause.finding.endsWith('-race') && effect.memory === cause.memory
  );
}

function readRecord(heap: DataView, record: number, site: Site, { uses }: Code, launch: CpuLaunch): CheckReport {
  const word = (field: number): number => heap.getUint32(record + field, true);
  const id = (axis: number): number => word(WASM_FINDING.workItem + 4 * axis) + launch.offset[axis];
  const values = site.values.map((kind, index) => {
    const field = WASM_FINDING.values + 4 * index;
    if (kind === 'float') return shortestDecimal(heap.getFloat32(record + field, true));
    return kind === 'signed' ? word(field) | 0 : word(field);
  });
  const use = word(WASM_FINDING.use) > 0 ? uses[word(WASM_FINDING.use) - 1] : undefined;
  const place = site.place ?? use?.place;
  let message = site.message.replaceAll('{}', () => String(values.shift()));
  if (use) message += `; the result ${use.effect}`;
  if (use?.place && use.place.file !== place?.file) message += ` at ${use.place.file}:${use.place.line}`;
  else if (use?.place && use.place.line !== place?.line) message += ` on line ${use.place.line}`;
  return {
    kind: site.finding,
    severity: KINDS[site.finding].severity,
    message,
    kernel: launch.kernel.reflection.name,
    location: place && { file: place.file, line: place.line, column: place.column },
    workItem: [id(0), id(1), id(2)],
    count: Number(heap.getBigUint64(record + WASM_FINDING.count, true)),
  };
}

function aboutKernel({ kernel }: CpuLaunch, kind: keyof typeof CHECK_KINDS, message: string): CheckReport {
  const { name, place } = kernel.reflection;
  return { kind, severity: KINDS[kind].severity, message, kernel: name, location: place, count: 1 };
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
function imagesReadAndWritten(launch: CpuLaunch): CheckReport[] {
  const images = launch.kernel.reflection.parameters.flatMap((parameter, index) => {
    const argument = launch.args[index];
    return parameter.kind === 'image' && argument.kind === 'image' ? [{ ...argument.image, ...parameter }] : [];
  });
  return images.flatMap((first, index) =>
    images.slice(index + 1).flatMap((second): CheckReport[] => {
      const overlap =
        addressOf(first) < addressOf(second) + second.size && addressOf(second) < addressOf(first) + first.size;
      if (!overlap || (first.access === second.access && first.access !== 'read_write')) return [];
      const message = `one image is passed as both ${first.access} '${first.name}' and ${second.access} '${second.name}'`;
      return [aboutKernel(launch, 'image-read-and-written', message)];
    }),
  );
}
