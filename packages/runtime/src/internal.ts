/** What only texelcl's own packages share. Any release may change it. */
import type { Context } from './context';
import type { Buffer, Image } from './memory';
import type { Session } from './session';

export { bindArgument, checkLocalMemory } from './arguments';
export type { BackendProgram, ProgramSnapshot, ProgramUnit } from './backend';
export { cFillColor, cImageShape, cOrigin, cPitches, cRegion } from './c-arguments';
export { createBuffer, createImage } from './create-memory';
export { hasSlices } from './memory';
export { type BuiltProgram, kernelFacts, launchArguments } from './program-variables';
export { type BufferRect, bufferRect, copyBufferRect, rectBox, rectStrides, rectTransfer, tight } from './rectangles';
export { boxesOverlap, hostLayout } from './regions';
export type { Session } from './session';
export { QueueState, type Ticket } from './ticket';
export {
  assertHostMay,
  bufferRange,
  copyBuffer,
  copyImage,
  copyWithBuffer,
  fillBuffer,
  fillImage,
  imageBox,
} from './transfers';
export type { Placement } from './wait-lists';
export { canvasDrawing } from './web';
export { footprintOf, type KernelFacts, MARKER, mayWrite, type Task, type Work } from './work';
export { resolveRange } from './work-range';

export function sessionOf(context: Context): Session {
  return context.session;
}

/** Calls back once the object has been disposed, and no command and no other object uses it. */
export function whenFreed(memory: Buffer | Image, callback: () => void): void {
  memory.onFreed = callback;
}
