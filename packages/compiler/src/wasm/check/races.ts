/**
 * Reports two work-items that touch the same memory with nothing to order them, unless both read, both are atomic, or
 * both write the same value.
 *
 *     a[i] = 1;   ->   if (another work-item has touched a[i], with no barrier since) report(); history[i].writer = me;
 *                      a[i] = 1;
 *
 * Memory that can race has a *history*: for each kind of access, a work-item that has made one, and its *epoch*, which
 * is how many barriers it had passed. One thread runs the launch, a group at a time, so one work-item stands for all:
 * the history keeps the earliest that is not yet ordered before the present one.
 */

import { Builder } from '../../ir/builder';
import { bool, constantNumber, u32 } from '../../ir/constants';
import type { Body, FixedRoot, IrFunction, Node, Root, Value, Variable } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes, BOOL, U32 } from '../../ir/types';
import { someNode, visit } from '../../ir/walk';
import { LAUNCH_HEADER } from '../../launch-block';
import { accessedType, countUp, isAtomicLoad, localIndex, type MemoryAccess, parameter, procedure } from '../machine';
import { isImage, rootSize } from '../passes/enforce-bounds';
import { ACCESS_NAMES, type CheckContext, isUserAccess } from './context';
import { globalIds, type SiteDescription } from './findings';
import { bitsType, everyLane } from './lanes';
import { launchWord } from './shadows';

type AccessKind = MemoryAccess['op'] | 'atomic load';

const CONFLICTS: Readonly<Record<AccessKind, readonly AccessKind[]>> = {
  read: ['update', 'write'],
  write: ['read', 'atomic load', 'update', 'write'],
  update: ['read', 'write'],
  'atomic load': ['write'],
};

/** The values of `CLK_LOCAL_MEM_FENCE` and its kin. */
const FENCES = { local: 1, global: 2, image: 4 } as const;

interface History {
  readonly of: Root;
  readonly root: Root;
  readonly granuleBytes: number;
  /** An entry has a field for each: a work-item's number from 1, and then its epoch if there is one. */
  readonly kinds: readonly AccessKind[];
  /** Whether the kernel does a compare and exchange on it. */
  readonly isSwapped: boolean;
  /** Absent if no barrier orders accesses to this memory. */
  readonly epoch: Variable | undefined;
  readonly fences: number;
  /** Whether some barrier does not name this memory, which its author may take it to order. */
  readonly hasUnfencedBarrier: boolean;
  readonly fieldBytes: number;
  readonly checks: Map<AccessKind, IrFunction>;
}

/** A loop of compare and exchange starts with a plain read, whose value is only a guess. */
function kindOf(node: MemoryAccess, isSwapped: boolean): AccessKind {
  return isAtomicLoad(node) || (node.op === 'read' && isSwapped) ? 'atomic load' : node.op;
}

const isFence = (node: Node, fences: number): boolean =>
  node.op === 'barrier' && ((constantNumber(node.args[0]) ?? fences) & fences) !== 0;

export function checkRaces(body: Body, context: CheckContext): Body {
  const histories = planHistories(body, context);
  if (histories.size === 0) return body;
  const acquiring = acquiringAtomics(body);
  const acquired = acquiredFlag(context);
  return rewriteBody(body, (node, builder, original) => {
    for (const { epoch, fences } of node.op === 'barrier' ? histories.values() : [])
      if (epoch && isFence(node, fences)) builder.set(epoch, builder.op('add', builder.get(epoch), 1));
    const history = isUserAccess(node) && histories.get(node.root);
    if (history) {
      const check = (): void => checkAccess(builder, node, history, context);
      if (acquiring.size > 0 && node.op !== 'update') builder.if(builder.op('eq', acquired.get(builder), 0), check);
      else check();
    }
    if (acquiring.has(original)) acquired.set(builder);
    return undefined;
  });
}

function planHistories(body: Body, { kernel, shadows }: CheckContext): Map<Root, History> {
  const accesses = new Map<Root, MemoryAccess[]>();
  visit(body, (node) => {
    if (isUserAccess(node)) accesses.get(node.root)?.push(node) ?? accesses.set(node.root, [node]);
  });
  const histories = new Map<Root, History>();
  for (const [of, nodes] of accesses) {
    const isSwapped = nodes.some((node) => node.op === 'update' && node.operator === 'cmpxchg');
    const kinds = [...new Set(nodes.map((node) => kindOf(node, isSwapped)))];
    if (!kinds.some((kind) => CONFLICTS[kind].some((other) => kinds.includes(other)))) continue;
    // Images are fenced as global memory before OpenCL C 2.0.
    const fences = of.kind === 'local' ? FENCES.local : FENCES.global | (isImage(of, kernel) ? FENCES.image : 0);
    const epoch = someNode(body, (node) => isFence(node, fences)) ? { name: 'epoch', type: U32 } : undefined;
    const hasUnfencedBarrier = someNode(body, (node) => node.op === 'barrier' && !isFence(node, fences));
    const fieldBytes = epoch ? 8 : 4;
    const entryBytes = kinds.length * fieldBytes;
    const granuleBytes = granuleOf(nodes);
    const given = shadows.of(of);
    if (given) given.shadow.history = { granuleBytes, entryBytes };
    const root = of.kind === 'local' ? localHistory(of, granuleBytes, entryBytes) : given?.history;
    if (root)
      histories.set(of, {
        of,
        root,
        granuleBytes,
        kinds,
        isSwapped,
        epoch,
        fences,
        hasUnfencedBarrier,
        fieldBytes,
        checks: new Map(),
      });
  }
  return histories;
}

