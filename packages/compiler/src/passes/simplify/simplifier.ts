import { Builder } from '../../ir/builder';
import { constant, constantNumber, readConstant } from '../../ir/constants';
import { declaredEffect } from '../../ir/effects';
import type { Body, Label, MemoryNode, Node, Root, Value } from '../../ir/nodes';
import { softwareCost } from '../../ir/software-cost';
import { accessBytes, BOOL } from '../../ir/types';
import { withArgs } from '../../ir/walk';
import type { Size3 } from '../../variant';
import { type Assumptions, simplifyValue } from './identities';
import { simplifyPointer } from './pointers';
import { Ranges } from './ranges';
import { ValueTable } from './value-table';

export interface SimplifierOptions {
  readonly fastMath?: boolean;
  /** Whether the target computes with doubles and halves in software. */
  readonly softwareFloats?: boolean;
  readonly localSize?: Size3;
  readonly largestId?: number;
  /** Whether nothing in the kernel writes this root, or this texture parameter, so that equal reads are one value. */
  readonly isReadOnly?: (memory: Root | number) => boolean;
  /** The bytes of the launch block that are compiled in. */
  readonly pinned?: { readonly bytes: DataView; readonly known: Uint8Array };
}

/** The widest access that a target can make. */
const LARGEST_USEFUL_ALIGNMENT = 16;

/** A builder that folds what it is given, and hands back the existing value for a computation already in scope. */
export class Simplifier extends Builder {
  readonly values = new ValueTable();
  /** How many nodes have been added in all, in every list. */
  size = 0;
  /** The instructions that software floats add to those nodes. */
  softwareCost = 0;
  private readonly assumptions: Assumptions;

  constructor(private readonly options: SimplifierOptions) {
    super();
    this.assumptions = {
      ranges: new Ranges(options.localSize, options.largestId),
      fastMath: options.fastMath ?? false,
    };
  }

  override add(given: Node): Value {
    let node = given;
    for (const arg of given.args) {
      if (this.canonical(arg) === arg) continue;
      node = withArgs(
        given,
        given.args.map((each) => this.canonical(each)),
      );
      break;
    }
    const simpler = simplifyPointer(this, node) ?? simplifyValue(this, node, this.assumptions) ?? this.knownRead(node);
    if (simpler) return this.canonical(simpler);
    if (node.op === 'read' || node.op === 'write') node = this.withOffsetFacts(node);
    if (node.type.kind === 'void') return this.append(node);

    const hash = this.isPure(node) ? this.values.hashOf(node) : undefined;
    const existing = hash === undefined ? undefined : this.values.find(node, hash);
    if (existing) return this.canonical(existing);
    this.assumptions.ranges.record(node);
    this.values.define(node, hash);
    const { min, max } = this.assumptions.ranges.of(node);
    if (min === max && node.type.kind === 'numeric' && hash !== undefined) {
      this.append(node);
      return this.canonical(constant(node.type, min));
    }
    return this.append(node);
  }

  /** The interned form of a constant, or the value that a condition is known to have here. */
  canonical(value: Value): Value {
    if (value.op === 'const') return this.values.intern(value);
    return (value.type === BOOL && this.values.assumed(value)) || value;
  }

  /** Adds a node as it is. */
  append(node: Node): Value {
    this.size++;
    if (this.options.softwareFloats) this.softwareCost += softwareCost(node);
    this.nodes.push(node);
    return node;
  }

  /** The place in the current list where the next node will go. */
  get position(): number {
    return this.nodes.length;
  }

  /** Takes the nodes from a position on out of the current list. */
  takeFrom(position: number): Body {
    return this.nodes.splice(position);
  }

  /** Removes and returns the current list's last node if it is a `break` of this label, made at or after the position. */
  takeBreak(position: number, label: Label): Node | undefined {
    const last = this.nodes.at(-1);
    return this.nodes.length > position && last?.op === 'break' && last.label === label ? this.nodes.pop() : undefined;
  }

  private isPure(node: Node): boolean {
    switch (node.op) {
      case 'read':
        return isConstantRoot(node.root) || (!node.volatile && (this.options.isReadOnly?.(node.root) ?? false));
      case 'texture':
        return this.options.isReadOnly?.(node.parameter) ?? false;
      case 'get':
      case 'load':
      case 'atomic':
      case 'update':
        return false;
      default:
        return declaredEffect(node) === 'none';
    }
  }

  private knownRead(node: Node): Value | undefined {
    if (node.op !== 'read') return undefined;
    const { root, type } = node;
    const start = constantNumber(node.args[0]);
    if (start === undefined) return undefined;
    const end = start + accessBytes(type);
    if (root.kind === 'data' && end <= root.data.length) {
      const pointer = root.pointers?.find(({ at }) => at < end && at + 4 > start);
      if (type.kind !== 'numeric')
        return pointer?.at === start ? this.offset(this.address(pointer.root), pointer.offset) : undefined;
      return pointer ? undefined : readConstant(new DataView(root.data.buffer, root.data.byteOffset), start, type);
    }
    const { pinned } = this.options;
    if (root.kind !== 'launch' || !pinned || type.kind !== 'numeric' || end > pinned.known.length) return undefined;
    return pinned.known.subarray(start, end).every(Boolean) ? readConstant(pinned.bytes, start, type) : undefined;
  }

  private withOffsetFacts(node: MemoryNode): MemoryNode {
    const { zeros, max } = this.assumptions.ranges.of(node.args[0]);
    const align = Math.max(node.align, Math.min(2 ** zeros, LARGEST_USEFUL_ALIGNMENT));
    const bytes = 'bytes' in node.root ? node.root.bytes : node.root.kind === 'data' ? node.root.data.length : 0;
    const inBounds = node.inBounds || max + accessBytes(node.op === 'read' ? node.type : node.args[1].type) <= bytes;
    return align === node.align && inBounds === (node.inBounds ?? false) ? node : { ...node, align, inBounds };
  }
}

function isConstantRoot(root: Root): boolean {
  return root.kind === 'launch' || root.kind === 'data';
}
