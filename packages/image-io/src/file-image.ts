import type { HostImage } from '@texelcl/formats';

export type Vector = readonly [x: number, y: number, z: number];

/** How large an image's pixels are in the world, and where they lie. */
export interface Geometry {
  /** From one pixel to the next, along each axis of the image. */
  readonly spacing: Vector;
  /** Such as `mm`, `um` or `nm`. */
  readonly unit?: string;
  /** In DICOM's patient space, whose x grows to the left, y to the back and z to the head. */
  readonly placement?: {
    /** The centre of the first pixel. */
    readonly origin: Vector;
    /** A unit vector for each axis of the image. */
    readonly directions: readonly [Vector, Vector, Vector];
    /** NIfTI's code for what the space is aligned to: 1 for the scanner, 4 for the MNI atlas. */
    readonly alignment?: number;
  };
}

/** What a file says of its pixels, which is carried to a file that is made from them. */
export interface Metadata {
  /** Whether colours have been multiplied by alpha. Absent where the file has no alpha, or does not say. */
  readonly alpha?: 'straight' | 'premultiplied';
  readonly geometry?: Geometry;
}

export interface FileImage extends HostImage, Metadata {}

/** Only the fields that are set. */
export function metadataOf({ alpha, geometry }: Metadata): Metadata {
  return { ...(alpha && { alpha }), ...(geometry && { geometry }) };
}
