import { validateEveryPass } from '@texelcl/compiler/internal';
import type { Context } from '@texelcl/runtime';
import {
  count,
  type DeviceName,
  isChild,
  openDevice,
  Restartable,
  serveParent,
  startChild,
} from '@texelcl/test-support';
import { Option, program } from 'commander';
import { compareSeed, type Run, runsOn, saveProgram, type Verdict } from './compare';
import { KINDS, type Kind, kindOf } from './generate';

const DEVICES: DeviceName[] = ['cpu', 'webgpu', 'pocl'];
/** A device that fails this often in a row is missing or broken, and more seeds would not help. */
const MAX_FAILURES_IN_A_ROW = 40;

interface Flags {
  readonly first: number;
  readonly step: number;
  readonly count: number;
  readonly devices: readonly DeviceName[];
  readonly kinds?: readonly Kind[];
  readonly driver?: string;
  readonly jobs: number;
  readonly patience: number;
  readonly seconds?: number;
  readonly reduce?: boolean;
  readonly validate?: boolean;
}

const flags = program
  .description('Runs random well-defined kernels with every optimisation off and on, and reports any difference.')
  .option('--first <seed>', 'the first seed', count, 1)
  .option('--step <seeds>', 'the distance from one seed to the next', count, 1)
  .option('--count <programs>', 'how many programs to compare on all the devices', count, 2000)
  .addOption(new Option('--devices <names...>', 'the devices to compare').choices(DEVICES).default(DEVICES))
  .addOption(new Option('--kinds <names...>', 'skip the seeds that give other kinds of program').choices(KINDS))
  .option('--driver <name>', "part of the name of an OpenCL device to take PoCL's place")
  .option('--jobs <processes>', 'how many programs to run at once', count, 1)
  .option('--patience <seconds>', 'how long one run may take before it counts as a hang', count, 60)
  .option('--seconds <seconds>', 'start no program after this long', count)
  .option('--reduce', 'shrink each program that shows a difference')
  .option('--validate', 'validate the IR after every pass')
  .parse()
  .opts<Flags>();

// Each program is compiled once, and has to go through the passes.
process.env.TEXELCL_CACHE = 'off';
await (isChild() ? serve() : coordinate());

function serve(): Promise<void> {
  if (flags.validate) validateEveryPass();
  const contexts = new Map<DeviceName, Promise<Context>>();
  const contextOf = (device: DeviceName): Promise<Context> => {
    const context =
      contexts.get(device) ?? openDevice(device === 'pocl' && flags.driver ? `opencl:${flags.driver}` : device);
    contexts.set(device, context);
    return context;
  };
  const runs = runsOn(flags.devices);
  return serveParent<number, Verdict, Run>((seed, onRun) =>
    compareSeed(seed, { runs, contextOf, onRun, reduce: flags.reduce }),
  );
}

async function coordinate(): Promise<void> {
  const totals = { everywhere: 0, oursOnly: 0, driverFailed: 0, faults: 0 };
  const summary = (): string =>
    `${totals.everywhere} programs agree on all devices; ${totals.oursOnly} that the driver cannot judge, and ` +
    `${totals.driverFailed} that the driver did not survive, agree on the others; ${totals.faults} differ or fail`;
  let [next, running, failuresInARow] = [flags.first, 0, 0];
  const goesOn = (): boolean =>
    totals.everywhere + totals.faults + running < flags.count &&
    failuresInARow < MAX_FAILURES_IN_A_ROW &&
    process.uptime() < (flags.seconds ?? Number.POSITIVE_INFINITY);

  const judge = async (worker: Restartable<number, Verdict, Run>, seed: number): Promise<keyof typeof totals> => {
    let last: Run | undefined;
    const onProgress = (run: Run, restartClock: () => void): void => {
      last = run;
      restartClock();
    };
    const answer = await worker.ask(seed, { timeoutSeconds: flags.patience, onProgress });
    failuresInARow = answer.kind === 'reply' ? 0 : failuresInARow + 1;
    if (answer.kind !== 'reply') {
      console.log(`seed ${seed}: ${last?.name ?? 'the process'} (${saveProgram(seed)}): ${answer.message}`);
      return last?.device === 'pocl' ? 'driverFailed' : 'faults';
    }
    const { difference, everywhere } = answer.reply;
    if (!difference) return everywhere ? 'everywhere' : 'oursOnly';
    console.log(`seed ${seed}: ${difference}`);
    return 'faults';
  };
  const work = async (): Promise<void> => {
    const worker = new Restartable(() => startChild<number, Verdict, Run>());
    while (goesOn()) {
      const seed = next;
      next += flags.step;
      if (flags.kinds && !flags.kinds.includes(kindOf(seed))) continue;
      running++;
      const outcome = await judge(worker, seed);
      running--;
      totals[outcome]++;
      if (((seed - flags.first) / flags.step + 1) % 500 === 0) console.error(`so far, ${summary()}`);
    }
    await worker.stop();
  };
  await Promise.all(Array.from({ length: flags.jobs }, work));
  console.log(`seeds ${flags.first} to ${next - flags.step}: ${summary()}`);
  process.exitCode = totals.everywhere === flags.count ? 0 : 1;
}
