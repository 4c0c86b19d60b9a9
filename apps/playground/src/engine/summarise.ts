/** What the page is told of a run that has ended. */
import type { PreparedJob } from '@texelcl/jobs';
import type { Event } from '@texelcl/runtime';
import type { Finished, PrintedLine } from './protocol';

const MAX_PRINTED = 500;
const MAX_SHOWN_BYTES = 2 ** 16;
const MAX_SHOWN_NUMBERS = 256;

export async function summarise(
  prepared: PreparedJob,
  events: readonly Event[],
  elapsedMs: number,
  warnings: readonly string[],
): Promise<Finished> {
  const { steps, objects, context } = prepared;
  const writerOf = (name: string): number | undefined => {
    const index = steps.findLastIndex(({ writes }) => writes.includes(name));
    return index < 0 ? undefined : index;
  };
  const images = [...objects].flatMap(([name, object]) =>
    object.kind === 'image' ? [{ name, descriptor: object.memory.descriptor, writer: writerOf(name) }] : [],
  );
  const buffers: [string, string][] = [];
  for (const [name, object] of objects) {
    if (object.kind === 'buffer' && writerOf(name) !== undefined)
      buffers.push([name, await bufferText(prepared, name)]);
  }
  const deviceMs = events.reduce((sum, { deviceTimeMs = Number.NaN }) => sum + deviceTimeMs, 0);
  return {
    kind: 'finished',
    deviceName: context.device.name,
    milliseconds: deviceMs > 0 ? deviceMs : elapsedMs,
    images,
    result: steps
      .toReversed()
      .flatMap(({ writes }) => writes)
      .find((name) => objects.get(name)?.kind === 'image'),
    buffers: Object.fromEntries(buffers),
    printed: printedLines(events),
    reports: events.flatMap(({ reports }) => reports),
    warnings,
  };
}

function printedLines(events: readonly Event[]): PrintedLine[] {
  const calls = events.flatMap(({ printed }) => printed);
  if (calls.length <= MAX_PRINTED) return calls;
  return [...calls.slice(0, MAX_PRINTED), { text: `Only the first ${MAX_PRINTED} calls are shown.` }];
}

async function bufferText(prepared: PreparedJob, name: string): Promise<string> {
  const object = prepared.objects.get(name);
  if (object?.kind !== 'buffer') return '';
  const { memory, element } = object;
  if (element.kind !== 'number' || memory.size > MAX_SHOWN_BYTES) {
    return `${memory.size / element.size} elements of ${element.name}; Save writes them to a file`;
  }
  const numbers = new TextDecoder()
    .decode(await prepared.encode(name, 'values.json'))
    .replace(/[[\]"\n]/g, '')
    .split(', ');
  const shown = numbers
    .slice(0, MAX_SHOWN_NUMBERS)
    .map((text) => (/\.\d{7}/.test(text) ? Number(Number(text).toPrecision(7)) : text));
  return shown.join(', ') + (numbers.length > shown.length ? ', …' : '');
}
