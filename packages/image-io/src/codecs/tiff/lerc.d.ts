/** The package has no types of its own. */
declare module 'lerc' {
  const lerc: {
    decode(
      blob: ArrayBuffer,
      options: { returnPixelInterleavedDims: boolean },
    ): { pixels: Float32Array[]; mask?: Uint8Array | null };
  };
  export default lerc;
}
