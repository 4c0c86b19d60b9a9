/** An import such as `./blur.cl?define=RADIUS=3&define=FAST`, or `./blur.cl?sources`. */

export interface Request {
  readonly file: string;
  /** Without the `?`, and without what the bundler has added. */
  readonly query: string;
  /** `NAME` or `NAME=VALUE`. */
  readonly defines: readonly string[];
  /** Whether to leave all compiling to run time. */
  readonly sourcesOnly: boolean;
  /** More files for `#include`, by paths relative to this one. */
  readonly headers: readonly string[];
}

const OUR_KEYS = ['define', 'sources', 'header'];
/** Those with which Vite's own server marks a request. */
const SERVER_KEYS = ['import', 't', 'v'];
/** With one of these, the file is the bundler's to handle. */
const BUNDLER_KEYS = ['raw', 'url', 'inline', 'no-inline'];

export const CL_FILE = /\.cl(\?.*)?$/;

/** Throws for a key that means nothing. */
export function parseRequest(id: string): Request | undefined {
  const [, file, query = ''] = /^(.*?\.cl)(?:\?(.*))?$/s.exec(id) ?? [];
  const keyOf = (pair: string): string => pair.split('=')[0];
  const pairs = query.split('&').filter((pair) => pair && !SERVER_KEYS.includes(keyOf(pair)));
  if (!file || pairs.some((pair) => BUNDLER_KEYS.includes(keyOf(pair)))) return undefined;
  const unknown = pairs.find((pair) => !OUR_KEYS.includes(keyOf(pair)));
  if (unknown)
    throw new Error(
      `${file}: '${unknown}' means nothing in its import; write ?define=NAME=VALUE, ?sources or ?header=FILE`,
    );
  // In a macro, a plus is a plus and not a space, and a percent sign need not start an escape.
  const all = new URLSearchParams(pairs.join('&').replaceAll('+', '%2B'));
  return {
    file,
    query: pairs.join('&'),
    defines: all.getAll('define'),
    sourcesOnly: all.has('sources'),
    headers: all.getAll('header'),
  };
}