function localHistory({ name, bytes }: FixedRoot, granuleBytes: number, entryBytes: number): FixedRoot {
  return { kind: 'local', name: `${name}.history`, bytes: Math.ceil(bytes / granuleBytes) * entryBytes };
}

/** The largest power of two that divides where each of the accesses starts and ends. */
function granuleOf(nodes: readonly MemoryAccess[]): number {
  const all = nodes.reduce(
    (bits, node) => bits | accessBytes(accessedType(node)) | ('align' in node ? node.align : 0),
    0,
  );
  return all & -all;
}

/**
 * The atomics by which a work-item may have learnt that another has finished with some memory: a lock, a flag, or a
 * counter that is tested for a last value. Which memory is not known, so plain accesses after one are not checked.
 */
function acquiringAtomics(body: Body): Set<Node> {
  const found = new Set<Node>();
  visit(body, (node) => {
    for (const arg of node.args) {
      if (arg.op !== 'update') continue;
      const locks = arg.operator === 'exchange' || arg.operator === 'cmpxchg' || isAtomicLoad(arg);
      if (locks || node.op === 'eq' || node.op === 'ne') found.add(arg);
    }
  });
  return found;
}

/** Set once such an atomic has run: for the whole group, which may learn of it through local memory, if there is one. */
function acquiredFlag({ localSize }: CheckContext): { get(builder: Builder): Value; set(builder: Builder): void } {
  const variable = { name: 'acquired', type: U32 };
  const root: Root = { kind: 'local', name: 'acquired', bytes: 4 };
  return {
    get: (builder) => (localSize ? builder.read(U32, root, u32(0), 4) : builder.get(variable)),
    set: (builder) => (localSize ? builder.write(root, u32(0), u32(1), 4) : builder.set(variable, u32(1))),
  };
}

function checkAccess(builder: Builder, node: MemoryAccess, history: History, context: CheckContext): void {
  const kind = kindOf(node, history.isSwapped);
  const check = history.checks.get(kind) ?? defineCheck(kind, history, context);
  history.checks.set(kind, check);
  const recordFor = (description: SiteDescription): Value =>
    u32(context.findings.site(description, [U32, U32, U32, U32]).offset);
  const race = describeRace(node, history, context);
  let record = recordFor(race);
  let unchanged = node.op === 'write' ? rewritesSameValue(builder, node) : bool(false);
  if (node.op === 'write' && context.enabled.includes('same-value-race')) {
    const sameValue = { ...race, finding: 'same-value-race', message: `${race.message}, but the value is unchanged` };
    record = builder.select(unchanged, recordFor(sameValue), record);
    unchanged = bool(false);
  }
  const ids = globalIds(builder);
  const { localSize } = context;
  const index = node.root.kind === 'local' && localSize ? localIndex(builder, localSize) : globalIndex(builder, ids);
  builder.call(check, [
    node.args[0],
    u32(accessBytes(accessedType(node))),
    unchanged,
    builder.op('add', index, 1),
    history.epoch ? builder.get(history.epoch) : u32(0),
    record,
    ...ids,
  ]);
}

function describeRace(
  { op, root, place }: MemoryAccess,
  { hasUnfencedBarrier }: History,
  { kernel }: CheckContext,
): SiteDescription {
  const access = `${ACCESS_NAMES[op]} at byte offset {} of '${root.name}' races with`;
  const common = { place, memory: root.name };
  if (root.kind === 'local') {
    const message = `${access} the work-item of local id ({}, {}, {}): no barrier with CLK_LOCAL_MEM_FENCE lies between their accesses`;
    return { ...common, finding: 'local-memory-race', message };
  }
  const hint = hasUnfencedBarrier ? '; a barrier orders them only within a group, and with CLK_GLOBAL_MEM_FENCE' : '';
  const message = `${access} work-item ({}, {}, {}): nothing orders their accesses, and they are not both atomic${hint}`;
  return { ...common, finding: isImage(root, kernel) ? 'image-race' : 'global-memory-race', message };
}

