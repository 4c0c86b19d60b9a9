import { Argument, Command } from 'commander';
import { markdownTable } from 'markdown-table';
import { buildDriver } from '../../packaging/src/driver';
import { BENCHMARKS, type BenchSizes, bench } from './bench';
import { compareOutputs, inScratchFolder } from './client';
import { darktable } from './darktable';
import { type Driver, nativeDriver, ourDriver } from './drivers';
import { ffmpeg } from './ffmpeg';
import { opencv, pyopencl } from './python';

const CLIENTS = [ffmpeg, darktable, opencv, pyopencl];

const program = new Command('clients').description("Runs Debian's OpenCL programs on our driver and on native ones.");

program
  .command('compare')
  .description('checks that each case launches kernels, has no call refused, and agrees with a native driver')
  .addArgument(new Argument('<client>').choices(CLIENTS.map(({ name }) => name)))
  .argument('[cases...]', "filters, operations or darktable's modules (default: all)")
  .option('--devices <names>', 'as TEXELCL_DEVICE, with commas between', 'cpu')
  .requiredOption('--native <path>', "the native driver's .icd file")
  .action(async (name: string, cases: string[], flags: { devices: string; native: string }) => {
    const client = CLIENTS.find((each) => each.name === name) ?? ffmpeg;
    const outputsOn = (driver: Driver): ReturnType<typeof client.run> =>
      inScratchFolder((folder) => client.run(driver, folder, cases));
    const expected = outputsOn(nativeDriver('the native driver', flags.native));
    const built = await buildDriver();
    for (const device of flags.devices.split(',')) {
      const results = compareOutputs(outputsOn(ourDriver(built, device, { compared: true })), expected);
      const rows = results.map((each) => [
        each.name,
        String(each.launches),
        each.decibels.toFixed(0),
        each.agrees ? 'agrees' : `FAILS ${each.refusals[0] ?? ''}`,
      ]);
      console.log(`${markdownTable([[`${name} on ${device}`, 'launches', 'dB', ''], ...rows])}\n`);
      if (!results.every(({ agrees }) => agrees)) process.exitCode = 1;
    }
  });

program
  .command('bench')
  .description('times whole programs, and the cost of calls; run it on an idle machine')
  .addArgument(new Argument('[benchmarks...]').choices(Object.keys(BENCHMARKS)).default(Object.keys(BENCHMARKS)))
  .option('--device <name>', 'as TEXELCL_DEVICE', 'cpu')
  .option('--peer <name=path...>', 'a native driver, by its .icd file', [])
  .option('--frames <count>', 'of 1080p, for FFmpeg', Number, 5)
  .option('--megapixels <count>', 'for darktable', Number, 12)
  .action(async (names: string[], flags: BenchSizes & { device: string; peer: string[] }) => {
    const peers = flags.peer.map((pair) =>
      nativeDriver(pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)),
    );
    if (!bench([ourDriver(await buildDriver(), flags.device), ...peers], names, flags)) process.exitCode = 1;
  });

await program.parseAsync();
