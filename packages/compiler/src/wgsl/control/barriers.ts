/**
 * Puts every barrier in control flow that WGSL can prove uniform. OpenCL asks only that all work-items do arrive, and
 * we count one that has returned as present.
 *
 * Round a barrier, all invocations stay together. A jump that only some take sets a mask (see `Masks`), so that all
 * still reach the barrier. A branch that may diverge runs both arms with the other invocations masked, and a loop that
 * some may have left goes on until a vote finds none active. What is provably uniform stays as it is, so a kernel that
 * WGSL would accept pays nothing.
 *
 *     if (id >= n) return;            if (id >= n) leaving = KERNEL;
 *     t[l] = x;                       if (leaving == 0) t[l] = x;
 *     barrier();                      workgroupBarrier();
 *
 * The analysis must never call uniform what WGSL's does not. It is coarser: a variable is uniform only if all its
 * assignments are, and memory that the shader can write never is.
 * Spec: WGSL, "Uniformity".
 */

import type { Builder } from '../../ir/builder';
import { constantNumber } from '../../ir/constants';
import { declaredEffect } from '../../ir/effects';
import type { Body, Label, LoopNode, Node, Value, Variable } from '../../ir/nodes';
import { childBodies, mapBodies, someNode, visit } from '../../ir/walk';
import type { ShaderContext } from '../context';
import type { ModuleScope } from '../module-scope';
import { addStatement, callTo, operationOf } from '../operation';
import { buildBody } from '../program';
import { exitsOf, KERNEL, Masks } from './masks';
import { keepValuesInScope } from './scopes';
import { anyInGroup } from './vote';

const LOCAL_FENCE = 1;
const GLOBAL_FENCE = 2;

export function makeBarriersUniform(body: Body, { scope }: ShaderContext): Body {
  const synchronizing = new Set<Node>();
  const mark = (list: Body): boolean => {
    const found = list.filter((node) => isCollective(node) || childBodies(node).filter(mark).length > 0);
    for (const node of found) synchronizing.add(node);
    return found.length > 0;
  };
  if (!mark(body)) return body;

  // Each attempt learns which variables vary and which loops are left unevenly; the first to learn nothing is right.
  const facts: Facts = { synchronizing, scope, varying: new Set(), leftIn: new Map(), learned: 0 };
  for (;;) {
    const before = facts.learned;
    const attempt = new Attempt(facts);
    const result = buildBody((builder) => attempt.kernel(builder, body));
    if (facts.learned === before) return keepValuesInScope(result);
  }
}

interface Facts {
  /** The barriers, and the constructs that hold one. */
  readonly synchronizing: ReadonlySet<Node>;
  readonly scope: ModuleScope;
  readonly varying: Set<Variable>;
  /** For each loop, what invocations can have left by the time that it repeats. */
  readonly leftIn: Map<Label, Set<Label>>;
  learned: number;
}

class Attempt {
  private readonly masks = new Masks();
  private readonly varying = new Set<Value>();
  /** The constructs that some invocation may have left by now. */
  private readonly pending = new Set<Label>();
  /** The target of each jump that sets the mask, in order. */
  private readonly maskedJumps: Label[] = [];

  constructor(private readonly facts: Facts) {}

  kernel(b: Builder, body: Body): void {
    const end = body.findLastIndex((node) => this.facts.synchronizing.has(node)) + 1;
    this.list(b, body.slice(0, end));
    if (this.pending.size > 0 && end < body.length) b.if(b.op('not', this.masks.isActive(b)), () => b.return());
    for (const node of body.slice(end)) b.add(node);
  }

  /** Whether masked invocations may do what the others do: they have all returned, so their variables are dead. */
  private get onlyReturned(): boolean {
    return this.pending.size === 0 || (this.pending.size === 1 && this.pending.has(KERNEL));
  }

  /** Adds a list that all invocations enter together. */
  private list(b: Builder, body: Body, beforeFirstBarrier?: () => void): void {
    let guarded: Node[] = [];
    let left = new Set<Label>();
    let allActive = true;
    const flush = (): void => {
      this.masks.guard(b, guarded, left, allActive);
      guarded = [];
      left = new Set();
    };
    let hook = beforeFirstBarrier;
    for (const node of body) {
      const synchronizes = this.facts.synchronizing.has(node);
      const uniform = !synchronizes && this.isUniform(node);
      // With every invocation masked, a loop could run on values that the program has ruled out.
      const unguarded = uniform && (this.pending.size === 0 || !someNode([node], mayLoop));
      const exits = exitsOf(node);
      if (
        synchronizes ||
        (!uniform && node.op === 'if' && exits.size > 0 && this.onlyReturned && this.hasUniformSelector(node))
      ) {
        flush();
        if (synchronizes) {
          hook?.();
          hook = undefined;
        }
        this.construct(b, node);
      } else if (unguarded && node.type.kind === 'numeric') {
        // It depends on nothing in the open guard, so it can go first.
        b.add(node);
      } else if (unguarded && this.onlyReturned) {
        flush();
        b.add(node);
      } else {
        visit([node], (inner) => this.markVarying(inner));
        if (this.pending.size === 0 && exits.size === 0) {
          b.add(node);
          continue;
        }
        if (guarded.length === 0) allActive = this.pending.size === 0;
        guarded.push(node);
        for (const label of exits) {
          left.add(label);
          this.pending.add(label);
          this.maskedJumps.push(label);
        }
        if (allActive) flush();
      }
    }
    flush();
  }

