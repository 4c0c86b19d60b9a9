import { ALL_FORMATS, CL_ENUMS, type ErrorCode, OpenClError } from '@texelcl/formats';
import { cComment } from './c-text';
import { CORE, HEADERS, HELPERS } from './support';

/** One call of the C API, as plain data that survives JSON. */
export interface RecordedCall {
  /** The call with its arguments, in C: `clEnqueueFillBuffer(queue, buffer1, ...)`. */
  readonly text: string;
  /** It only fetches a whole object, or ends a mapping. So a wrong value that it brings is likelier an earlier call's. */
  readonly passive?: boolean;
  /** The statements that make the call. Absent unless the log keeps data. */
  readonly statements?: string;
  /** The arrays that the statements need. */
  readonly definitions?: string;
}

export interface CProgramParts {
  /** Heads the file: what is wrong, and where it was seen. */
  readonly comment: string;
  readonly calls: readonly RecordedCall[];
  /** Statements that follow the calls. With none, and no `errors`, the program passes if no call fails, crashes or hangs. */
  readonly checks?: readonly string[];
  /** Some call must fail, with one of these. */
  readonly errors?: readonly ErrorCode[];
}

const USAGE = `cc -std=c99 FILE.c -lOpenCL && ./a.out [PART OF A PLATFORM'S NAME]
It ends with PASS and exit code 0, or with FAIL and 1. Exit code 2 means that there is no such platform.`;

/** A C file that needs only OpenCL's header and loader. */
export function cProgram({ comment, calls, checks = [], errors = [] }: CProgramParts): string {
  const unmet =
    errors.length > 0
      ? [`printf("no call failed, and one should with ${errors.join(' or ')}\\n");`, 'failures++;']
      : [];
  const body = [
    'open_device(argc > 1 ? argv[1] : "");',
    '',
    ...calls.map(({ statements }) => statements),
    'CHECK(clFinish(queue));',
    '',
    ...checks,
    ...unmet,
    'puts(failures > 0 ? "FAIL" : "PASS");',
    'return failures > 0;',
  ].join('\n');
  const rightErrors = errors.map((code) => `(result) == ${new OpenClError(code, '').status} /* ${code} */`);
  return `${[
    cComment(`${comment}\n\n${USAGE}`),
    HEADERS,
    ...formatNames(body),
    `#define IS_RIGHT_ERROR(result) (${rightErrors.join(' || ') || 0})`,
    CORE,
    ...Object.entries(HELPERS).flatMap(([name, text]) => (body.includes(`${name}(`) ? [text] : [])),
    `int main(int argc, char **argv) {\n${body.replace(/^(?=.)/gm, '  ')}\n}`,
    ...calls.flatMap(({ definitions }) => definitions ?? []),
  ].join('\n\n')}\n`;
}

/** The names of formats that come with extensions, and so may be missing from a header. */
function formatNames(body: string): string[] {
  const values = new Map(
    ALL_FORMATS.flatMap(({ order, type }): [string, number][] => [
      [`CL_${order}`, CL_ENUMS.channelOrder.value(order)],
      [`CL_${type}`, CL_ENUMS.channelType.value(type)],
    ]),
  );
  const used = new Set(body.match(/\bCL_\w+/g));
  const definitions = [...values]
    .filter(([name]) => used.has(name))
    .map(([name, value]) => `#ifndef ${name}\n#define ${name} 0x${value.toString(16)}\n#endif`);
  return definitions.length > 0 ? [definitions.join('\n')] : [];
}
