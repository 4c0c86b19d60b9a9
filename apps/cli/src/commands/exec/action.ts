import { driverEnvironment } from '@texelcl/icd';
import { parseDeviceName } from '@texelcl/icd/internal';
import { UsageError } from '../../errors';
import { finishPrinting } from '../../terminal';
import type { ExecFlags } from './flags';
import { runProgram } from './program';

export async function execCommand(words: readonly string[], flags: ExecFlags): Promise<void> {
  const isWatched = flags.check || flags.capture !== undefined;
  if (flags.kernel && !isWatched) throw new UsageError('--kernel goes with --check or --capture');
  if ((flags.silence || flags.enable) && !flags.check) throw new UsageError('--silence and --enable go with --check');
  const environment = driverEnvironment(deviceFor(flags));
  if (flags.asGpu) environment.TEXELCL_AS_GPU = '1';
  const watch = isWatched ? await (await import('./watch')).startWatching(flags) : undefined;

  const end = await runProgram(words, { ...environment, ...watch?.environment });
  const hasFound = watch?.finish();
  process.exitCode = end.status || (hasFound ? 1 : 0);
  if (!end.signal) return;
  // Ending by the same signal tells a shell that the user has interrupted it. One that Node ignores leaves the code.
  await finishPrinting();
  process.kill(process.pid, end.signal);
}

function deviceFor({ device, check }: ExecFlags): string {
  if (!check) {
    const name = device ?? (process.env.TEXELCL_DEVICE || 'auto');
    parseDeviceName(name);
    return name;
  }
  if (device === undefined || ['auto', 'cpu'].includes(parseDeviceName(device).kind)) return 'cpu';
  throw new UsageError(`--check runs on the CPU, and not on '${device}'`);
}
