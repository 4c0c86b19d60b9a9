import { type BitField, type ErrorCode, formatName, type ImageFormat, type ImageType } from '@texelcl/formats';
import type { ImageUse } from '@texelcl/runtime';
import { cFormat, cImageType, cList, cNumber, cString } from './c-text';
import type { CallLog, Fetched } from './call-log';
import { USE_FLAGS } from './memory';
import { cProgram, type RecordedCall } from './program';

/** What a right driver gives. `at` is a view into the host memory that a read or a mapping filled, and starts at the value. */
export type Expectation =
  /** A 32-bit value lies from `low` to `high`. A `low` of NaN asks for a NaN. */
  | {
      readonly kind: 'range';
      readonly what: string;
      readonly at: ArrayBufferView;
      readonly type: 'float' | 'int' | 'uint';
      readonly low: number;
      readonly high: number;
    }
  /** Up to 32 bits, as an unsigned number, lie in one of these runs. */
  | ({
      readonly kind: 'bits';
      readonly what: string;
      readonly at: ArrayBufferView;
      readonly runs: readonly (readonly [first: number, last: number])[];
    } & BitField)
  /** What the last query or mapping answered, by its name in `ImageInfo`, `SamplerState` or `DriverMapping`. */
  | { readonly kind: 'answer'; readonly name: string; readonly low: number; readonly high: number }
  /** The device offers this format. */
  | { readonly kind: 'format'; readonly format: ImageFormat; readonly imageType: ImageType; readonly use: ImageUse }
  /** Some call fails, with one of these codes. */
  | { readonly kind: 'error'; readonly codes: readonly ErrorCode[] };

/**
 * A C file that makes the calls and then checks the expectations. Undefined if the log cannot be replayed, or if an
 * expectation is about memory that no call filled.
 */
export function checkedProgram(
  log: CallLog,
  comment: string,
  expectations: readonly Expectation[] = [],
): string | undefined {
  const checks = expectations.flatMap((each) => (each.kind === 'error' ? [] : [checkOf(log, each)]));
  if (!log.replayable || !checks.every((check) => check !== undefined)) return undefined;
  const errors = expectations.flatMap((each) => (each.kind === 'error' ? each.codes : []));
  return cProgram({ comment, calls: log.calls, checks, errors });
}

/** The calls that lead to what `expectation` is about. The last of them is the one that showed it. */
export function callsLeadingTo(log: CallLog, expectation?: Expectation): RecordedCall[] {
  if (expectation?.kind === 'format') {
    const { use, imageType } = expectation;
    return [{ text: `clGetSupportedImageFormats(context, ${USE_FLAGS[use]}, ${cImageType(imageType)}, ...)` }];
  }
  const upTo = (call?: RecordedCall): RecordedCall[] => log.calls.slice(0, call && log.calls.indexOf(call) + 1);
  if (expectation?.kind === 'answer') {
    const answer = log.answers.get(expectation.name);
    return answer ? [...upTo(answer.call).slice(0, -1), { text: answer.text }] : upTo();
  }
  return upTo(expectation && 'at' in expectation ? locate(log, expectation.at)?.fetched.call : undefined);
}

function checkOf(log: CallLog, expectation: Exclude<Expectation, { kind: 'error' }>): string | undefined {
  const between = (what: string, value: string, low: number, high: number): string =>
    `expect_between(${cString(what)}, ${value}, ${cNumber(low)}, ${cNumber(high)});`;
  if (expectation.kind === 'format') {
    const { format, imageType, use } = expectation;
    return between(
      `whether ${formatName(format)} is offered`,
      `is_offered(${USE_FLAGS[use]}, ${cImageType(imageType)}, ${cFormat(format)})`,
      1,
      1,
    );
  }
  if (expectation.kind === 'answer') {
    const { name, low, high } = expectation;
    const answer = log.answers.get(name);
    return answer && between(name, answer.value, low, high);
  }
  const found = locate(log, expectation.at);
  if (!found) return undefined;
  const pointer = found.fetched.pointerTo(found.offset);
  if (expectation.kind === 'range')
    return between(expectation.what, `*(cl_${expectation.type} *)(${pointer})`, expectation.low, expectation.high);
  const { what, offsetBits, bits, runs } = expectation;
  return `expect_in(${cString(what)}, bits_at(${pointer}, ${offsetBits}, ${bits}), ${runs.length}, ${cList('cl_uint', runs.flat())});`;
}

function locate(
  log: CallLog,
  { buffer, byteOffset }: ArrayBufferView,
): { fetched: Fetched; offset: number } | undefined {
  const fetched = log.fetched.findLast(
    ({ data }) => data.buffer === buffer && byteOffset >= data.byteOffset && byteOffset < data.byteOffset + data.length,
  );
  return fetched && { fetched, offset: byteOffset - fetched.data.byteOffset };
}
