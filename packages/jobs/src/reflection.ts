/** The compiler's descriptions of parameters, as the runtime hands them on. */

import type { Kernel } from '@texelcl/runtime';

export type Parameter = Kernel['reflection']['parameters'][number];
export type ImageParameter = Extract<Parameter, { kind: 'image' }>;
export type BufferParameter = Extract<Parameter, { kind: 'buffer' }>;
export type TypeLayout = BufferParameter['element'];
export type NumberLayout = Extract<TypeLayout, { kind: 'number' }>;

export function isWritten(parameter: ImageParameter | BufferParameter): boolean {
  return parameter.kind === 'image' ? parameter.access !== 'read_only' : !parameter.readOnly;
}

export function isRead(parameter: ImageParameter | BufferParameter): boolean {
  return parameter.kind === 'buffer' || parameter.access !== 'write_only';
}
