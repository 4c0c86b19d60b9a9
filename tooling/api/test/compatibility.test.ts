import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY_ROOT } from '@texelcl/test-support';
import { beforeAll, describe, expect, it } from 'vitest';
import { commandLineBreaks } from '../src/command-line';
import { COMMANDS_REPORT, makeReports, RELEASED_FOLDER, type Reports, readReports } from '../src/reports';
import { typeBreaks } from '../src/type-breaks';

/** Differences that no program written against a release can meet. */
const HARMLESS = [
  // The IR was never documented, and is free to change.
  /^SourceKernel\.entry is gone/,
  // A job is given back as it was written, and a released one has no list here.
  /^ProgramSpec\.options may now be/,
  // Only options that came later ask for these.
  /^WgslBinding may now be \{ readonly kind: "(stop|spill)"/,
];

let current: Reports;
beforeAll(async () => {
  current = await makeReports(REPOSITORY_ROOT);
});

describe.each(readdirSync(RELEASED_FOLDER))('a program written for %s', (version) => {
  const released = readReports(join(RELEASED_FOLDER, version));

  it('finds every export, with types that still fit', () => {
    const breaks = typeBreaks(released, current);
    expect(breaks.filter((each) => !HARMLESS.some((pattern) => pattern.test(each)))).toEqual([]);
  });

  it('finds every command and flag', () => {
    expect(commandLineBreaks(released.get(COMMANDS_REPORT), current.get(COMMANDS_REPORT))).toEqual([]);
  });
});

describe('the comparison', () => {
  const BASE = `
    interface Options { size: number; mode?: 'a' | 'b' }
    interface Plugin { submit(command: { kind: 'read' } | { kind: 'write' }): void }
    declare class Thing { name: string; order: 'R' | 'RG'; copy(other: Thing): Promise<Thing[]> }
    declare function make(options: Options, plugin?: Plugin): Thing;
    export { make, Thing }; export type { Options, Plugin };`;
  const CHANGES: [from: string, to: string, fault?: string][] = [
    ['size: number;', 'size?: number | string; more?: true;'],
    ["'a' | 'b'", "'a' | 'b' | 'c'"],
    ["'R' | 'RG';", "'R' | 'RG' | 'RGB'; added(): void;"],
    ['): void }', '): void; flush?(): void }'],
    ['plugin?: Plugin', 'plugin?: Plugin, more?: number'],
    ['{ make, Thing }', '{ Thing }', 'make is gone'],
    ['{ Options, Plugin }', '{ Options }', 'Plugin is gone'],
    ['size: number;', 'size: number; more: true;', 'Options.more is now required'],
    ['size: number;', 'size: string;', 'Options.size was number, and is string'],
    ["'a' | 'b'", "'a'", 'Options.mode no longer takes "b"'],
    ['name: string;', '', 'Thing.name is gone'],
    ['name: string;', 'name?: string;', 'Thing.name may now be undefined'],
    ['Promise<Thing[]>', 'Promise<number[]>', 'was Thing, and is number'],
    ['other: Thing', 'other: Thing, deep: boolean', 'Thing.copy needs more arguments'],
    ['): void }', '): void; flush(): void }', 'Plugin.flush is now required'],
    [
      "{ kind: 'write' }",
      "{ kind: 'write' } | { kind: 'fill' }",
      'Plugin.submit(command) may now be { kind: "fill"; }',
    ],
  ];

  it('tells changes to types that break a program from those that do not', () => {
    // Each change is a package of its own, with names of its own, so that one comparison serves for all.
    const reports = (textOf) =>
      new Map(
        CHANGES.map((change, at) => [
          `p${at}_.d.ts`,
          textOf(change).replace(/\b(Options|Plugin|Thing)\b/g, `p${at}_$1`),
        ]),
      );
    const breaks = typeBreaks(
      reports(() => BASE),
      reports(([from, to]) => BASE.replace(from, to)),
    );
    const found = CHANGES.map((_, at) =>
      breaks.filter((each) => each.startsWith(`p${at}_`)).map((each) => each.replaceAll(`p${at}_`, '')),
    );
    expect(found).toEqual(CHANGES.map(([, , fault]) => (fault ? [expect.stringContaining(fault)] : [])));
  });

  it('does so for flags', () => {
    const flag = { name: 'x --mode', takes: 'value', choices: ['a', 'b'], default: 'a' };
    const breaksWith = (...flags) =>
      commandLineBreaks(JSON.stringify([{ name: 'x' }, flag]), JSON.stringify([{ name: 'x' }, ...flags]));
    expect(breaksWith({ ...flag, choices: ['a', 'b', 'c'] }, { name: 'x --new' })).toEqual([]);
    expect(breaksWith()).toEqual(['x --mode is gone']);
    expect(breaksWith({ name: 'x --mode', choices: ['b'], default: 'b' }, { name: 'x 1', required: true })).toEqual([
      'x --mode took value, and takes nothing',
      'x --mode no longer takes a',
      'x --mode has another default',
      'x 1 is now required',
    ]);
  });
});
