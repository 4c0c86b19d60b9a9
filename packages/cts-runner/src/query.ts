/**
 * A case is named `suite:test:key=value,key=value`. A query is such a name with any tail left off, any of the
 * parameters left out, and `*` standing for any text. Letter case does not matter.
 */
import { CtsInputError } from './input-error';
import type { Params } from './params';

export interface CaseName {
  readonly suite: string;
  readonly test: string;
  readonly params: Params;
}

export function caseQuery({ suite, test, params }: CaseName): string {
  const pairs = Object.entries(params).map(([key, value]) => `${key}=${value}`);
  return pairs.length > 0 ? `${suite}:${test}:${pairs.join(',')}` : `${suite}:${test}`;
}

export function parseQuery(query: string): CaseName {
  const [suite, test = '*', list = '', ...rest] = query.split(':').map((part) => part.trim());
  const pairs = list
    .split(/[,;]/)
    .map((pair) => pair.split('=').map((part) => part.trim()))
    .filter((pair) => pair.length > 1 || !['', '*'].includes(pair[0]));
  if (!suite || rest.length > 0 || pairs.some((pair) => pair.length !== 2 || pair.includes(''))) {
    throw new CtsInputError(
      `'${query}' is not a query; write SUITE[:TEST[:KEY=VALUE,...]], such as read:sampler:format=RGBA/*,type=2d`,
    );
  }
  return {
    suite,
    test: test || '*',
    params: Object.fromEntries(pairs.map(([key, value]) => [key.toLowerCase(), value])),
  };
}

export function queryMatcher(query: string): (name: CaseName) => boolean {
  const { suite, test, params } = parseQuery(query);
  const [isSuite, isTest] = [glob(suite), glob(test)];
  const conditions = Object.entries(params).map(
    ([key, value]) => [key, glob(String(value).replace(/(^|\/)CL_/gi, '$1'))] as const,
  );
  return (name) =>
    isSuite(name.suite) &&
    isTest(name.test) &&
    conditions.every(([key, fits]) => Object.hasOwn(name.params, key) && fits(String(name.params[key])));
}

function glob(pattern: string): (text: string) => boolean {
  const [first, ...others] = pattern.toLowerCase().split('*');
  const last = others.pop();
  return (given) => {
    const text = given.toLowerCase();
    if (last === undefined) return text === first;
    let at = text.startsWith(first) ? first.length : -1;
    for (const piece of others) {
      const found = at < 0 ? -1 : text.indexOf(piece, at);
      at = found < 0 ? -1 : found + piece.length;
    }
    return at >= 0 && text.slice(at).endsWith(last);
  };
}

/** FNV-1a. It seeds a case's data from its name, so it must never change. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
