/** A case that failed or crashed, as a C program. */
import { type CallLog, checkedProgram, cProgram, type Expectation, type RecordedCall } from '@texelcl/reproducer';
import type { DeviceInfo } from '@texelcl/runtime';
import { callTrail, sectionOf } from './fault';
import type { CaseResult } from './report';
import type { Case } from './selection';

/** Where a result was seen. */
export interface Sighting {
  readonly device: DeviceInfo;
  readonly seed: number;
}

export function reproducerOf(
  result: CaseResult,
  sighting: Sighting,
  log: CallLog,
  expected: readonly Expectation[],
): string | undefined {
  return checkedProgram(log, heading(result, sighting), expected);
}

/** The result of a case whose process died or hung, from the calls that it told of. */
export function cutShort(
  { query, definition, params }: Case,
  ending: Pick<CaseResult, 'status' | 'message' | 'durationMs'>,
  calls: readonly RecordedCall[],
  sighting: Sighting,
): CaseResult {
  const trail = callTrail(calls);
  const result = { query, ...ending, spec: sectionOf(trail.call ?? '') ?? definition.spec, ...trail };
  if (calls.length === 0 || calls.some(({ statements }) => statements === undefined)) return result;
  const errors = definition.rightErrors?.(params);
  return { ...result, reproducer: cProgram({ comment: heading(result, sighting), calls, errors }) };
}

function heading({ query, status, message, spec, call, detail }: CaseResult, { device, seed }: Sighting): string {
  return [
    `${status.toUpperCase()}: ${message}`,
    `on       ${device.name} (${device.driver})`,
    `call     ${call}`,
    `spec     ${spec}`,
    `found by texelcl cts --seed ${seed} ${query}`,
    ...(detail ? ['', detail] : []),
  ].join('\n');
}
