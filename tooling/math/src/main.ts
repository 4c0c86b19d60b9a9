/** The long sweep of every math function. See this package's README. */

import { count, suiteCommand } from '@texelcl/test-support';
import { program } from 'commander';
import { MATH_FUNCTIONS } from './functions';
import { sweep } from './sweep';

program
  .name('math')
  .description("measures each math function's error against the specification's bound")
  .option('--samples <count>', 'random arguments for each function and precision', count, 200_000)
  .option('--seed <number>', 'chooses them', count, 1)
  .option('--widths <list>', 'vector widths', (text) => text.split(',').map(count), [1, 4]);

suiteCommand<{ samples: number; seed: number; widths: number[] }>(program, (options) => ({
  files: MATH_FUNCTIONS.map(({ call }) => call),
  run: (context, call) => sweep(context, MATH_FUNCTIONS.filter((f) => f.call === call)[0], options),
}));

await program.parseAsync();
