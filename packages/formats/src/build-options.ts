/**
 * Build options as the one string that `clBuildProgram` takes: `['-I', 'my kernels', '-DN=2']` gives
 * `-I "my kernels" -DN=2`. An item that starts with `-` is taken as it is; any other is one value.
 */
export function joinBuildOptions(options: string | readonly string[]): string {
  if (typeof options === 'string') return options;
  const needsQuotes = (item: string): boolean => !item.startsWith('-') && /[\s"']/.test(item);
  return options.map((item) => (needsQuotes(item) ? `"${item.replaceAll('"', '\\"')}"` : item)).join(' ');
}
