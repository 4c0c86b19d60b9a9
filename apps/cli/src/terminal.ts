/** Results go to standard output; progress and warnings to standard error. */

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Every JSON report has a version. */
export function printJson(report: object): void {
  print(JSON.stringify({ version: 1, ...report }, undefined, 2));
}

export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function warn(text: string): void {
  note(`warning: ${text}`);
}

/** Three significant digits, and no exponent. */
export function figure(value: number): string {
  return Math.abs(value) >= 100 ? value.toFixed(0) : Math.abs(value) < 1e-5 ? '0' : value.toPrecision(3);
}