  private construct(b: Builder, node: Node): void {
    if (node.op === 'barrier') this.barrier(b, constantNumber(node.args[0]) ?? -1);
    else if (node.op === 'target') b.add(node);
    else if (node.op === 'loop') this.loop(b, node);
    else if (node.op === 'block') {
      b.add({ ...node, body: b.body(() => this.list(b, node.body)) });
      this.rejoin(b, node.label);
    } else if (this.hasUniformSelector(node)) b.add(mapBodies(node, (arm) => b.body(() => this.list(b, arm))));
    else if (node.op === 'if' || node.op === 'switch') {
      this.masks.eachArm(b, node, (arm, label) => {
        this.pending.add(label);
        this.list(b, arm);
        this.pending.delete(label);
      });
    }
  }

  private loop(b: Builder, node: LoopNode): void {
    const { label } = node;
    const maskedBefore = this.pending.size > 0;
    const firstJump = this.maskedJumps.length;
    const left = this.facts.leftIn.get(label) ?? new Set();
    this.facts.leftIn.set(label, left);
    for (const each of left) this.pending.add(each);

    // Where only returned invocations are masked and the way out is uniform, one vote on entry is enough.
    const exitsByMask = !this.onlyReturned || left.size > 0;
    const vote = (): void => b.breakIf(b.op('not', this.anyActive(b)), label);
    const body = b.body(() => this.list(b, node.body, exitsByMask ? vote : undefined));
    if (exitsByMask || !maskedBefore) b.add({ ...node, body });
    else b.if(this.anyActive(b), () => b.add({ ...node, body }));

    for (const each of this.maskedJumps.slice(firstJump)) {
      if (left.has(each) || !this.pending.has(each)) continue;
      left.add(each);
      this.facts.learned++;
    }
    this.rejoin(b, label);
  }

  private rejoin(b: Builder, label: Label): void {
    if (this.pending.delete(label)) this.masks.rejoin(b, label);
  }

  private anyActive(b: Builder): Value {
    return anyInGroup(b, this.facts.scope, this.masks.isActive(b));
  }

  private barrier(b: Builder, fences: number): void {
    const { bindings } = this.facts.scope;
    const wait = (name: string): void => addStatement(b, { name, spell: callTo(name), collective: true });
    const localIsInBuffer = bindings.some((each) => each.kind === 'spill' && each.per === 'group');
    const readsWrittenTexture = bindings.some(
      (each) => each.kind === 'storage-texture' && each.layout.storageTexture.access === 'read-write',
    );
    if (fences & GLOBAL_FENCE || localIsInBuffer) wait('storageBarrier');
    if (fences & ~LOCAL_FENCE && readsWrittenTexture) wait('textureBarrier');
    // Kernels often name the wrong fence, and drivers forgive it; ordering work-group memory costs nothing more.
    wait('workgroupBarrier');
  }

  private hasUniformSelector(branch: Node): boolean {
    return !this.varying.has(branch.args[0]);
  }

  /** Whether a node and all in it do the same in every invocation, and touch no memory that can change. */
  private isUniform(node: Node): boolean {
    if (operationOf(node)?.varying || declaredEffect(node) !== 'none') return false;
    if (node.args.some((arg) => this.varying.has(arg))) return false;
    if ((node.op === 'get' || node.op === 'set') && this.facts.varying.has(node.variable)) return false;
    return childBodies(node).every((body) => body.every((child) => this.isUniform(child)));
  }

  private markVarying(node: Node): void {
    this.varying.add(node);
    if (node.op !== 'set' || this.facts.varying.has(node.variable)) return;
    this.facts.varying.add(node.variable);
    this.facts.learned++;
  }
}

const isCollective = (node: Node): boolean => node.op === 'barrier' || operationOf(node)?.collective === true;

const mayLoop = (node: Node): boolean => node.op === 'loop' || (node.op === 'call' && !node.callee.library);
