/**
 * Finds, before any variant is chosen, how a kernel uses its arguments: what back ends need to choose each image's
 * storage and the scalars to compile in, and what reflection says about samplers.
 *
 * It follows each parameter through variables and the user's functions, ignoring the order of statements.
 */

import { constantNumber } from '../ir/constants';
import type { SourceKernel } from '../ir/kernel';
import type { Body, CallNode, IrFunction, LoopNode, Node, Value, Variable } from '../ir/nodes';
import { IMAGE, isFloat, isInteger, SAMPLER, VOID } from '../ir/types';
import { childBodies } from '../ir/walk';

export interface ImageUsage {
  /** How many calls read it, where one in a loop counts `LOOP_WEIGHT` times. Only a guide to cost. */
  readonly reads: number;
  readonly written: boolean;
  /** Whether any read has float coordinates, and so could be filtered. */
  readonly floatCoordinates: boolean;
  /** The bits of the samplers written in the source that read it. */
  readonly literalSamplers: readonly number[];
  /** The indices of the sampler parameters that read it. */
  readonly samplerParameters: readonly number[];
}

export interface KernelUsage {
  /** By parameter index; `undefined` for what is not an image. */
  readonly images: readonly (ImageUsage | undefined)[];
  /**
   * The integer parameters that are worth compiling in: those that bound a loop, choose a branch for all work-items
   * alike, or space a stencil's taps.
   */
  readonly steeringScalars: readonly number[];
}

const LOOP_WEIGHT = 4;

/** What a value depends on, as a set of bits: `VARYING`, then one for each parameter, then one for each sampler literal. */
type Sources = bigint;
/** Depends on the work-item or on memory. */
const VARYING: Sources = 1n;
const bit = (index: number): Sources => 2n << BigInt(index);

/** One call's view of a function: what its arguments and variables depend on, and what it returned. */
interface Frame {
  readonly values: Map<Value | Variable, Sources>;
  result: Sources;
}

const cache = new WeakMap<IrFunction, KernelUsage>();

export function analyzeKernel(kernel: SourceKernel): KernelUsage {
  let usage = cache.get(kernel.entry);
  if (!usage) {
    usage = new UsageFinder(kernel.entry).usage();
    cache.set(kernel.entry, usage);
  }
  return usage;
}

function endsLoop(node: Node, { label }: LoopNode): boolean {
  return childBodies(node).some(([first]) => first?.op === 'break' && first.label === label);
}

class UsageFinder {
  private readonly literals: number[] = [];
  private readonly accesses: {
    images: Sources;
    samplers: Sources;
    kind: 'read' | 'write';
    reads: number;
    float: boolean;
  }[] = [];
  private readonly results = new Map<IrFunction, Map<string, Sources>>();
  /** What loop bounds, uniform branches and the spacing of taps depend on. */
  private controlInputs: Sources = 0n;

  constructor(private readonly entry: IrFunction) {}

  usage(): KernelUsage {
    const { parameters } = this.entry;
    const indices = parameters.map((_, index) => index);
    this.call(this.entry, indices.map(bit), 1);
    const images = indices.map((index): ImageUsage | undefined => {
      if (parameters[index].type !== IMAGE) return undefined;
      const own = this.accesses.filter((access) => access.images & bit(index));
      const samplers = own.reduce((all, access) => all | access.samplers, 0n);
      return {
        reads: own.reduce((sum, access) => sum + access.reads, 0),
        written: own.some((access) => access.kind === 'write'),
        floatCoordinates: own.some((access) => access.float),
        literalSamplers: this.literals.filter((_, literal) => samplers & bit(parameters.length + literal)),
        samplerParameters: indices.filter((other) => parameters[other].type === SAMPLER && samplers & bit(other)),
      };
    });
    const steeringScalars = indices.filter((index) => {
      const { type } = parameters[index];
      return isInteger(type) && type.lanes === 1 && type.bits <= 32 && this.controlInputs & bit(index);
    });
    return { images, steeringScalars };
  }

  private call(fn: IrFunction, args: readonly Sources[], weight: number): Sources {
    const known = this.results.get(fn) ?? new Map<string, Sources>();
    this.results.set(fn, known);
    const key = `${args.join()} ${weight}`;
    const earlier = known.get(key);
    if (earlier !== undefined) return earlier;

    const frame: Frame = { values: new Map(fn.parameters.map((each, index) => [each, args[index]])), result: 0n };
    // The first walk carries dependences round loops; only the second, with a weight, records anything.
    this.walk(fn.body, frame, 0);
    if (weight > 0) this.walk(fn.body, frame, weight);
    known.set(key, frame.result);
    return frame.result;
  }

  private walk(body: Body, frame: Frame, weight: number, loop?: LoopNode): void {
    const { values } = frame;
    for (const node of body) {
      const args = node.args.map((arg) => values.get(arg) ?? 0n);
      let sources = args.reduce((all, each) => all | each, 0n);
      if (node.op === 'get') sources = values.get(node.variable) ?? 0n;
      else if (node.op === 'set') values.set(node.variable, sources | (values.get(node.variable) ?? 0n));
      else if (node.op === 'return') frame.result |= sources;
      else if (node.op === 'load' || node.op === 'atomic') sources = VARYING;
      else if (node.op === 'sampler') sources |= this.literal(constantNumber(node.args[0]));
      else if (node.op === 'call' && node.callee.library) sources = this.builtin(node, args, sources, weight);
      else if (node.op === 'call') sources = this.call(node.callee, args, weight);
      else if ((node.op === 'if' || node.op === 'switch') && weight > 0) {
        // A window's bounds follow the work-item, yet its radius fixes its length.
        if (!(sources & VARYING) || (loop && endsLoop(node, loop))) this.controlInputs |= sources;
      }
      values.set(node, sources);
      const inner = node.op === 'loop' ? Math.min(weight * LOOP_WEIGHT, LOOP_WEIGHT ** 3) : weight;
      for (const child of childBodies(node)) this.walk(child, frame, inner, node.op === 'loop' ? node : undefined);
    }
  }

  private builtin(node: CallNode, args: readonly Sources[], sources: Sources, weight: number): Sources {
    // A built-in of no arguments or of a constant that the front end left to us is a work-item function.
    if (node.args[0]?.type !== IMAGE) return sources === 0n ? VARYING : sources;
    if (node.args.length > 1 && weight > 0) {
      const sampled = node.args[1].type === SAMPLER;
      const coordinate = sampled ? 2 : 1;
      const kind = node.type === VOID ? 'write' : 'read';
      const reads = kind === 'read' ? weight : 0;
      const float = isFloat(node.args[coordinate].type);
      this.accesses.push({ images: args[0], samplers: sampled ? args[1] : 0n, kind, reads, float });
      if (reads > 1 && !float) this.controlInputs |= args[coordinate];
    }
    return VARYING;
  }

  private literal(bits: number | undefined): Sources {
    if (bits === undefined) return 0n;
    if (!this.literals.includes(bits)) this.literals.push(bits);
    return bit(this.entry.parameters.length + this.literals.indexOf(bits));
  }
}
