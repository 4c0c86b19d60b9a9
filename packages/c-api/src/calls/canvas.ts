/** The command of `cl_texelcl_canvas`, which a host in a page offers. */
import { OpenClError } from '@texelcl/formats';
import { canvasDrawing } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { imageAt } from '../objects/memory';
import type { Platform } from '../platform';
import { Enqueue, type WaitArguments } from './enqueue';

export type DrawArguments = readonly [queue: number, image: number, ...WaitArguments];

export function enqueueDrawImage(
  platform: Platform,
  canvas: HTMLCanvasElement | OffscreenCanvas | undefined,
  [queue, image, ...waits]: DrawArguments,
): void {
  const call = new Enqueue(platform, queue, waits);
  const { stored } = imageAt(platform, image, call.queue.context);
  if (!canvas) throw new OpenClError('CL_INVALID_VALUE', 'there is no such canvas');
  call.submit(CL.COMMAND_READ_IMAGE, 'a draw', canvasDrawing(stored, canvas));
}
