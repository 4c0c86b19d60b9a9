/**
 * Follows undefined values, lane by lane, and reports one where it comes to matter: where it decides a branch or an
 * address, is printed, or goes into a buffer or an image. One that is only copied, or thrown away, is no fault.
 *
 *     float sum;          sum = 0; sum_tag = 'never set';
 *     sum += v;      ->   sum += v; sum_tag = max(sum_tag, v_tag);
 *     out[i] = sum;       if (sum_tag) count(sum_tag); out[i] = sum;
 *
 * Ensures: no marker remains. See `tags.ts` for what a tag holds.
 */

import { constant, u32 } from '../../ir/constants';
import type { Body, Node, SourcePlace, Value, Variable } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { asNumeric } from '../../ir/types';
import { visit, withArgs } from '../../ir/walk';
import { isLaneMove } from '../emit/shuffles';
import { isAccess, isAtomicLoad, type MemoryAccess } from '../machine';
import { isImage } from '../passes/enforce-bounds';
import { type CheckContext, isUserAccess } from './context';
import { globalIds } from './findings';
import { anyLane, everyLane, firstWhere, laneCount, lanesOf, reduceLanes } from './lanes';
import { type Marker, markerOf } from './markers';
import { declaresUnset, MemoryTags } from './memory-tags';
import { defined, hasFlags, recordOf, TAG_FLAGS, tagOf, tagType } from './tags';

const HARMLESS_COPY = TAG_FLAGS.copy | TAG_FLAGS.mayBeStored;

export function trackUndefinedValues(body: Body, context: CheckContext): Body {
  return new Tracker(body, context).run();
}

class Tracker {
  private readonly b: Rewriter = new Rewriter((node, _, original) => this.rewrite(node, original));
  /** By the values of the original body. One that is always defined has none. */
  private readonly tags = new Map<Value, Value>();
  private readonly tagVariables = new Map<Variable, Variable>();
  private readonly memory: MemoryTags;
  private readonly unset: number;

  constructor(
    private readonly body: Body,
    private readonly context: CheckContext,
  ) {
    const message = 'a variable is used that has never been set';
    const site = context.findings.site({ finding: 'uninitialized-variable', place: undefined, message });
    this.unset = tagOf(site, TAG_FLAGS.copy);
    this.memory = new MemoryTags(body, context, this.unset);
    const isSource = (node: Node): boolean =>
      isUserAccess(node) ? this.memory.tracks(node.root) : ['undefined', 'unset'].includes(markerOf(node)?.kind ?? '');
    for (const { variable } of reachedFrom(body, isSource)) {
      const type = tagType(asNumeric(variable.type).lanes);
      if (!this.tagVariables.has(variable)) this.tagVariables.set(variable, { name: `${variable.name}.tag`, type });
    }
  }

  run(): Body {
    return this.b.body(() => {
      this.memory.startWorkItem(this.b);
      this.b.copy(this.body);
    });
  }

  private rewrite(node: Node, original: Node): Value | null | undefined {
    const { b } = this;
    const given = original.args.map((arg) => this.tags.get(arg));
    const marker = markerOf(node);
    if (isAccess(original) && declaresUnset(original)) {
      this.memory.markUnset(b, original.root);
      return null;
    }
    let tags: Value | undefined;
    if (marker) tags = this.marked(marker, node, given[0]);
    else if (isAccess(node)) tags = this.access(node, given);
    else if (node.op === 'get' || node.op === 'set') {
      const variable = this.tagVariables.get(node.variable);
      if (variable && node.op === 'get') tags = b.get(variable);
      else if (variable) b.set(variable, given[0] ?? defined(laneCount(node.args[0])));
    } else if (node.type.kind === 'numeric' && given.some(Boolean)) tags = this.propagate(node, given);
    if (tags) this.tags.set(original, tags);
    if (marker) return node.type.kind === 'void' ? null : node.args[0];
    return node.op === 'select' && node.args[1] === node.args[2] ? node.args[1] : undefined;
  }

