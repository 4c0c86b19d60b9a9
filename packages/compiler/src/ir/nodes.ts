/**
 * The structured, typed IR.
 *
 * A function's body is a list of nodes, run in order. A node that has a result *is* that value: it is computed once,
 * where it stands, never changes, and may be an argument of any later node in the same list or in a list nested there.
 * Constants and parameters stand in no list and are visible everywhere. What has to outlive its list, or change, goes
 * through a `Variable`. Whatever has an address lives in a `Root`.
 *
 * The front end uses `SourceNode`s and `CommonNode`s. `lowerKernel` leaves `CommonNode`s and `LoweredNode`s only,
 * with numeric types only. Each target's passes start from there, and add `TargetNode`s for the target's own operations.
 * A node has the properties that are declared here, and no others.
 */

import type { AtomicOperator, Operator } from './operators';
import type { NumericType, Type } from './types';

/** A place in the user's source. Lines and columns count from 1. */
export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One lane of a constant: a bigint for 64-bit integers, 0 or 1 for bool, else the number that the lane holds. */
export type Lane = number | bigint;

export interface Constant {
  readonly op: 'const';
  readonly type: NumericType;
  readonly lanes: readonly Lane[];
}

export interface Parameter {
  readonly op: 'param';
  readonly type: Type;
  readonly name: string;
}

/** A mutable scalar, vector or pointer of one function. It is zero until set. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
}

/** Names a `block` or `loop`, by identity. */
export interface Label {
  readonly name: string;
}

/** One object in memory, by identity. No access through a root may reach another. */
export type Root =
  | FixedRoot
  | DataRoot
  | {
      /** The bytes of the buffer arguments, and images in buffers, that the variant gives this allocation number. */
      readonly kind: 'allocation';
      readonly name: string;
      readonly allocation: number;
      /** The kernel parameters that share it. The first one's record in the launch block has its place and size. */
      readonly parameters: readonly number[];
    }
  /** The launch block (read-only, the same for all work-items), and the buffer that `printf` appends to. */
  | { readonly kind: 'launch' | 'printf'; readonly name: string };

/** A variable in local or private memory, or a `local` argument. Local memory starts as zeros. */
export interface FixedRoot {
  readonly kind: 'local' | 'private';
  readonly name: string;
  readonly bytes: number;
  /** For a `local` argument. Where the variant leaves its size open, `bytes` is 0. */
  readonly parameter?: number;
}

/** Constant data. */
export interface DataRoot {
  readonly kind: 'data';
  readonly name: string;
  readonly data: Uint8Array;
  /** Pointers held in the data. Lowering writes their addresses into `data`. */
  readonly pointers?: readonly { readonly at: number; readonly root: DataRoot; readonly offset: number }[];
}

/** What the launch tells a work-item. All are u32. Each takes a dimension from 0 to 2, except `work_dim`. */
export const WORK_QUERIES = [
  'global_id',
  'local_id',
  'group_id',
  'global_size',
  'local_size',
  'enqueued_local_size',
  'num_groups',
  'global_offset',
  'work_dim',
] as const;
export type WorkQuery = (typeof WORK_QUERIES)[number];

/**
 * An image's properties, each an i32. Unused sizes are 1; `order` and `type` are OpenCL's enum values; the pitches are
 * level 0's, in bytes. `storage` is a `STORAGE_CODES` value, `filterable` is 0 or 1, and these two are always constant.
 */
export const IMAGE_FIELDS = [
  'width',
  'height',
  'depth',
  'array_size',
  'levels',
  'samples',
  'order',
  'type',
  'row_pitch',
  'slice_pitch',
  'storage',
  'filterable',
] as const;
export type ImageField = (typeof IMAGE_FIELDS)[number];

/** `bits` is an i32 as `samplerBits` gives it; the limits are f32. */
export const SAMPLER_FIELDS = ['bits', 'lod_min', 'lod_max'] as const;
export type SamplerField = (typeof SAMPLER_FIELDS)[number];

/** Facts about the build that library code branches on. */
export const SETTINGS = ['gpu', 'checked', 'exact_filtering', 'fast_math', 'fused_mad', 'fine_exp2'] as const;
export type Setting = (typeof SETTINGS)[number];

interface Base<Op extends string> {
  readonly op: Op;
  /** `VOID` where there is no result. */
  readonly type: Type;
  readonly args: readonly Value[];
  /** Set on the user's memory accesses, calls, loops and barriers, and allowed on any. Library code inherits its call's. */
  readonly place?: SourcePlace;
}

