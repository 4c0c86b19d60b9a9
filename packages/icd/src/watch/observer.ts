/** What the driver does besides its work: logging under `TEXELCL_DEBUG`, and checking and capturing for `texelcl exec`. */
import { openSync, writeSync } from 'node:fs';
import { type ObservedLaunch, type Observer, SOURCE_NAME } from '@texelcl/c-api/internal';
import type { CheckReport, Context } from '@texelcl/runtime';
import type { Environment } from '../environment';
import { Capture } from './capture';
import { type JournalEntry, WATCH_VARIABLE, type WatchRequest } from './request';

export function createObserver(context: Context, environment: Environment): Observer {
  const request = environment[WATCH_VARIABLE];
  const watcher = request ? watch(context, JSON.parse(request)) : {};
  if (!environment.TEXELCL_DEBUG) return watcher;
  return {
    ...watcher,
    refusal: (call, error) => console.error(`texelcl: ${call}: ${error.message}`),
    launch(launch, run) {
      console.error(`texelcl: launch ${launch.number}: ${launch.kernel.name} over ${launch.range.global.join('x')}`);
      return watcher.launch?.(launch, run);
    },
  };
}

function watch(context: Context, request: WatchRequest): Observer {
  const journal = openSync(request.journal, 'a');
  const record = (entry: JournalEntry): void => void writeSync(journal, `${JSON.stringify(entry)}\n`);
  const isWatched = ({ kernel }: ObservedLaunch): boolean =>
    request.kernels.length === 0 || request.kernels.includes(kernel.name);
  const capture = request.capture && new Capture(context, request.capture, record);
  return {
    check: request.check,
    report(report, launch) {
      if (isWatched(launch))
        record({ kind: 'report', report, launch: launch.number, source: sourceLine(report, launch) });
    },
    launch(launch, run) {
      if (!isWatched(launch)) return undefined;
      record({ kind: 'launch', kernel: launch.kernel.name });
      return capture?.around(launch, run);
    },
  };
}

function sourceLine({ location }: CheckReport, { code }: ObservedLaunch): string | undefined {
  if (!location) return undefined;
  const texts = code.units.flatMap(({ source, headers }) =>
    location.file === SOURCE_NAME ? source : (headers[location.file] ?? []),
  );
  // Linked units all have one name, so which of several it is cannot be told.
  const text = texts.length === 1 ? texts[0] : code.files[location.file];
  return text?.split(/\r\n?|\n/)[location.line - 1];
}
