/** Runs a whole corpus. See this package's README. */

import { piglit, required, suiteCommand } from '@texelcl/test-support';
import { program } from 'commander';
import { runPiglitFile } from './piglit/run';
import { listTestFiles } from './piglit/test-file';

suiteCommand(program.command('piglit').description("piglit's program tests, judged strictly"), () => {
  const corpus = required(piglit);
  return { files: listTestFiles(corpus), run: (context, file) => runPiglitFile(context, corpus, file) };
});

await program.parseAsync();
