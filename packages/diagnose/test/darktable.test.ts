import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileProgram, outlineProgram } from '@texelcl/compiler';
import { darktable, describeWith, longRun } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { instrument } from '../src/instrument';

describeWith([darktable, longRun], "darktable's programs", (folder) => {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const names = readdirSync(folder);
  const headers = Object.fromEntries(names.map((name) => [name, read(name)]));
  const files = read('programs.conf').match(/^\w+\.cl/gm);

  it.each(files)('still build when their first and last kernels record everything: %s', (file) => {
    const [source, options] = [read(file), { headers, options: '-w -DUNKNOWN=1' }];
    const outline = outlineProgram(source, options);
    const { kernels } = compileProgram(source, options).reflection;
    for (const kernel of [kernels[0], kernels.at(-1)]) {
      const { texts, sites } = instrument([outline], kernel, true);
      expect(sites.length).toBeGreaterThan(1);
      expect(compileProgram(texts[0]).reflection.kernels).toHaveLength(kernels.length);
    }
  });
});
