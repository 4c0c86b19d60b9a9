import type { Context, Image } from '@texelcl/runtime';

/** A source of live inputs. */
export interface Feed {
  /** Fills each image, named by its input, with the frame at this time. */
  fill(context: Context, targets: readonly (readonly [input: string, image: Image])[], seconds: number): Promise<void>;
}
