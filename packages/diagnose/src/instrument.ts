/**
 * Rewrites a program so that it records its image calls and buffer accesses and, on request, all that it computes.
 *
 *     out[i] = read_imagef(src, s, p).x;
 *       ->   record(SITE_2, *record_address(SITE_1, &out[i]) = recorded_read_imagef(SITE_0, src, s, p).x);
 *
 * Every function takes the log after its own parameters. OpenCL C cannot look into an image or a sampler, so each also
 * gets a *shadow*: a `uint` that travels with it. An image's is the index of its kernel parameter. A sampler's is its
 * bits, or `SAMPLER_PARAMETER` plus that index.
 */
import type { KernelReflection, OutlineCall, ProgramOutline, SourcePlace, TextRange } from '@texelcl/compiler';
import { LOG_FUNCTIONS } from './log';
import { TextEdits } from './text-edits';
import { isFloatType, isNumberType, splitType } from './value-types';
import { addressOf, type Field, LOG, type Wrapper, Wrappers } from './wrappers';

export const SAMPLER_PARAMETER = 0x100;

type Argument = OutlineCall['arguments'][number];
export type Inexact = Argument['inexact'];

/** A place in the program that writes records, and what they hold. An address is a `ulong`. */
export type Site = {
  readonly place: SourcePlace;
  readonly types: readonly string[];
  readonly builtin?: string;
  readonly inexact?: Inexact;
} & (
  | /** The address of each buffer parameter. */ { readonly kind: 'buffers' }
  /** The shadows of the image and of the sampler, the arguments from the coordinate on and, for a read, the result. */
  | { readonly kind: 'image'; readonly builtin: string; readonly sampled: boolean }
  /** An address, and the value that is loaded, stored or, by an atomic, found there. */
  | { readonly kind: 'load' | 'store' | 'atomic' }
  /** The address of the target of an assignment and, if it is compound, the old value. */
  | { readonly kind: 'target' }
  /** The value that was assigned to the latest target of site number `target`. */
  | { readonly kind: 'assigned'; readonly target: number }
  /** The arguments of a built-in function, if it is a call, and then the result. */
  | { readonly kind: 'computation' }
);

type SiteDescription<Each = Site> = Each extends unknown ? Omit<Each, 'types'> : never;

const VECTOR_ACCESS = /^v(load|store)(a?)(_half)?(\d*)(_rt.)?$/;
const ATOMIC = /^atom(ic)?_(add|sub|xchg|inc|dec|cmpxchg|min|max|and|or|xor)$/;

const isHandle = ({ kind }: { readonly kind: string }): boolean => kind === 'image' || kind === 'sampler';
const shadowName = (name: string): string => `texelcl_of_${name}`;
const isInside = (outer: TextRange, { start }: TextRange): boolean => outer.start <= start && start < outer.end;

/**
 * Takes the outline of each unit of a program, and gives a text for each. The kernel takes the log after its own
 * parameters, and then a shadow for each image and sampler among them.
 */
export function instrument(
  outlines: readonly ProgramOutline[],
  kernel: KernelReflection,
  withArithmetic: boolean,
): { texts: string[]; sites: Site[] } {
  const sites: Site[] = [];
  const reached = reachedFunctions(outlines, kernel.name);
  // OpenCL C 1.1 has no `static`, and no linking either.
  const linkage = outlines.length > 1 ? 'static ' : '';
  const texts = outlines.map((outline) =>
    new Instrumenter(outline, kernel, sites).run(reached, withArithmetic, linkage),
  );
  return { texts, sites };
}

function reachedFunctions(outlines: readonly ProgramOutline[], kernel: string): Set<string> {
  const reached = new Set([kernel]);
  // The set grows as it is walked.
  for (const caller of reached)
    for (const { functions, calls } of outlines)
      for (const { name, body } of functions)
        if (name === caller && body)
          for (const call of calls) if (!call.builtin && isInside(body, call)) reached.add(call.name);
  return reached;
}

class Instrumenter {
  private readonly edits: TextEdits;
  private readonly wrappers = new Wrappers();

  constructor(
    private readonly outline: ProgramOutline,
    private readonly kernel: KernelReflection,
    private readonly sites: Site[],
  ) {
    this.edits = new TextEdits(outline.text);
  }

