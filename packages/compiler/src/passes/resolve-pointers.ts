/**
 * Removes the pointers that evaluation could not tie to a root: those that change in a loop, are chosen at run time or
 * lie in memory. Each becomes a tag, which says the root, and an offset. An access branches on the tag only where more
 * than one root is possible. In memory, and as an integer, a pointer is its root's address plus the offset.
 *
 *     p = c ? a : b; x = p[i];   =>   tag = c ? 1 : 2; switch (tag) { case 1: x = a[i]; case 2: x = b[i]; }
 *
 * Ensures: no value or variable has the pointer type, and no `SourceNode` remains.
 */

import { OpenClError } from '@texelcl/formats';
import type { Builder } from '../ir/builder';
import { bool, constant, u32 } from '../ir/constants';
import {
  type AccessNode,
  ADDRESS_SPACE_CODES,
  type AtomicNode,
  type Body,
  type DataRoot,
  type Node,
  type Root,
  type Value,
  type Variable,
} from '../ir/nodes';
import { type Rewriter, rewriteBody } from '../ir/rewrite';
import { asNumeric, numeric, POINTER, U32, VOID } from '../ir/types';
import { someNode } from '../ir/walk';
import { ALLOCATION_ADDRESSES, alignUp } from '../launch-block';
import type { LaunchBinding } from './bind-launch';
import { findPointerTargets, type PointerTargets } from './pointer-targets';
import { addressSpaceOf } from './simplify/pointers';

/** Between fixed roots, so that a pointer a little outside one is still taken for that one's. */
const FIXED_GAP_BYTES = 1 << 10;
/** Addresses set aside for a root whose size only the launch knows: no device has more local memory. */
const OPEN_ROOT_BYTES = 1 << 20;

/** A tag and an offset travel as the lanes of one vector. Tag 0 is no root, and its offset is the whole address. */
const PAIR = numeric('u32', 2);

/** Returns the body itself if it has no pointers. */
export function resolvePointers(body: Body, launch: LaunchBinding, isKernel: boolean): Body {
  const holdsPointers = (node: Node): boolean =>
    'root' in node && node.root.kind === 'data' && !!node.root.pointers?.length;
  if (!someNode(body, (node) => node.type === POINTER || holdsPointers(node))) return body;
  // A function that stays a call is pure, so none of its pointers leads to the program's variables.
  const resolver = new Resolver(findPointerTargets(body, isKernel ? launch.programVariables : undefined), launch);
  return rewriteBody(body, (node, b, original) => resolver.rewrite(node, b, original));
}

class Resolver {
  private readonly tags = new Map<Root, number>();
  private readonly addresses = new Map<Root, number>();
  private readonly variables = new Map<Variable, readonly [tag: Variable, offset: Variable]>();
  private readonly relocated = new Map<Root, DataRoot>();

  constructor(
    private readonly targets: PointerTargets,
    private readonly launch: LaunchBinding,
  ) {
    let next = FIXED_GAP_BYTES * 4;
    for (const root of targets.escaped) {
      if (root.kind === 'allocation') continue;
      this.addresses.set(root, next);
      next = alignUp(next + fixedBytes(root), FIXED_GAP_BYTES) + FIXED_GAP_BYTES;
    }
    if (next > ALLOCATION_ADDRESSES.start) {
      const limit = `${ALLOCATION_ADDRESSES.start >> 20} MiB of variables`;
      const fault = `kernel '${launch.kernel.reflection.name}' keeps the addresses of more than ${limit}`;
      throw new OpenClError('CL_OUT_OF_RESOURCES', `${fault} in memory or as integers, which is the limit`);
    }
  }

  rewrite(node: Node, b: Rewriter, original: Node): Value | null | undefined {
    const [first, second] = node.args;
    switch (node.op) {
      case 'address':
        return b.construct(PAIR, [this.tag(node.root), first]);
      case 'offset':
        return b.construct(PAIR, [b.lane(first, 0), b.op('add', b.lane(first, 1), second)]);
      case 'select':
        return node.type === POINTER ? b.select(first, second, node.args[2]) : undefined;
      case 'get':
        return node.type === POINTER
          ? b.construct(
              PAIR,
              this.halves(node.variable).map((half) => b.get(half)),
            )
          : undefined;
      case 'set':
        if (node.variable.type !== POINTER) return undefined;
        for (const [lane, half] of this.halves(node.variable).entries()) b.set(half, b.lane(first, lane));
        return null;
      case 'to_integer':
        return this.toInteger(b, first, original.args[0]);
      case 'address_space':
        return this.targets
          .of(original.args[0])
          .reduce<Value>(
            (other, root) => b.select(b.op('eq', b.lane(first, 0), this.tag(root)), addressSpaceOf(root), other),
            u32(ADDRESS_SPACE_CODES.none),
          );
      case 'to_pointer':
        return first.op === 'const' ? b.construct(PAIR, [u32(0), first]) : this.toPointer(b, first);
      case 'load':
      case 'store':
      case 'atomic':
      case 'read':
      case 'write': {
        const args = node.args.map((arg, index) =>
          index > 0 && original.args[index].type === POINTER ? this.toInteger(b, arg, original.args[index]) : arg,
        );
        const type = node.type === POINTER ? U32 : node.type;
        const result =
          'root' in node
            ? b.add({ ...node, type, args, root: this.relocate(node.root) })
            : this.dispatch(b, { ...node, type, args }, this.targets.of(original.args[0]));
        return node.type === POINTER && result ? this.toPointer(b, result) : result;
      }
      default:
        return undefined;
    }
  }

