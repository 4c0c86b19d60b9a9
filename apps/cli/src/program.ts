/**
 * Every command. Each has a folder under `commands/`: its `flags.ts` imports only commander, and its `action.ts` loads
 * only when the command runs. So `--help` loads no compiler and no device.
 */

import { Command } from 'commander';
import { version } from '../package.json';
import { declareBench } from './commands/bench/flags';
import { declareCompare } from './commands/compare/flags';
import { declareCompile } from './commands/compile/flags';
import { declareConvert } from './commands/convert/flags';
import { declareCts, WORKER_COMMAND } from './commands/cts/flags';
import { declareDriver } from './commands/driver/flags';
import { declareEmccFlags } from './commands/emcc-flags/flags';
import { declareExec } from './commands/exec/flags';
import { declareInfo } from './commands/info/flags';
import { declareCheck, declareRun } from './commands/run/flags';
import { declareSample } from './commands/sample/flags';

type Action = Parameters<Command['action']>[0];

const EPILOGUE = `
Start with:
  texelcl run blur.cl --arg src=photo.jpg --arg radius=3 --out dst=blurred.png

Exit codes: 0 done, 1 a kernel did not build or a check or test failed, 2 bad usage or input.`;

export function createProgram(): Command {
  const program = new Command('texelcl')
    .description('Runs OpenCL C image kernels, unmodified, on WebGPU or the CPU.')
    .version(version)
    .exitOverride()
    .addHelpText('after', EPILOGUE);
  declareRun(program).action(lazy(async () => (await import('./commands/run/action')).runCommand));
  declareCompile(program).action(lazy(async () => (await import('./commands/compile/action')).compileCommand));
  declareCheck(program).action(lazy(async () => (await import('./commands/run/action')).checkCommand));
  declareCompare(program).action(lazy(async () => (await import('./commands/compare/action')).compareCommand));
  declareSample(program).action(lazy(async () => (await import('./commands/sample/action')).sampleCommand));
  declareExec(program).action(lazy(async () => (await import('./commands/exec/action')).execCommand));
  declareDriver(program).action(lazy(async () => (await import('./commands/driver/action')).driverCommand));
  declareEmccFlags(program).action(lazy(async () => (await import('./commands/emcc-flags/action')).emccFlagsCommand));
  declareCts(program).action(lazy(async () => (await import('./commands/cts/action')).ctsCommand));
  declareBench(program).action(lazy(async () => (await import('./commands/bench/action')).benchCommand));
  declareConvert(program).action(lazy(async () => (await import('./commands/convert/action')).convertCommand));
  declareInfo(program).action(lazy(async () => (await import('./commands/info/action')).infoCommand));
  program
    .command(WORKER_COMMAND, { hidden: true })
    .action(lazy(async () => (await import('./cts/process-worker')).serveCases));
  return program;
}

function lazy(load: () => Promise<Action>): Action {
  return async function (...args) {
    await (await load()).apply(this, args);
  };
}