  private marked(marker: Marker, { args, place }: Node, tags: Value | undefined): Value | undefined {
    const { b } = this;
    const { findings } = this.context;
    const all = (tag: number): Value => constant(tagType(laneCount(args[0])), tag);
    if (marker.kind === 'unset') return all(this.unset);
    if (marker.kind === 'undefined') {
      const [, condition, ...values] = args;
      const types = values.map((value) => value.type);
      const site = findings.site({ finding: marker.finding, message: marker.message, place }, types);
      if (values.length > 0)
        b.if(anyLane(b, condition), () =>
          findings.keepValues(
            b,
            u32(site.offset),
            values.map((value) => firstWhere(b, condition, value)),
          ),
        );
      // A fault that comes of an undefined operand is not the cause.
      return tags ? b.select(b.op('ne', tags, 0), tags, all(tagOf(site))) : all(tagOf(site));
    }
    if (!tags) return undefined;
    switch (marker.kind) {
      case 'variable': {
        const message = `'${marker.name}' is used, and has never been set`;
        const site = findings.site({ finding: 'uninitialized-variable', message, place });
        return b.select(b.op('eq', tags, this.unset), all(tagOf(site, TAG_FLAGS.copy)), tags);
      }
      case 'member':
        return b.select(hasFlags(b, tags, TAG_FLAGS.copy), b.op('or', tags, TAG_FLAGS.mayBeStored), tags);
      // Decoding and encoding a pixel are arithmetic, but the kernel has only moved it.
      case 'texel-read':
        return b.select(hasFlags(b, tags, TAG_FLAGS.mayBeStored), b.op('or', tags, TAG_FLAGS.copy), tags);
      case 'texel-written':
        return b.select(hasFlags(b, tags, HARMLESS_COPY), tags, b.op('and', tags, ~TAG_FLAGS.mayBeStored));
      case 'branch':
        this.use(tags, 'decides a branch', place);
        return undefined;
      default:
        return tags;
    }
  }

  private access(node: MemoryAccess, [ofOffset, ...ofOperands]: readonly (Value | undefined)[]): Value | undefined {
    const { b, memory } = this;
    const { root, place } = node;
    if (root.kind === 'printf') return this.use(ofOperands[0], 'is printed', place);
    if (!place) return undefined;
    this.use(ofOffset, `chooses where '${root.name}' is ${node.op === 'read' ? 'read' : 'written'}`, place);
    if (node.op === 'write') {
      const [tags] = ofOperands;
      const kept = tags && root.kind === 'allocation' ? this.storeInAllocation(node, tags) : tags;
      memory.store(b, node, kept ?? defined(laneCount(node.args[1])));
      return undefined;
    }
    const old = memory.tracks(root) ? memory.load(b, node) : undefined;
    if (node.op !== 'update' || isAtomicLoad(node)) return old;
    const replaces = node.operator === 'exchange';
    for (const tags of replaces ? ofOperands : [old, ...ofOperands]) this.use(tags, 'goes into an atomic', place);
    memory.store(b, node, defined(1));
    return replaces ? old : undefined;
  }

  /** Reports the lanes whose storing is a use, and gives the tags of the others. */
  private storeInAllocation({ root, place }: MemoryAccess, tags: Value): Value {
    const { b } = this;
    let harmless = hasFlags(b, tags, isImage(root, this.context.kernel) ? TAG_FLAGS.mayBeStored : HARMLESS_COPY);
    const lanes = laneCount(tags);
    if (lanes > 1 && !isImage(root, this.context.kernel)) {
      // The lanes that a kernel leaves unset, in a vector of which it sets others, are as padding.
      const someSet = b.splat(b.op('not', everyLane(b, b.op('ne', tags, 0))), lanes);
      harmless = b.op('or', harmless, b.op('and', someSet, hasFlags(b, tags, TAG_FLAGS.copy)));
    }
    this.use(b.select(harmless, defined(lanes), tags), `reaches '${root.name}'`, place);
    return b.select(harmless, tags, defined(lanes));
  }

