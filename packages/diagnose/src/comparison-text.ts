/** A comparison as a report for people. */
import type { CheckReport, DeviceInfo } from '@texelcl/runtime';
import { diagnosisText, vectorText } from '@texelcl/sampler-reference';
import type { ArithmeticComparison, Parting, PartingCause } from './arithmetic';
import type { Comparison, StepComparison } from './compare';
import type { Difference } from './differences';
import type { Finding } from './examine';
import type { TracedAccess, TracedBufferAccess } from './trace';
import { accessText, bufferAccessText, counted, elementText, indent, placeText } from './trace-text';

const NAMES = ['A', 'B'];

export function comparisonText(comparison: Comparison): string {
  const { devices, outputs, steps, decisiveStep, reports } = comparison;
  return [
    devices.map((device, i) => `${NAMES[i]}: ${device.backend}: ${deviceText(device)}`).join('\n'),
    outputs.map(differenceText).join('\n'),
    steps.length > 0 ? stepsText(steps) : '',
    decisiveStep?.finding ? findingText(decisiveStep, decisiveStep.finding) : '',
    decisiveStep?.finding?.arithmetic ? arithmeticText(decisiveStep.finding.arithmetic) : '',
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

function findingText({ kernel }: StepComparison, finding: Finding): string {
  const { element, workItem, accesses, bufferAccesses, device, diagnosis } = finding;
  const place = element.at.length === 1 ? `[${element.at[0]}]` : vectorText(element.at);
  const stored = `at ${place}${element.level ? ` of level ${element.level}` : ''}, A stores ${vectorText(element.values[0])} and B ${vectorText(element.values[1])}`;
  if (!workItem) return `${stored}; no work-item of '${kernel}' writes there`;
  const who = `work-item (${workItem.join(', ')}) of '${kernel}'`;
  const shown = accesses?.[device ?? 0] ?? accesses?.[1];
  const inBuffer = bufferAccesses?.[0] ?? bufferAccesses?.[1];
  if (!shown && bufferAccesses && inBuffer) {
    const heading = bufferAccessText(inBuffer).split('\n').slice(0, 2);
    const each = bufferAccesses.map((access, i) => indent(`${NAMES[i]} ${bufferValueText(access)}`));
    return [`${stored}; in ${who} the devices part at`, ...heading, ...each].join('\n');
  }
  if (!accesses || !shown) return `${stored}, from ${who}`;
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

function bufferValueText(access: TracedBufferAccess | undefined): string {
  if (!access) return 'makes no such access';
  const verb = { load: 'reads', store: 'writes', atomic: 'finds' }[access.kind];
  return `${verb} ${vectorText(access.value)} at ${elementText(access)}${access.isOutside ? ', outside the buffer' : ''}`;
}

const CAUSES: Readonly<Record<PartingCause, string>> = {
  fused: 'A device may fuse a multiply and an add.',
  division: 'A division may be 2.5 ulp off.',
  function: 'That is within the precision of the function.',
  native: 'The precision of this function is for each device to choose.',
  read: 'That is within the precision of a read.',
  'other-work-item': 'It reads memory that other work-items write.',
};

function arithmeticText({ first, magnified, brokenBound, truncated }: ArithmeticComparison): string {
  if (!first)
    return truncated
      ? 'its arithmetic agrees as far as it could be recorded'
      : 'when it records its values, they all agree: the difference comes from another work-item, or from how a compiler optimises the kernel';
  const notes = first.causes.map((cause) => CAUSES[cause]);
  if (brokenBound)
    notes.push(`OpenCL requires a result within ${brokenBound.ulps} ulp of ${vectorText([brokenBound.exact])}.`);
  return [
    `${brokenBound ? 'a function is wrong' : 'their arithmetic first parts'} at ${partingText(first, notes)}`,
    ...(magnified ? [`and is far apart from ${partingText(magnified, [])}`] : []),
  ].join('\n');
}

function partingText({ place, sourceLine, builtin, results }: Parting, notes: readonly string[]): string {
  const each = results.map((result, i) => {
    if (!result) return `${NAMES[i]} does not come here`;
    const call = result.args.length > 0 ? `${builtin}(${result.args.map(vectorText).join(', ')}) = ` : '';
    return `${NAMES[i]} has ${call}${vectorText(result.value)}`;
  });
  return `${placeText(place)}\n${indent([sourceLine, ...each, ...notes].filter(Boolean).join('\n'))}`;
}

function reportText({ severity, kind, message, location, count }: CheckReport): string {
  return `${location ? `${placeText(location)}: ` : ''}${severity}[${kind}]: ${message} (${counted(count, 'time')})`;
}

function verdictText({ verdict, devices, decisiveStep, reports }: Comparison): string {
  const finding = decisiveStep?.finding;
  const side = finding?.device ?? 0;
  const access = finding?.accesses?.[side] ?? finding?.bufferAccesses?.[side];
  switch (verdict) {
    case 'identical':
      return `the results are identical${reports.length > 0 ? ', but the checker has reports, so other devices may differ' : ''}`;
    case 'device-fault': {
      const call = access ?? finding?.arithmetic?.first;
      return `${NAMES[side]}, ${deviceText(devices[side])}, breaks the specification${call ? ` in ${call.builtin} at ${placeText(call.place)}` : ''}`;
    }
    case 'undefined-behavior': {
      const cause = decisiveStep?.cause;
      const place = cause?.location ?? access?.place;
      const what = cause?.severity === 'warning' ? 'leaves its result to the device' : 'has undefined behaviour';
      const isSmall = finding && finding.kind !== 'undefined' && finding.kind !== 'unexplained';
      const aside = isSmall ? `; the difference that was traced needs no more than ${legalReason(finding)}` : '';
      return `the kernel ${what}${place ? ` at ${placeText(place)}` : ''}${cause ? ` [${cause.kind}]` : ''}, so neither device is wrong${aside}`;
    }
    case 'legal':
      return `both are legal: they differ by ${legalReason(finding)}`;
    case 'unexplained':
      return `unexplained: ${unexplainedText(finding)}`;
  }
}

function legalReason(finding: Finding | undefined): string {
  const [access] = finding?.accesses ?? [];
  const filtered = access?.kind === 'read' && access.explanation?.sampler.filter === 'linear';
  const reasons: Partial<Record<Finding['kind'], string>> = {
    reading: filtered ? 'the precision of filtering' : 'the precision of a read',
    order: 'the order in which work-items do their atomics',
    arithmetic: 'the precision of math',
  };
  return (finding && reasons[finding.kind]) ?? 'how a write is rounded';
}

function unexplainedText(finding: Finding | undefined): string {
  if (!finding?.workItem) return 'the devices differ where no work-item writes';
  const { first, magnified } = finding.arithmetic ?? {};
  if (!first) return 'nothing that this work-item recorded accounts for the difference';
  if (magnified)
    return `a small difference at ${placeText(first.place)} has become a large one by ${placeText(magnified.place)}`;
  return `no call is known to be wrong, yet the devices' values part at ${placeText(first.place)}`;
}
