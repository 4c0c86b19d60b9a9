import { extname } from 'node:path';
import {
  assess,
  formatExpectations,
  glSuite,
  IMAGE_SUITES,
  mergeReports,
  parseExpectations,
  parseReport,
  type RenderOptions,
  type Report,
  renderHtml,
  renderJUnit,
  renderText,
  selectCases,
} from '@texelcl/cts-runner';
import { didYouMean } from '@texelcl/formats';
import { executeCases } from '../../cts/execute';
import { createGlAccess } from '../../cts/gl-access';
import { Failure, UsageError } from '../../errors';
import { checkWritable, readInput, writeOutput } from '../../files';
import { print } from '../../terminal';
import type { CtsFlags } from './flags';

type Renderer = (report: Report, options: RenderOptions) => string;

const renderJson: Renderer = (report) => `${JSON.stringify(report, undefined, 1)}\n`;
const RENDERERS: Partial<Record<string, Renderer>> = {
  '.json': renderJson,
  '.xml': renderJUnit,
  '.html': renderHtml,
  '.txt': renderText,
};

export async function ctsCommand(queries: string[], given: CtsFlags): Promise<void> {
  const flags = { ...given, browser: given.browser || queries.some((query) => /^\s*gl\s*(:|$)/i.test(query)) };
  if (flags.list) return listCases(queries, flags);
  if (flags.merge && queries.length > 0) throw new UsageError('--merge runs nothing, so it takes no query');
  if (flags.reproducer !== undefined && (flags.merge || flags.browser))
    throw new UsageError('--reproducer is for a run in Node, so it goes with neither --merge nor a browser');

  // Everything that could be wrong with the command is found before the run, which may be long.
  const outputs = (flags.report ?? []).map((path): [string, Renderer] => [path, rendererFor(path)]);
  if (flags.writeExpect) outputs.push([flags.writeExpect, formatExpectations]);
  for (const [path] of outputs) await checkWritable(path);
  const expectations =
    flags.expect === undefined ? undefined : parseExpectations(await readText(flags.expect), flags.expect);

  const report = flags.merge ? await merge(flags.merge) : await executeCases(queries, select(queries, flags), flags);
  const options = { expectations, command: flags.merge ? undefined : rerunPrefix(report, flags) };
  process.stdout.write((flags.json ? renderJson : renderText)(report, options));
  for (const [path, render] of outputs) await writeOutput(path, render(report, options));
  if (!assess(report, expectations).ok) process.exitCode = 1;
}

function select(queries: readonly string[], { browser, quick, shard }: CtsFlags): ReturnType<typeof selectCases> {
  const suites = browser ? [...IMAGE_SUITES, glSuite(createGlAccess)] : IMAGE_SUITES;
  const selected = selectCases(suites, { queries, quick, shard });
  const [unmatched] = selected.unmatched;
  if (unmatched === undefined) return selected;
  const tests = suites.flatMap((suite) => suite.tests.map((test) => `${suite.name}:${test.name}`));
  const name = unmatched.split(':').slice(0, 2).join(':');
  const hint = tests.includes(name) ? '' : didYouMean(name, [...tests, ...suites.map((suite) => suite.name)]);
  throw new Failure(`'${unmatched}' selects no case${hint || "; 'texelcl cts --list' shows them"}`);
}

function listCases(queries: readonly string[], flags: CtsFlags): void {
  const names = select(queries, flags).cases.map(({ query }) => query);
  print(flags.json ? JSON.stringify({ version: 1, cases: names }, undefined, 1) : names.join('\n'));
}

async function merge(paths: readonly string[]): Promise<Report> {
  const reports = await Promise.all(paths.map(async (path) => parseReport(await readText(path), path)));
  try {
    return mergeReports(reports);
  } catch (cause) {
    // A shard that did not finish is a failed run, and not a mistake in the command.
    throw new Failure((cause as Error).message, { cause });
  }
}

function rendererFor(path: string): Renderer {
  const renderer = RENDERERS[extname(path).toLowerCase()];
  if (renderer) return renderer;
  throw new UsageError(`the name of a report ends in ${Object.keys(RENDERERS).join(', ')}, and ${path} does not`);
}

async function readText(path: string): Promise<string> {
  const bytes = await readInput(path);
  // PowerShell's `>` writes UTF-16.
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

function rerunPrefix({ device }: Report, flags: CtsFlags): string {
  const name = flags.device.toLowerCase() === 'auto' ? device.backend : flags.device;
  const quoted = /^[\w:.-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  return ['texelcl cts --device', quoted, flags.browser && '--browser', flags.unspecialized && '--unspecialized']
    .filter(Boolean)
    .join(' ');
}
