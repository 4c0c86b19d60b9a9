import { type Code, type Reducible, reducibleParts, render } from './code';

/** Simplifies a program in place, outermost parts first, for as long as it still shows the fault. Returns its text. */
export async function reduce(source: Code, showsFault: (text: string) => Promise<boolean>): Promise<string> {
  const simplify = async (parts: readonly Reducible[]): Promise<void> => {
    if (parts.length === 0) return;
    const contents = parts.map((part) => part.content);
    for (const part of parts) part.content = part.simpler;
    if (await showsFault(render(source))) return;
    for (const [index, part] of parts.entries()) part.content = contents[index];
    if (parts.length === 1) return;
    // Later parts first: once they are gone, what fed them can go too.
    await simplify(parts.slice(parts.length >> 1));
    await simplify(parts.slice(0, parts.length >> 1));
  };
  const open = (within: Code): Reducible[] => reducibleParts(within).filter((part) => part.content !== part.simpler);
  for (let level = open(source); level.length > 0; level = level.flatMap((part) => open(part.content))) {
    await simplify(level);
  }
  return render(source);
}