  private dispatch(b: Builder, node: AccessNode | AtomicNode, possible: readonly Root[]): Value | null {
    const roots = possible.filter((root) => node.op === 'load' || (root.kind !== 'data' && root.kind !== 'launch'));
    const [pointer, ...operands] = node.args;
    const args = [b.lane(pointer, 1), ...operands];
    const access = (original: Root): Value => {
      const root = this.relocate(original);
      if (node.op === 'atomic') return b.add({ ...node, op: 'update', root, args });
      return b.add({ ...node, op: node.op === 'load' ? 'read' : 'write', root, args });
    };
    if (this.launch.variant.checked) {
      const message = 'access through a pointer to no object';
      b.if(roots.length === 0 ? bool(true) : b.op('eq', b.lane(pointer, 0), 0), () =>
        b.add({ op: 'report', type: VOID, args: [], place: node.place, finding: 'null-pointer', message }),
      );
    }
    if (roots.length === 0) return node.type === VOID ? null : constant(asNumeric(node.type), 0);
    if (roots.length === 1) return access(roots[0]);
    const result: Variable = { name: 'loaded', type: node.type };
    const arm = (root: Root): Body =>
      b.body(() => {
        const value = access(root);
        if (node.type !== VOID) b.set(result, value);
      });
    const cases = roots.map((root) => ({ values: [this.tagNumber(root)], body: arm(root) }));
    b.switch(b.lane(pointer, 0), cases, []);
    return node.type === VOID ? null : b.get(result);
  }

  private toInteger(b: Builder, pair: Value, pointer: Value): Value {
    let base: Value = u32(0);
    for (const root of this.targets.of(pointer)) {
      base = b.select(b.op('eq', b.lane(pair, 0), this.tag(root)), this.address(b, root), base);
    }
    return b.op('add', base, b.lane(pair, 1));
  }

  private toPointer(b: Builder, address: Value): Value {
    let tag: Value = u32(0);
    let offset = address;
    for (const root of this.targets.escaped) {
      const gap = root.kind === 'allocation' ? ALLOCATION_ADDRESSES.gap : FIXED_GAP_BYTES;
      const size = root.kind === 'allocation' ? this.launch.sizeOf(b, root.parameters[0]) : u32(fixedBytes(root));
      const within = b.op('sub', address, this.address(b, root));
      const inside = b.op('lt', b.op('add', within, gap / 2), b.op('add', size, gap));
      tag = b.select(inside, this.tag(root), tag);
      offset = b.select(inside, within, offset);
    }
    return b.construct(PAIR, [tag, offset]);
  }

  private address(b: Builder, root: Root): Value {
    return root.kind === 'allocation' ? this.launch.addressOf(b, root) : u32(this.addresses.get(root) ?? 0);
  }

  /** Constant data with the addresses of the pointers that it holds written in. */
  private relocate(root: Root): Root {
    if (root.kind !== 'data' || !root.pointers?.length) return root;
    let copy = this.relocated.get(root);
    if (!copy) {
      copy = { kind: 'data', name: root.name, data: root.data.slice() };
      const view = new DataView(copy.data.buffer);
      for (const held of root.pointers)
        view.setUint32(held.at, (this.addresses.get(held.root) ?? 0) + held.offset, true);
      this.relocated.set(root, copy);
    }
    return copy;
  }

  private tagNumber(root: Root): number {
    const tag = this.tags.get(root) ?? this.tags.size + 1;
    this.tags.set(root, tag);
    return tag;
  }

  private tag(root: Root): Value {
    return u32(this.tagNumber(root));
  }

  private halves(variable: Variable): readonly [tag: Variable, offset: Variable] {
    const { name } = variable;
    const halves = this.variables.get(variable) ?? [
      { name: `${name}_root`, type: U32 },
      { name, type: U32 },
    ];
    this.variables.set(variable, halves);
    return halves;
  }
}

function fixedBytes(root: Root): number {
  return root.kind === 'data' ? root.data.length : ('bytes' in root && root.bytes) || OPEN_ROOT_BYTES;
}
