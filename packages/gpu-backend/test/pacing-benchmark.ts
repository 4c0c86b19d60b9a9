/**
 * Measures what pacing costs, and how much work it lets into one submission.
 *
 *     npx tsx packages/gpu-backend/test/pacing-benchmark.ts Firefox|Deno|Dawn [SLOW LAUNCHES]
 */
import { join } from 'node:path';
import { required } from '@texelcl/test-support';
import { HOSTS } from './hosts';
import type { queuedLaunches, slowLaunches } from './pacing-scenarios';

const TARGET_MS = 80;
const TRIAL_TRIPS = 20_000;

const [name = 'Firefox', launches = '500'] = process.argv.slice(2);
for (const need of HOSTS[name].needs) required(need);
const host = await HOSTS[name].open(join(import.meta.dirname, 'pacing-scenarios.ts'));

for (const looping of [false, true]) {
  const { ours, plain } = await host.call<Awaited<ReturnType<typeof queuedLaunches>>>('queuedLaunches', 5, looping);
  console.log(`100 launches of 262,144 work-items${looping ? ' with a loop' : ''}, in ms, from the first round on:`);
  ours.forEach((ms, round) => {
    console.log(`  ${ms.toFixed(0)}, plain WebGPU ${plain[round].toFixed(0)}: ${(ms / plain[round]).toFixed(2)}x`);
  });
}

const slow = (...args: Parameters<typeof slowLaunches>) =>
  host.call<Awaited<ReturnType<typeof slowLaunches>>>('slowLaunches', ...args);
const trial = await slow(20, TRIAL_TRIPS, false);
const trips = Math.round((TRIAL_TRIPS * TARGET_MS) / trial.msPerLaunch);
for (const [count, cheapFirst] of [
  [Number(launches), false],
  [40, true],
] as const) {
  const { msPerLaunch, mostPerSubmission } = await slow(count, trips, cheapFirst);
  console.log(
    `${count} launches of ${msPerLaunch.toFixed(0)} ms${cheapFirst ? ', after cheap ones' : ''}: at most ${mostPerSubmission} in a submission, ${(mostPerSubmission * msPerLaunch).toFixed(0)} ms`,
  );
}
await host.close();
process.exit();
