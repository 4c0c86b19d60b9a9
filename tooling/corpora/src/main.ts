/** Runs a whole corpus. See this package's README. */

import { validateEveryPass } from '@texelcl/compiler/internal';
import type { Context } from '@texelcl/runtime';
import {
  type BrowserPage,
  chromium,
  count,
  darktable,
  openDevice,
  piglit,
  required,
  suiteCommand,
} from '@texelcl/test-support';
import { program } from 'commander';
import { type CaptureOptions, captureClients } from './clients/capture';
import { buildProgramFile, inPage, onContext, openBuildPage } from './darktable/build';
import { compareProgramFile } from './darktable/differential';
import { listPrograms } from './darktable/programs';
import { runPiglitFile } from './piglit/run';
import { listTestFiles } from './piglit/test-file';

suiteCommand(program.command('piglit').description("piglit's program tests, judged strictly"), () => {
  const corpus = required(piglit);
  return { files: listTestFiles(corpus), run: (context, file) => runPiglitFile(context, corpus, file) };
});

suiteCommand(
  program
    .command('darktable-build')
    .description("compiles each of darktable's kernels for the device, validating the IR after every pass"),
  () => {
    // A kernel from the cache would go through no pass.
    process.env.TEXELCL_CACHE = 'off';
    validateEveryPass();
    const corpus = required(darktable);
    return { files: listPrograms(corpus), run: (context, file) => buildProgramFile(onContext(context), corpus, file) };
  },
);

suiteCommand(
  program.command('darktable-chromium').description("the same on Chromium's WebGPU, with its limits"),
  () => {
    const corpus = required(darktable);
    required(chromium);
    let page: BrowserPage | undefined;
    return {
      files: listPrograms(corpus),
      device: 'Chromium',
      async run(_context, file) {
        page ??= await openBuildPage();
        return buildProgramFile(inPage(page), corpus, file);
      },
    };
  },
);

suiteCommand<{ reference: string }>(
  program
    .command('darktable-compare')
    .description("runs each of darktable's kernels beside a driver, with seeded arguments")
    .option('--reference <name>', 'the device that is believed', 'pocl'),
  (flags) => {
    const corpus = required(darktable);
    let others: { reference: Context; checker: Context } | undefined;
    return {
      files: listPrograms(corpus),
      async run(tested, file) {
        others ??= { reference: await openDevice(flags.reference), checker: await openDevice('cpu') };
        return compareProgramFile({ tested, ...others }, corpus, file);
      },
    };
  },
);

program
  .command('capture-clients')
  .description("captures the benchmark's wider group from FFmpeg and OpenCV")
  .argument('<folder>', 'where to make the folders wider and set-aside')
  .option('--cli <file>', 'the main.js of a built texelcl', 'apps/cli/dist/main.js')
  .option('--device <name>', 'the device whose limits the programs see', 'webgpu')
  .option('--side <pixels>', 'of the square picture', count, 4096)
  .action(async (folder: string, options: CaptureOptions) => {
    const silent = await captureClients(folder, options);
    if (silent.length > 0) program.error(`these launched no kernel: ${silent.join(', ')}`);
  });

await program.parseAsync();
