/** What the page is told of a run that has ended. */
import { describeChecks } from '@texelcl/compiler/internal';
import type { PreparedJob } from '@texelcl/jobs';
import type { Event } from '@texelcl/runtime';
import { feedsOf } from '../project/inputs';
import type { Finished, Printed, PrintedLine } from './protocol';
import { descriptorOf, launchOf, outputsOf, type Run } from './results';

const MAX_PRINTED = 500;
const MAX_SHOWN_BYTES = 2 ** 16;
const MAX_SHOWN_NUMBERS = 256;

export async function summarise(
  run: Run,
  events: readonly Event[],
  elapsedMs: number,
  warnings: readonly string[],
): Promise<Finished> {
  const { request, prepared } = run;
  const { steps, objects, context } = prepared;
  const latestFirst = steps.toReversed().flatMap((launch) => outputsOf(run, launch));
  const images = [...objects.keys()].flatMap((name) => {
    const descriptor = descriptorOf(run, name);
    return descriptor ? [{ name, descriptor, isWritten: latestFirst.includes(name) }] : [];
  });
  const buffers: [string, string][] = [];
  for (const [name, { kind }] of objects) {
    if (kind === 'buffer' && steps.some(({ writes }) => writes.includes(name)))
      buffers.push([name, await bufferText(prepared, name)]);
  }
  const deviceMs = events.reduce((sum, { deviceTimeMs = Number.NaN }) => sum + deviceTimeMs, 0);
  return {
    kind: 'finished',
    deviceName: context.device.name,
    milliseconds: deviceMs > 0 ? deviceMs : elapsedMs,
    seconds: request.seconds,
    images,
    result: latestFirst.find((name) => descriptorOf(run, name)),
    bottomUp: feedsOf(request.job.images).has('scene'),
    buffers: Object.fromEntries(buffers),
    ranges: request.job.steps.map((_, step) => launchOf(run, step)?.range.global ?? []),
    printed: printedLines(events),
    reports: events.flatMap(({ reports }) => reports),
    checks: describeChecks(),
    warnings,
  };
}

/** As on a terminal, a call goes on where the last one stopped. */
function printedLines(events: readonly Event[]): Printed {
  const calls = events.flatMap(({ printed }) => printed);
  const shown = calls.slice(0, MAX_PRINTED);
  const lines: PrintedLine[] = [];
  for (const { text, place } of shown) {
    const last = lines.at(-1);
    if (last && !last.text.endsWith('\n')) lines[lines.length - 1] = { ...last, text: last.text + text };
    else lines.push({ text, place });
  }
  return { lines, calls: calls.length, shownCalls: shown.length };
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