export type OperatorNode = Base<Operator>;
/** `(condition, ifTrue, ifFalse)`. The condition is one bool, or one for each lane. Pointers may be selected. */
export type SelectNode = Base<'select'>;
/**
 * `convert` changes each lane's type by value. Integers wrap; to a float it rounds to nearest even; from a float to an
 * integer it truncates and saturates to the destination type, and a NaN gives 0. To bool it tests for non-zero; from
 * bool it gives 0 or 1.
 * `bitcast` keeps the bits, little-endian, and may change the lane count; both types have the same `accessBytes`.
 */
export type CastNode = Base<'convert' | 'bitcast'>;
/** A vector from scalars and vectors whose lanes add up, or from one scalar for every lane. */
export type ConstructNode = Base<'construct'>;
/** The chosen lanes of `(vector)`; a scalar if there is one. */
export type SwizzleNode = Base<'swizzle'> & { readonly lanes: readonly number[] };
/** `(vector, scalar)`: the vector with one lane replaced. */
export type InsertNode = Base<'insert'> & { readonly lane: number };
/** `get()`, `set(value)`. */
export type VariableNode = Base<'get' | 'set'> & { readonly variable: Variable };
/** After lowering, a callee's result depends on its arguments alone, unless it declares an `effect`. */
export type CallNode = Base<'call'> & { readonly callee: IrFunction };

/** `(condition)`. */
export type IfNode = Base<'if'> & { readonly ifTrue: Body; readonly ifFalse: Body };
/** `(selector)`, an i32 or u32. One arm runs; there is no fall-through. */
export type SwitchNode = Base<'switch'> & { readonly cases: readonly SwitchCase[]; readonly otherwise: Body };
export type BlockNode = Base<'block'> & { readonly label: Label; readonly body: Body };
/** Repeats until a `break` or `return` leaves it. C's `continue` is a `break` of a block inside. */
export type LoopNode = Base<'loop'> & {
  readonly label: Label;
  readonly body: Body;
  /** What `#pragma unroll` or `#pragma nounroll` asked for. */
  readonly unroll?: boolean;
  /** A loop of the compiler's own, which ends soon whatever the kernel does, and so needs no way to be stopped. */
  readonly bounded?: boolean;
};
/** Goes to just after the enclosing block or loop with this label, at any depth. It ends its list. */
export type BreakNode = Base<'break'> & { readonly label: Label };
/** `()` or `(value)`. It ends its list. A function with a result never runs off its end. */
export type ReturnNode = Base<'return'>;
/** `(fences)`: a u32 of `CLK_*_MEM_FENCE` bits, constant after lowering. */
export type BarrierNode = Base<'barrier'>;
/** `(...values)`, 32-bit scalars: a finding of the checker. Each `{}` in the message stands for the next value. */
export type ReportNode = Base<'report'> & { readonly finding: string; readonly message: string };

export interface SwitchCase {
  readonly values: readonly number[];
  readonly body: Body;
}

export type CommonNode =
  | OperatorNode
  | SelectNode
  | CastNode
  | ConstructNode
  | SwizzleNode
  | InsertNode
  | VariableNode
  | CallNode
  | IfNode
  | SwitchNode
  | BlockNode
  | LoopNode
  | BreakNode
  | ReturnNode
  | BarrierNode
  | ReportNode;

/** `(offset)`: a pointer that many bytes (u32) into a root. */
export type AddressNode = Base<'address'> & { readonly root: Root };
/**
 * `offset(pointer, bytes)` moves a pointer by a u32, wrapping. `to_integer(pointer)` gives a u32, which is how pointers
 * are compared and subtracted; `to_pointer(u32)` is its inverse, and 0 is null. `address_space(pointer)` gives a u32 of
 * `ADDRESS_SPACE_CODES`.
 */