  private use(tags: Value | undefined, effect: string, place: SourcePlace | undefined): undefined {
    if (!tags) return;
    const { b } = this;
    const { findings } = this.context;
    const tag = reduceLanes(b, 'max', tags);
    b.if(b.op('ne', tag, 0), () =>
      findings.count(b, recordOf(b, tag), globalIds(b), findings.useNumber({ effect, place })),
    );
  }

  private propagate(node: Node, given: readonly (Value | undefined)[]): Value | undefined {
    const { b } = this;
    const lanes = laneCount(node);
    const tagsOf = (index: number): Value => given[index] ?? defined(laneCount(node.args[index]));
    if (isLaneMove(node))
      return b.add({
        ...withArgs(
          node,
          node.args.map((_, index) => tagsOf(index)),
        ),
        type: tagType(lanes),
      });
    if (node.op === 'bitcast' || node.op === 'opaque') return this.regroup(tagsOf(0), lanes);
    if (node.op === 'select') {
      const chosen = b.select(node.args[0], tagsOf(1), tagsOf(2));
      // Both choices are one value where `markUndefined` made this, and the condition then comes from its operands.
      return given[0] && node.args[1] !== node.args[2] ? b.op('max', this.computed([given[0]], lanes), chosen) : chosen;
    }
    const tags = this.computed(given, lanes);
    if (node.op !== 'and' && (node.op !== 'or' || asNumeric(node.type).family !== 'bool')) return tags;
    // One defined operand can settle these: `false && x`, `true || x`, `0 & x`.
    const settled = node.args
      .map((arg, index) => b.op('and', b.op('eq', tagsOf(index), 0), b.op(node.op === 'and' ? 'eq' : 'ne', arg, 0)))
      .reduce((either, each) => b.op('or', either, each));
    return b.select(settled, defined(lanes), tags);
  }

  private computed(operands: readonly (Value | undefined)[], lanes: number): Value {
    const { b } = this;
    const merged = [...new Set(operands)]
      .filter((tags) => tags !== undefined)
      .map((tags) => (laneCount(tags) === lanes ? tags : b.splat(reduceLanes(b, 'max', tags), lanes)))
      .reduce((greatest, each) => b.op('max', greatest, each));
    return b.op('and', merged, ~TAG_FLAGS.copy);
  }

  /** For the same bits as another count of lanes. */
  private regroup(tags: Value, lanes: number): Value {
    const { b } = this;
    const ratio = laneCount(tags) / lanes;
    if (ratio === 1) return tags;
    const sources = lanesOf(b, tags);
    const parts = Array.from({ length: lanes }, (_, lane) =>
      sources
        .slice(Math.floor(lane * ratio), Math.ceil((lane + 1) * ratio))
        .reduce((greatest, each) => b.op('max', greatest, each)),
    );
    return b.construct(tagType(lanes), parts);
  }
}

/** The `set`s whose value may come from a source, through any nodes and variables. */
function reachedFrom(body: Body, isSource: (node: Node) => boolean): { readonly variable: Variable }[] {
  const next = new Map<Value | Variable, (Node | Variable)[]>();
  const link = (from: Value | Variable, to: Node | Variable): unknown =>
    next.get(from)?.push(to) ?? next.set(from, [to]);
  const reached = new Set<Node | Variable>();
  visit(body, (node) => {
    if (isSource(node)) reached.add(node);
    for (const arg of node.args) link(arg, node);
    if (node.op === 'set') link(node, node.variable);
    if (node.op === 'get') link(node.variable, node);
  });
  // The set grows as it is walked.
  for (const each of reached) for (const user of next.get(each) ?? []) reached.add(user);
  return [...reached].flatMap((each) => ('op' in each && each.op === 'set' ? [each] : []));
}
