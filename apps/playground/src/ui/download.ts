export function download(fileName: string, contents: Uint8Array | string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