/** A procedure that checks one access against the history, and then enters it there. */
function defineCheck(kind: AccessKind, history: History, context: CheckContext): IrFunction {
  const { of, root, granuleBytes, kinds, fieldBytes } = history;
  const { kernel, findings } = context;
  const [offset, bytes, self, epoch, record, ...ids] = 'offset bytes self epoch record x y z'
    .split(' ')
    .map((name) => parameter(name));
  const unchanged = parameter('unchanged', BOOL);
  const entryBytes = kinds.length * fieldBytes;
  const rival = { name: 'rival', type: U32 };
  const b = new Builder();

  const checkEntry = (entry: Value): void => {
    const field = (each: AccessKind, word = 0): Value =>
      b.op('add', entry, kinds.indexOf(each) * fieldBytes + 4 * word);
    const owner = (each: AccessKind): Value => b.read(U32, root, field(each), 4);
    const ifUnordered = (each: AccessKind, then: (other: Value) => void): void => {
      const other = owner(each);
      b.if(b.op('and', b.op('ne', other, 0), b.op('ne', other, self)), () => {
        if (!history.epoch) return then(other);
        const sameEpoch = b.op('eq', b.read(U32, root, field(each, 1), 4), epoch);
        const unordered = of.kind === 'local' ? sameEpoch : b.op('or', sameEpoch, inOtherGroup(b, other, ids, context));
        return b.if(unordered, () => then(other));
      });
    };
    const harmless = kind === 'write' ? b.op('and', unchanged, b.op('ne', owner('write'), 0)) : bool(false);
    b.if(b.op('not', harmless), () => {
      for (const each of CONFLICTS[kind]) if (kinds.includes(each)) ifUnordered(each, (other) => b.set(rival, other));
    });
    b.block('enter', (done) => {
      if (kind !== 'write') ifUnordered(kind, () => b.break(done));
      b.write(root, field(kind), self, 4);
      if (history.epoch) b.write(root, field(kind, 1), epoch, 4);
    });
  };

  const body = b.body(() => {
    const size = rootSize(b, of, kernel);
    const outside = b.op('or', b.op('ge', offset, size), b.op('gt', bytes, b.op('sub', size, offset)));
    b.if(b.op('or', outside, b.op('eq', rootSize(b, root, kernel), 0)), () => b.return());
    b.set(rival, u32(0));
    const entriesFor = (count: Value): Value => b.op('mul', b.op('div', count, granuleBytes), entryBytes);
    const first = entriesFor(offset);
    countUp(b, first, b.op('add', first, entriesFor(bytes)), entryBytes, checkEntry);
    const found = b.get(rival);
    b.if(b.op('ne', found, 0), () => {
      findings.keepValues(b, record, [offset, ...rivalIds(b, found, of, context)]);
      findings.count(b, record, ids);
    });
  });
  return procedure(`check_${of.name}`, [offset, bytes, unchanged, self, epoch, record, ...ids], body);
}

const globalSize = (builder: Builder): Value[] =>
  [0, 1].map((axis) => launchWord(builder, LAUNCH_HEADER.globalSize + 4 * axis));

function globalIndex(builder: Builder, [x, y, z]: readonly Value[]): Value {
  const [width, height] = globalSize(builder);
  return builder.op('add', builder.op('mul', builder.op('add', builder.op('mul', z, height), y), width), x);
}

/** The ids of the work-item that has this number, from 1, in a range of this size. */
function idsOf(builder: Builder, number: Value, [width, height]: readonly Value[]): Value[] {
  const index = builder.op('sub', number, 1);
  const row = builder.op('div', index, width);
  return [builder.op('rem', index, width), builder.op('rem', row, height), builder.op('div', row, height)];
}

function rivalIds(builder: Builder, number: Value, memory: Root, { localSize }: CheckContext): Value[] {
  if (memory.kind === 'local' && localSize) return idsOf(builder, number, localSize.map(u32));
  return idsOf(builder, number, globalSize(builder)).map((id, axis) =>
    builder.op('add', id, launchWord(builder, LAUNCH_HEADER.globalOffset + 4 * axis)),
  );
}

function inOtherGroup(builder: Builder, number: Value, own: readonly Value[], { localSize }: CheckContext): Value {
  const group = (id: Value, axis: number): Value => builder.op('div', id, localSize?.[axis] ?? 1);
  return idsOf(builder, number, globalSize(builder))
    .map((id, axis) => builder.op('ne', group(id, axis), group(own[axis], axis)))
    .reduce((any, each) => builder.op('or', any, each));
}

function rewritesSameValue(builder: Builder, node: MemoryAccess): Value {
  const type = bitsType(accessedType(node));
  const old = builder.read(type, node.root, node.args[0], 1);
  return everyLane(builder, builder.op('eq', old, builder.bitcast(type, node.args[1])));
}
