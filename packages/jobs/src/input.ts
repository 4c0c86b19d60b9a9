/** What an image or a buffer starts with. */
export interface Input {
  readonly name: string;
  readonly bytes: Uint8Array;
}
