import { count, type DeviceName } from '@texelcl/test-support';
import { Option, program } from 'commander';
import { type Comparison, compareSeed } from './compare';
import { WorkerProcess } from './worker-process';

const DEVICES: DeviceName[] = ['cpu', 'webgpu', 'pocl'];
/** A driver that fails this often in a row is missing or broken, and more seeds would not help. */
const MAX_FAILURES_IN_A_ROW = 40;

const flags = program
  .description('Runs random well-defined kernels on several devices and reports any difference.')
  .option('--first <seed>', 'the first seed', count, 1)
  .option('--count <programs>', 'how many programs to compare on all the devices', count, 2000)
  .addOption(new Option('--devices <names...>', 'the devices to compare').choices(DEVICES).default(DEVICES))
  .option('--driver <name>', "part of the name of an OpenCL device to take PoCL's place")
  .option('--jobs <processes>', 'how many programs to run at once', count, 1)
  .option('--patience <seconds>', 'how long one run may take before it counts as a hang', count, 60)
  .option('--seconds <seconds>', 'start no program after this long', count)
  .option('--reduce', 'shrink each program that shows a difference')
  .parse()
  .opts<Comparison & { first: number; count: number; jobs: number; patience: number; seconds?: number }>();

if (process.send) {
  // The driver goes last, so that our own back ends have been compared if it crashes.
  const devices = DEVICES.filter((name) => flags.devices.includes(name));
  process.on('message', (seed: number) =>
    compareSeed(seed, { ...flags, devices }, (progress) => process.send?.(progress)),
  );
  process.on('disconnect', () => process.exit());
} else await coordinate();

async function coordinate(): Promise<void> {
  const totals = { everywhere: 0, oursOnly: 0, driverFailed: 0, faults: 0 };
  const summary = (): string =>
    `${totals.everywhere} programs agree on all devices; ${totals.oursOnly} that return early, and ` +
    `${totals.driverFailed} that the driver did not survive, agree on the others; ${totals.faults} differ or fail`;
  let [next, running, failuresInARow] = [flags.first, 0, 0];
  const goesOn = (): boolean =>
    totals.everywhere + totals.faults + running < flags.count &&
    failuresInARow < MAX_FAILURES_IN_A_ROW &&
    process.uptime() < (flags.seconds ?? Number.POSITIVE_INFINITY);

  const work = async (): Promise<void> => {
    const worker = new WorkerProcess(1000 * flags.patience);
    while (goesOn()) {
      const seed = next++;
      running++;
      const verdict = await worker.compare(seed);
      running--;
      failuresInARow = verdict.kind === 'done' ? 0 : failuresInARow + 1;
      const problem =
        verdict.kind === 'done' ? verdict.difference : `${verdict.device ?? 'the process'} ${verdict.kind}`;
      if (problem) console.log(`seed ${seed}: ${problem}`);
      if (verdict.kind !== 'done') totals[verdict.device === 'pocl' ? 'driverFailed' : 'faults']++;
      else if (problem) totals.faults++;
      else totals[verdict.withDriver || !flags.devices.includes('pocl') ? 'everywhere' : 'oursOnly']++;
      if ((seed - flags.first + 1) % 100 === 0) console.error(`so far, ${summary()}`);
    }
    worker.stop();
  };
  await Promise.all(Array.from({ length: flags.jobs }, work));
  console.log(`seeds ${flags.first} to ${next - 1}: ${summary()}`);
  process.exitCode = totals.everywhere === flags.count ? 0 : 1;
}