export type PointerNode = Base<'offset' | 'to_integer' | 'to_pointer' | 'address_space'>;
/** Null is in none, and every root that is not private or local is global. */
export const ADDRESS_SPACE_CODES = { none: 0, private: 1, local: 2, global: 3 } as const;
/** `load(pointer)`, `store(pointer, value)`, of any numeric type but bool, or of a pointer. */
export type AccessNode = Base<'load' | 'store'> & Access;
/** `(pointer, value)`, or for `cmpxchg` `(pointer, expected, value)`. */
export type AtomicNode = Base<'atomic'> & { readonly operator: AtomicOperator };
/** `()` for `work_dim`, else `(dimension)`, a constant. */
export type WorkQueryNode = Base<'work_query'> & { readonly query: WorkQuery };
/** `(image)`. */
export type ImageFieldNode = Base<'image_field'> & { readonly field: ImageField };
/** `image_data(image)`: a pointer to the first byte of an image in a buffer. `sampler(bits)`: a literal sampler. */
export type HandleNode = Base<'image_data' | 'sampler'>;
/** `(sampler)`. */
export type SamplerFieldNode = Base<'sampler_field'> & { readonly field: SamplerField };
/** `()`, a bool. */
export type SettingNode = Base<'setting'> & { readonly setting: Setting };
/** `(value)`: true if the optimiser knows the value. Both answers must lead to correct code. */
export type IsConstantNode = Base<'is_constant'>;
/** `(image, ...)`, and then as `TextureNode`. */
export type ImageAccessNode = Base<'image_access'> & { readonly access: TextureAccess };

export interface Access {
  /** A power of two that divides the byte offset from the root's start, in a program without undefined behaviour. */
  readonly align: number;
  readonly volatile?: boolean;
}

export type SourceNode =
  | AddressNode
  | PointerNode
  | AccessNode
  | AtomicNode
  | WorkQueryNode
  | ImageFieldNode
  | HandleNode
  | SamplerFieldNode
  | SettingNode
  | IsConstantNode
  | ImageAccessNode;

export interface InRoot {
  readonly root: Root;
  /** WebAssembly only: the address is good only under the conditions round the access, so it must not leave them. */
  readonly guarded?: boolean;
}

/**
 * `read(offset)`, `write(offset, value)`; the offset is a u32, in bytes. Outside the root a read gives any value and a
 * write is dropped or lands elsewhere in that root. `inBounds` says that lowering proved the access to be inside.
 */
export type MemoryNode = Base<'read' | 'write'> & Access & InRoot & { readonly inBounds?: boolean };
/** As `AtomicNode`, with an offset for the pointer. */
export type UpdateNode = Base<'update'> & InRoot & { readonly operator: AtomicOperator };
/** `()`, a u32. `global` is `group * local size + local`: lowering adds the global offset itself. */
export type IdNode = Base<'id'> & { readonly id: 'global' | 'local' | 'group'; readonly dimension: number };

/**
 * WGSL only. A coordinate has x, y and then z or the layer; lanes that the texture lacks are ignored. Texels are four
 * lanes of the texture format's own f32, i32 or u32.
 * - `load(coordinate: i32x3, levelOrSample: i32)`: the coordinate must be inside.
 * - `store(coordinate: i32x3, level: i32, texel)`: the coordinate must be inside.
 * - `sample(coordinate: f32x3, lod: f32, samplerBits: i32)`: by the hardware. The coordinate is normalised, but for a
 *   layer, which is a whole number. The bits are constant, and only their addressing and filters count.
 */
export type TextureAccess = 'load' | 'store' | 'sample';
export type TextureNode = Base<'texture'> & { readonly access: TextureAccess; readonly parameter: number };

export type LoweredNode = MemoryNode | UpdateNode | IdNode | TextureNode;

/**
 * What an operation does besides giving its result.
 * - `none`: nothing, and equal arguments give equal results. It may be shared, moved or removed.
 * - `reads`: its result depends on memory that can change. It may be removed, but not moved past one that `writes`.
 * - `writes`: it changes memory or synchronises. It runs exactly where it stands, even if nothing uses its result.
 */
export type Effect = 'none' | 'reads' | 'writes';

/**
 * An operation that only one target has, such as WebAssembly's `memory.fill` or WGSL's `textureLoad`. Operations are
 * compared by identity. A target may extend this interface with what its emitter needs.
 */
export interface TargetOperation {
  readonly name: string;
  readonly parameters: readonly Type[];
  readonly result: Type;
  readonly effect: Effect;
}

/** `(...arguments)`, as the operation declares them. */
export type TargetNode = Base<'target'> & { readonly operation: TargetOperation };

export type Node = CommonNode | SourceNode | LoweredNode | TargetNode;
export type Value = Constant | Parameter | Node;
export type Body = readonly Node[];

export interface IrFunction {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly result: Type;
  /** Never recursive, unless a target's pass made it. A private root belongs to the one function that takes its address. */
  readonly body: Body;
  /** Whether it comes from the built-in library. */
  readonly library: boolean;
  /** For a function that a target's passes made, and that is not pure. */
  readonly effect?: Effect;
}
