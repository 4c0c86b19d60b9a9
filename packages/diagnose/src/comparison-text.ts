/** A comparison as a report for people. */
import type { CheckReport, DeviceInfo } from '@texelcl/runtime';
import { diagnosisText, vectorText } from '@texelcl/sampler-reference';
import type { Comparison, StepComparison } from './compare';
import type { Difference } from './differences';
import type { Finding } from './examine';
import { accessText, counted, indent, placeText, type TracedAccess } from './trace';

const NAMES = ['A', 'B'];

export function comparisonText(comparison: Comparison): string {
  const { devices, outputs, steps, decisiveStep, reports } = comparison;
  return [
    devices.map((device, i) => `${NAMES[i]}: ${device.backend}: ${deviceText(device)}`).join('\n'),
    outputs.map(differenceText).join('\n'),
    steps.length > 0 ? stepsText(steps) : '',
    decisiveStep?.finding ? findingText(decisiveStep, decisiveStep.finding) : '',
    reports.map(reportText).join('\n'),
    `verdict: ${verdictText(comparison)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function deviceText({ name, driver }: DeviceInfo): string {
  return driver ? `${name} (${driver})` : name;
}

function differenceText({ object, kind, format, count, total, largest, mean, largestUlps }: Difference): string {
  const things = counted(total, kind === 'image' ? 'pixel' : 'element');
  if (count === 0) return `${object} (${format}): all ${things} are equal`;
  const short = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(3)));
  const codes = kind === 'image' ? counted(largest, 'code') : String(largest);
  const size = largestUlps === undefined ? codes : `${short(largest)} (${short(largestUlps)} ulp)`;
  const most = largest === Infinity ? 'some are NaN or infinite on one device only' : `by at most ${size}`;
  return `${object} (${format}): ${count} of ${things} differ (${short((100 * count) / total)}%), ${most}, ${short(mean)} on average`;
}

function stepsText([first, ...later]: readonly StepComparison[]): string {
  const name = ({ index, kernel }: StepComparison): string => `step ${index + 1}, '${kernel}'`;
  const others = later.length > 0 ? `\nfrom equal inputs, these differ too: ${later.map(name).join('; ')}` : '';
  return `first differing step: ${name(first)}, in ${first.differences.map(({ object }) => object).join(' and ')}${others}`;
}

function findingText({ kernel }: StepComparison, { element, workItem, accesses, device, diagnosis }: Finding): string {
  const place = element.at.length === 1 ? `[${element.at[0]}]` : vectorText(element.at);
  const stored = `at ${place}${element.level ? ` of level ${element.level}` : ''}, A stores ${vectorText(element.values[0])} and B ${vectorText(element.values[1])}`;
  if (!workItem) return `${stored}; no work-item of '${kernel}' writes there`;
  const who = `work-item (${workItem.join(', ')}) of '${kernel}'`;
  const shown = accesses?.[device ?? 0] ?? accesses?.[1];
  if (!accesses || !shown) return `${stored}; the image reads of ${who} agree`;
  const each = accesses.map((access, i) => `${NAMES[i]} ${valueText(access, shown)}`);
  const judged =
    diagnosis ??
    accesses
      .map((access) => (access?.kind === 'read' ? access.diagnosis : undefined))
      .find((one) => one && one.verdict !== 'correct');
  const steps =
    shown.kind === 'read' && shown.diagnosis
      ? { ...shown, diagnosis: { verdict: 'correct', causes: [] } as const }
      : shown;
  return [
    `${stored}; in ${who} the devices part at`,
    accessText(steps),
    indent([...each, ...(judged ? [diagnosisText(judged)] : [])].join('\n')),
  ].join('\n');
}

function valueText(access: TracedAccess | undefined, shown: TracedAccess): string {
  if (!access) return 'makes no such call';
  const elsewhere = placeText(access.place) === placeText(shown.place) ? '' : `, on line ${access.place.line}`;
  const coord = vectorText(access.kind === 'read' ? access.read.coord : access.coord);
  return `${access.kind}s ${vectorText(access.value)} at ${coord}${elsewhere}`;
}

function reportText({ severity, kind, message, location, count }: CheckReport): string {
  return `${location ? `${placeText(location)}: ` : ''}${severity}[${kind}]: ${message} (${counted(count, 'time')})`;
}

function verdictText({ verdict, devices, decisiveStep, reports }: Comparison): string {
  const finding = decisiveStep?.finding;
  const access = finding?.accesses?.[finding.device ?? 0];
  switch (verdict) {
    case 'identical':
      return `the results are identical${reports.length > 0 ? ', but the kernel has undefined behaviour, so other devices may differ' : ''}`;
    case 'device-fault': {
      const device = finding?.device ?? 0;
      return `${NAMES[device]}, ${deviceText(devices[device])}, breaks the specification${access ? ` in ${access.builtin} at ${placeText(access.place)}` : ''}`;
    }
    case 'undefined-behavior': {
      const report = reports.find(({ severity, kernel }) => severity === 'error' && kernel === decisiveStep?.kernel);
      const place = finding?.kind === 'undefined' ? access?.place : report?.location;
      return `the kernel has undefined behaviour${place ? ` at ${placeText(place)}` : ''}, so neither device is wrong`;
    }
    case 'legal': {
      const filtered = access?.kind === 'read' && access.explanation?.sampler.filter === 'linear';
      const reasons: Partial<Record<Finding['kind'], string>> = {
        reading: filtered ? 'the precision of filtering' : 'the precision of a read',
        arithmetic: 'the precision of math',
      };
      return `both are legal: they differ by ${(finding && reasons[finding.kind]) ?? 'how a write is rounded'}`;
    }
    case 'unexplained':
      return 'unexplained: no image call is wrong, and the values that the kernel computes differ by more than 1 part in 1024. Look for a threshold or a cancellation that magnifies a last-bit difference, or for a race';
  }
}
