/** JSON that keeps the typed arrays of these tests, which Firefox's remote protocol does not carry. */
const ARRAYS = { Uint8Array, Float32Array };

export function toJson(data: unknown): string {
  return JSON.stringify(data ?? null, (_, value) =>
    ArrayBuffer.isView(value) ? { array: value.constructor.name, items: [...(value as Uint8Array)] } : value,
  );
}

export function fromJson(text: string) {
  return JSON.parse(text, (_, value) =>
    value?.array ? new ARRAYS[value.array as keyof typeof ARRAYS](value.items) : value,
  );
}
