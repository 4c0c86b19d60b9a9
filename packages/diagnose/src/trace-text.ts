/** A trace as a report for people. */
import type { SourcePlace } from '@texelcl/compiler';
import { formatName } from '@texelcl/formats';
import { bytesText, diagnosisText, explanationText, vectorText } from '@texelcl/sampler-reference';
import type { Trace, TracedAccess, TracedBufferAccess } from './trace';

export function traceText({ kernel, workItem, accesses, bufferAccesses = [], truncated }: Trace): string {
  const all = [
    ...bufferAccesses.map((access) => ({ access, time: access.imageCallsBefore, text: bufferAccessText(access) })),
    ...accesses.map((access, time) => ({ access, time, text: accessText(access) })),
  ].sort((a, b) => a.time - b.time);
  const count = (noun: string, ...kinds: string[]): string =>
    counted(all.filter(({ access }) => kinds.includes(access.kind)).length, noun);
  const counts = [count('read', 'read', 'load'), count('write', 'write', 'store')];
  if (bufferAccesses.some(({ kind }) => kind === 'atomic')) counts.push(count('atomic', 'atomic'));
  if (truncated) counts.push('and more that are not listed');
  return [
    `work-item (${workItem.join(', ')}) of '${kernel}': ${counts.join(', ')}`,
    ...all.map(({ text }, index) => `${index + 1}. ${text}`),
  ].join('\n\n');
}

const BUFFER_WORDS = {
  load: { what: 'read', preposition: 'from', label: 'read' },
  store: { what: 'write', preposition: 'to', label: 'write' },
  atomic: { what: 'atomic', preposition: 'on', label: 'found' },
} as const;

const row = (label: string, text: string): string => label.padEnd(10) + text;

export function bufferAccessText(access: TracedBufferAccess): string {
  const { kind, builtin, place, buffer, isOutside, value, sourceLine } = access;
  const { what, preposition, label } = BUFFER_WORDS[kind];
  const details = [sourceLine, row(label, `${vectorText(value)} at ${elementText(access)}`)];
  if (isOutside) details.push(row('undefined', 'that is outside the buffer'));
  return `${placeText(place)}: ${builtin ?? what} ${preposition} '${buffer}'\n${indent(details.filter(Boolean).join('\n'))}`;
}

export function elementText({ element, byteOffset }: TracedBufferAccess): string {
  return element === undefined ? `byte ${byteOffset}` : `[${element}], byte ${byteOffset}`;
}

export function accessText(access: TracedAccess): string {
  const heading = `${placeText(access.place)}: ${access.builtin} ${access.kind === 'read' ? 'from' : 'to'} '${access.image}'`;
  return `${heading}\n${indent([access.sourceLine, ...detailLines(access)].filter(Boolean).join('\n'))}`;
}

function detailLines(access: TracedAccess): string[] {
  if (access.kind === 'write') {
    const { coord, level, value, format, bytes } = access;
    return [
      row('write', `${vectorText(value)} at ${vectorText(coord)}${level ? ` of level ${level}` : ''}`),
      bytes
        ? row('stores', `${bytesText(bytes)} as ${formatName(format)}`)
        : row('undefined', 'that is outside the image'),
    ];
  }
  const { explanation, diagnosis, read, value } = access;
  if (!explanation || !diagnosis) return [row('read', `${vectorText(value)} at ${vectorText(read.coord)}`)];
  const judged = diagnosis.verdict === 'correct' ? [] : [row('got', vectorText(value)), diagnosisText(diagnosis)];
  return [explanationText(explanation), ...judged];
}

export function placeText({ file, line, column }: SourcePlace): string {
  return `${file}:${line}:${column}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '   ');
}