  run(reached: ReadonlySet<string>, withArithmetic: boolean, linkage: string): string {
    const { text, functions, calls, accesses, assignments } = this.outline;
    this.passLog();
    const bodies = functions.flatMap(({ name, body }) => (reached.has(name) && body) || []);
    const isReached = (range: TextRange): boolean => bodies.some((body) => isInside(body, range));
    for (const call of calls.filter((each) => each.builtin && isReached(each))) this.recordCall(call, withArithmetic);
    for (const access of accesses.filter(isReached)) this.recordAccess(access);
    for (const value of withArithmetic ? assignments.filter(isReached) : []) {
      const { place, inexact, type } = value;
      this.recordValue(value, { kind: 'computation', place, inexact }, type);
    }
    const extensions = text.split('\n').filter((line) => /^#pragma OPENCL EXTENSION.*enable$/.test(line));
    const helpers = [...LOG_FUNCTIONS, ...this.wrappers.definitions].map((definition) => linkage + definition);
    return [...extensions, ...helpers, this.edits.apply()].join('\n');
  }

  private passLog(): void {
    const { edits, outline } = this;
    const before = (end: number): TextRange => ({ start: end - 1, end: end - 1 });
    for (const { name, parameters, signature, body } of outline.functions) {
      const shadows = signature.filter(isHandle).map((each) => (body ? `uint ${shadowName(each.name)}` : 'uint'));
      const added = [`global uint *${LOG}`, ...shadows].join(', ');
      if (signature.length === 0) edits.replace(parameters, `(${added})`);
      else edits.replace(before(parameters.end), `, ${added}`);
      if (name === this.kernel.name && body) edits.replace({ ...body, end: body.start + 1 }, `{ ${this.prologue()}`);
    }
    for (const call of outline.calls.filter(({ builtin }) => !builtin)) {
      const added = [LOG, ...this.shadowsOf(call)].join(', ');
      edits.replace(before(call.end), call.arguments.length > 0 ? `, ${added}` : added);
    }
  }

  private prologue(): string {
    const { parameters, observesGroup, place } = this.kernel;
    const buffers = [...parameters.entries()].filter(([, { kind }]) => kind === 'buffer');
    const start = this.open(
      { kind: 'buffers', place },
      {
        parameters: buffers.map(() => 'ulong'),
        result: 'void',
        expression: buffers.map(([index], at) => `texelcl_buffer_starts(${LOG}, ${index}, a${at})`).join(', '),
        fields: buffers.map((_, at) => ({ type: 'ulong', value: `a${at}` })),
      },
    );
    // Work-items that are not watched can leave at once, unless the watched ones may be waiting for them.
    const leave = observesGroup ? '' : `if (texelcl_idle(${LOG})) return;`;
    const addresses = buffers.map(([, { name }]) => `, ${addressOf(name)}`).join('');
    return `${LOG} = texelcl_slot(${LOG}); ${leave} ${start}${addresses});`;
  }

  /** Drivers number the `CLK_` constants in their own ways, so the shadow of a sampler has ours. */
  private shadowsOf(call: OutlineCall): string[] {
    const shadowOf = (handle: NonNullable<Argument['handle']>): string => {
      if (handle.kind === 'parameter') return shadowName(handle.name);
      if (handle.kind === 'sampler') return `${handle.bits}u`;
      const test = this.outline.text.slice(handle.test.start, handle.test.end);
      return `((${test}) ? ${handle.choices.map(shadowOf).join(' : ')})`;
    };
    return call.arguments.flatMap(({ handle }) => (handle ? shadowOf(handle) : []));
  }

  /** Adds a site, and gives the start of a call of its wrapper. */
  private open(site: SiteDescription, wrapper: Wrapper): string {
    const index = this.sites.push({ ...site, types: wrapper.fields.map(({ type }) => type) }) - 1;
    return `${this.wrappers.nameOf(wrapper)}(${LOG}, ${index}u`;
  }

  private recordValue(range: TextRange, site: SiteDescription, type: string, added = 0): void {
    const fields = [{ type, value: added === 0 ? 'a0' : `a0 + (${type})(${added})` }];
    this.edits.wrap(
      range,
      `${this.open(site, { parameters: [type], result: type, expression: 'a0', fields })}, (`,
      '))',
    );
  }

  private recordAccess(access: ProgramOutline['accesses'][number]): void {
    const { kind, space, element, isVolatile, value, storesMore } = access;
    const { place, inexact } = value;
    const result = `${isVolatile ? 'volatile ' : ''}${space} ${element} *`;
    const old = kind === 'write' ? [] : [{ type: element, value: `*(${space} ${element} *)a0` }];
    const start = this.open(
      { kind: kind === 'read' ? 'load' : 'target', place },
      {
        parameters: [`const volatile ${space} ${element} *`],
        result,
        expression: `(${result})a0`,
        fields: [{ type: 'ulong', value: addressOf('a0') }, ...old],
        tellSearch: kind === 'read' ? '' : `texelcl_wrote_bytes(${LOG}, ${addressOf('a0')}, sizeof(${element}));`,
      },
    );
    this.edits.wrap(access, `(*${start}, &(`, ')))');
    const target = this.sites.length - 1;
    if (kind !== 'read') this.recordValue(value, { kind: 'assigned', target, place, inexact }, value.type, storesMore);
  }

  private recordCall(call: OutlineCall, withArithmetic: boolean): void {
    const { name, place, result, arguments: args } = call;
    const recorded = describeCall(call, withArithmetic);
    if (!recorded) return;
    const { site, ...rest } = recorded;
    const shadows = this.shadowsOf(call);
    const parameters = [
      ...args.map(({ type, buffer }) => (buffer ? `${qualifierFor(name)} ${buffer.space} ${buffer.element} *` : type)),
      ...shadows.map(() => 'uint'),
    ];
    const expression = `${name}(${args.map((_, index) => `a${index}`).join(', ')})`;
    const has = (operation: keyof Inexact): boolean => args.some(({ inexact }) => inexact[operation]);
    const inexact = { fuses: has('fuses'), divides: has('divides'), readsLocalMemory: has('readsLocalMemory') };
    const start = this.open({ ...site, builtin: name, place, inexact }, { parameters, result, expression, ...rest });
    this.edits.replace({ start: call.start, end: args[0].start }, `${start}, `);
    this.edits.replace({ start: call.end - 1, end: call.end - 1 }, shadows.map((each) => `, ${each}`).join(''));
  }
}

const qualifierFor = (builtin: string): string =>
  builtin.startsWith('vload') ? 'const' : builtin.startsWith('atom') ? 'volatile' : '';

type CallSite =
  | { readonly kind: 'image'; readonly sampled: boolean }
  | { readonly kind: 'load' | 'store' | 'atomic' | 'computation' };

/** What a call of a built-in function records, if anything. */
function describeCall(
  { name, result, arguments: args }: OutlineCall,
  withArithmetic: boolean,
): (Pick<Wrapper, 'fields' | 'tellSearch'> & { readonly site: CallSite }) | undefined {
  const given = args.map(({ type }, index): Field => ({ type, value: `a${index}` }));
  const returned: Field[] = result === 'void' ? [] : [{ type: result, value: 'result' }];
  const accessOf = (kind: 'load' | 'store' | 'atomic', pointer: string, value: Field, bytes: number) => ({
    site: { kind },
    fields: [{ type: 'ulong', value: addressOf(pointer) }, value],
    tellSearch: kind === 'load' ? '' : `texelcl_wrote_bytes(${LOG}, ${addressOf(pointer)}, ${bytes});`,
  });

  if (/^(read|write)_image/.test(name)) {
    const sampled = args[1].kind === 'sampler';
    const shadows = [`a${args.length}`, sampled ? `a${args.length + 1}` : '0'].map((value) => ({
      type: 'uint',
      value,
    }));
    const fields = [...shadows, ...given.slice(sampled ? 2 : 1), ...returned];
    return { site: { kind: 'image', sampled }, fields, tellSearch: result === 'void' ? wrotePixel(args) : '' };
  }
  const [, direction, aligned, , count] = VECTOR_ACCESS.exec(name) ?? [];
  const element = args.at(-1)?.buffer?.element;
  if (direction && element) {
    const lanes = Number(count || 1);
    const pointer = `a${args.length - 1} + a${args.length - 2} * ${aligned && lanes === 3 ? 4 : lanes}`;
    const bytes = lanes * splitType(element).laneBytes;
    return direction === 'load'
      ? accessOf('load', pointer, returned[0], bytes)
      : accessOf('store', pointer, given[0], bytes);
  }
  if (ATOMIC.test(name) && args[0].buffer) return accessOf('atomic', 'a0', returned[0], splitType(result).laneBytes);
  const types = [result, ...args.map(({ type }) => type)];
  if (!withArithmetic || args.length === 0 || !types.every(isNumberType) || !types.some(isFloatType)) return undefined;
  return { site: { kind: 'computation' }, fields: [...given, ...returned] };
}

/** For `write_image*(image, coordinate, [level,] colour)`. The fourth lane of a coordinate means nothing. */
function wrotePixel(args: readonly Argument[]): string {
  const xyz = { int: 'a1, 0, 0', int2: 'a1, 0' }[args[1].type] ?? 'a1.xyz';
  return `texelcl_wrote_pixel(${LOG}, a${args.length}, (int4)(${xyz}, ${args.length === 4 ? 'a2' : 0}));`;
}
