/** `npm run api`: writes the reports. With `--check`, as in CI, it fails instead if they are out of date. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { makeReports, REPORTS_FOLDER, readReports } from './reports';

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
const reports = await makeReports(fileURLToPath(new URL('../../..', import.meta.url)));
const committed = readReports(REPORTS_FOLDER);
const stale = [...new Set([...reports.keys(), ...committed.keys()])].filter(
  (name) => reports.get(name) !== committed.get(name),
);

if (values.check && stale.length > 0) {
  console.error(`The public surface differs from ${stale.join(', ')} in tooling/api/reports.`);
  console.error("If that is meant, run 'npm run api' and commit the result.");
  process.exitCode = 1;
} else {
  for (const name of stale) {
    const [path, text] = [join(REPORTS_FOLDER, name), reports.get(name)];
    if (text === undefined) rmSync(path);
    else writeFileSync(path, text);
    console.log(`${text === undefined ? 'removed' : 'wrote'} ${name}`);
  }
}
