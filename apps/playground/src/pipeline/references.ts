/** Where a job's texts name its images and buffers: whole, as `src`, or in arithmetic, as `src.width` and `level[i]`. */
import type { Job } from '../project/flat-job';
import { mapTexts, mapValues, own } from '../project/project';

const NAME_IN_ARITHMETIC = /(?<![\w.])[A-Za-z_]\w*(?=\.[a-z]|\[)/g;
/** The fields of an image or buffer that hold neither a name nor arithmetic. */
const OTHER_FIELDS = ['file', 'output', 'format', 'type'];

/** The object or list that a text such as `level[i + 1]` refers to. */
export function declaredName(job: Job, reference: string): string {
  const [list] = reference.split('[');
  return (own(job.images, list) ?? own(job.buffers, list))?.count === undefined ? reference : list;
}

/** The objects that the steps are given, and those that these take their size or storage from, or lend it to. */
export function objectsInUse(job: Job): Set<string> {
  const used = new Set<string>();
  const add = (name: string): string => {
    used.add(name);
    return name;
  };
  mapNames({ ...job, images: {}, buffers: {} }, add);
  const specs = { ...job.images, ...job.buffers };
  // The loop also visits the names that are added during it.
  for (const name of used) {
    mapNamesInSpec(own(specs, name) ?? {}, add);
    for (const [view, { over }] of Object.entries(specs)) if (over === name) add(view);
  }
  return used;
}

/** A copy of the job in which `change` has replaced every text that may be an object's name. */
export function mapNames(job: Job, change: (name: string) => string): Job {
  const inTexts = <Value>(value: Value): Value => mapTexts(value, (text) => mapNamesInText(text, change));
  const inTable = <Spec extends object>(table: Record<string, Spec> = {}): Record<string, Spec> =>
    Object.fromEntries(Object.entries(table).map(([name, spec]) => [change(name), mapNamesInSpec(spec, change)]));
  return {
    ...job,
    constants: inTexts(job.constants),
    images: inTable(job.images),
    buffers: inTable(job.buffers),
    steps: job.steps.map(({ kernel, program, ...settings }) => ({ kernel, program, ...inTexts(settings) })),
  };
}

function mapNamesInSpec<Spec extends object>(spec: Spec, change: (name: string) => string): Spec {
  return mapValues(spec as Record<string, unknown>, (value, field) =>
    OTHER_FIELDS.includes(field) ? value : mapTexts(value, (text) => mapNamesInText(text, change)),
  ) as Spec;
}

function mapNamesInText(text: string, change: (name: string) => string): string {
  const whole = change(text);
  return whole === text ? text.replace(NAME_IN_ARITHMETIC, (name) => change(name)) : whole;
}
