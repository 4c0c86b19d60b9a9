/** What a compiled program says about itself. All of it is plain data that survives JSON. */

import type { ImageType } from '@texelcl/formats';
import type { SourcePlace } from './ir/nodes';

export type ScalarTypeName =
  'bool' | 'char' | 'uchar' | 'short' | 'ushort' | 'int' | 'uint' | 'long' | 'ulong' | 'half' | 'float' | 'double';

/** A type as it lies in memory, by OpenCL's rules. Sizes and offsets are in bytes. */
export type TypeLayout = { readonly name: string; readonly size: number; readonly align: number } & (
  | {
      /** A scalar has one lane. */
      readonly kind: 'number';
      readonly scalar: ScalarTypeName;
      readonly lanes: number;
      /** For an enum. */
      readonly enumerators?: Readonly<Record<string, number>>;
    }
  | { readonly kind: 'array'; readonly element: TypeLayout; readonly length: number }
  | { readonly kind: 'struct' | 'union'; readonly fields: readonly FieldLayout[] }
  /** `void`, a pointer or an incomplete type. */
  | { readonly kind: 'opaque' }
);

export interface FieldLayout {
  readonly name: string;
  readonly offset: number;
  readonly type: TypeLayout;
}

export type ImageAccess = 'read_only' | 'write_only' | 'read_write';

export type TypeQualifier = 'const' | 'restrict' | 'volatile';

export type ParameterReflection = {
  readonly name: string;
  /** As it would be written in source: `global const float4 *weights`. */
  readonly declaration: string;
  /** `CL_KERNEL_ARG_TYPE_NAME`: with typedef names and without qualifiers, such as `uint*` or `pixel`. */
  readonly typeName?: string | undefined;
  /** `CL_KERNEL_ARG_TYPE_QUALIFIER`: a pointer's `restrict`, and its target's others. `constant` counts as `const`. */
  readonly typeQualifiers?: readonly TypeQualifier[];
} & (
  | { readonly kind: 'value'; readonly type: TypeLayout }
  | {
      readonly kind: 'buffer';
      readonly space: 'global' | 'constant';
      /** Declared `const` or `constant`. */
      readonly readOnly: boolean;
      readonly element: TypeLayout;
    }
  | { readonly kind: 'local'; readonly element: TypeLayout }
  | {
      readonly kind: 'image';
      readonly imageType: ImageType;
      readonly depth: boolean;
      readonly multisample: boolean;
      readonly access: ImageAccess;
      /** The kinds of `read_image*` and `write_image*` that may reach it; `read_imageh` counts as `float`. */
      readonly channels: readonly ('float' | 'int' | 'uint')[];
    }
  | { readonly kind: 'sampler' }
);

export interface KernelReflection {
  readonly name: string;
  readonly place: SourcePlace;
  readonly parameters: readonly ParameterReflection[];
  /** From `reqd_work_group_size`. */
  readonly requiredLocalSize?: readonly [number, number, number];
  /** `CL_KERNEL_ATTRIBUTES`, if it has any: `reqd_work_group_size(8, 8, 1) vec_type_hint(float4)`. */
  readonly attributes?: string;
  /** Whether it can tell how work-items are grouped: by local or group ids and sizes, barriers or local memory. */
  readonly observesGroup: boolean;
  /** The size of its `local` variables, without `local` arguments. */
  readonly localMemoryBytes: number;
  readonly usesDouble: boolean;
  readonly usesPrintf: boolean;
  /** Whether it reaches a program-scope variable that can change. See `ProgramReflection.variables`. */
  readonly usesProgramVariables?: true;
  /** Whether its local size need not divide the global size, as from OpenCL C 2.0 on. */
  readonly allowsPartialGroups?: true;
}

/** The one buffer in which a program's variables last from launch to launch. */
export interface ProgramVariables {
  readonly bytes: number;
  /** Its first bytes. The rest start as zeros. */
  readonly initial: readonly number[];
}

export interface ProgramReflection {
  readonly kernels: readonly KernelReflection[];
  readonly variables?: ProgramVariables;
}
