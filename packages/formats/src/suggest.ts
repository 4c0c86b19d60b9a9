import { closestMatch } from 'leven';

/** The candidate that `word` is most likely a misspelling of, in any letter case; `undefined` if none is close. */
function closestName(word: string, candidates: Iterable<string>): string | undefined {
  const names = [...candidates];
  const folded = names.map((name) => name.toLowerCase());
  const maxDistance = Math.max(1, Math.min(4, Math.round(word.length / 3)));
  // Swapped letters count as two edits, which is too many for a short word.
  const letters = (text: string): string => [...text].sort().join('');
  const typed = word.toLowerCase();
  const anagrams = folded.filter((name) => name.length === typed.length && letters(name) === letters(typed));
  const match = closestMatch(typed, anagrams, { maxDistance: 2 }) ?? closestMatch(typed, folded, { maxDistance });
  return match === undefined ? undefined : names[folded.indexOf(match)];
}

/** The end of an error message: `; did you mean 'x'?`, or nothing if no candidate is close. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const name = closestName(word, candidates);
  return name === undefined ? '' : `; did you mean '${name}'?`;
}
