/** What a case says when it does not pass, and the calls of the C API that go with it. */
import type { Expectation, RecordedCall } from '@texelcl/reproducer';

/** What a case has to say of a result that is not a plain pass. */
export interface Finding {
  /** One line. */
  readonly message: string;
  /** The evidence: for a read, the kernel, the coordinate, the texels and weights, and the legal interval. */
  readonly detail?: string;
  /** The known mistakes that give the values got, the likeliest first. */
  readonly causes?: readonly string[];
}

/** A finding of our own suites, which can be made into a C program. */
export interface Fault extends Finding {
  /** What a right driver gives, and this one did not. Empty where a call fails, crashes or hangs. */
  readonly expected?: readonly Expectation[];
  /** Part of the text of the call that is at fault, where that is not the last one that did anything. */
  readonly blame?: string;
}

/** Where in the C API a case went wrong. */
export interface CallTrail {
  /** The call at fault, with its arguments, as C. For a crash it is the last that did more than fetch a result. */
  readonly call?: string;
  /** The case's last calls, in order, that one among them. */
  readonly calls?: readonly string[];
}

const CALLS_SHOWN = 12;

/** Sections of the API's specification, for a wrong error code or a crash, which may be in any call of a test. */
const SECTIONS: readonly (readonly [RegExp, string])[] = [
  [/clCreate(Sub)?Buffer\(/, 'Creating Buffer Objects'],
  [/clCreateImage\(/, 'Creating Image Objects'],
  [/clCreateSampler/, 'Creating Sampler Objects'],
  [/clEnqueue(Read|Write|Copy)Buffer\(/, 'Reading, Writing and Copying Buffer Objects'],
  [/clEnqueue(Read|Write|Copy)Image\(/, 'Reading, Writing and Copying Image Objects'],
  [/clEnqueueCopy\w+To/, 'Copying Between Image and Buffer Objects'],
  [/clEnqueueFillBuffer/, 'Filling Buffer Objects'],
  [/clEnqueueFillImage/, 'Filling Image Objects'],
  [/clEnqueueMapImage/, 'Mapping Image Objects'],
  [/clBuildProgram/, 'Building Program Executables'],
  [/clSetKernelArg/, 'Setting Kernel Arguments'],
];

export function callTrail(calls: readonly RecordedCall[], blame?: string): CallTrail {
  const culprit =
    calls.findLast(({ text }) => blame !== undefined && text.includes(blame)) ??
    calls.findLast(({ passive }) => !passive) ??
    calls.at(-1);
  if (!culprit) return {};
  const start = Math.max(0, Math.min(calls.indexOf(culprit), calls.length - CALLS_SHOWN));
  return { call: culprit.text, calls: calls.slice(start, start + CALLS_SHOWN).map(({ text }) => text) };
}

/** The function that an error of a native driver's names. */
export function functionNamedIn(message: string): string | undefined {
  return /driver's (cl\w+)/.exec(message)?.[1];
}

/** Undefined for a launch, of which the test's own section says more. */
export function sectionOf(call: string): string | undefined {
  const title = SECTIONS.find(([pattern]) => pattern.test(call))?.[1];
  return title && `OpenCL API, "${title}"`;
}

/** An empty list says that the calls alone show the fault, which is untrue of a wrong value. */
export function nonEmpty(expected: readonly Expectation[]): readonly Expectation[] | undefined {
  return expected.length > 0 ? expected : undefined;
}
