/** A visitor's source files as a project: which of them are programs, and how their includes find one another. */

import { basename, dirname, join } from 'pathe';
import type { Job } from './flat-job';
import {
  MAX_TITLE_LENGTH,
  PROJECT_VERSION,
  type Program,
  type Project,
  programOf,
  type SourceFile,
  safeFileName,
} from './project';

export const SOURCE_ENDING = /\.(o?cl|h|clh|hpp|inc|inl)$/i;
export const PROGRAM_ENDING = /\.o?cl$/i;

export function includesOf(text: string): string[] {
  return [...text.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm)].map(([, name]) => name);
}

export function withoutComments(text: string): string {
  return text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ' ');
}

/**
 * Each `.cl` file that has a kernel is a program, and those that no other file includes come first. A `.cl` file that
 * has none, and that nothing includes, holds helpers: it goes ahead of each program of its folder.
 */
export function programsIn(files: readonly SourceFile[]): string[][] {
  const included = new Set(files.flatMap(({ text }) => includesOf(text)).map((name) => basename(name)));
  const isIncluded = ({ name }: SourceFile): boolean => included.has(basename(name));
  const hasKernel = ({ text }: SourceFile): boolean =>
    /\b(__)?kernel\b/.test(withoutComments(text)) || includesOf(text).some((name) => PROGRAM_ENDING.test(name));
  const candidates = files.filter(({ name }) => PROGRAM_ENDING.test(name));
  const withKernels = candidates.filter(hasKernel);
  if (withKernels.length === 0) return candidates.map(({ name }) => [name]);
  const helpers = candidates.filter((file) => !withKernels.includes(file) && !isIncluded(file));
  return withKernels
    .toSorted((a, b) => Number(isIncluded(a)) - Number(isIncluded(b)))
    .map(({ name }) => [...helpers.map((each) => each.name).filter((each) => dirname(each) === dirname(name)), name]);
}

/** Gives nothing if no file is a program. The project starts on the first program, and a step may choose any. */
export function projectOfSources(files: readonly SourceFile[], folder?: string): Project | undefined {
  const [sources] = programsIn(files);
  if (!sources) return undefined;
  const main = sources[sources.length - 1];
  return {
    version: PROJECT_VERSION,
    title: (folder ?? basename(main).replace(PROGRAM_ENDING, '')).slice(0, MAX_TITLE_LENGTH),
    files: files.toSorted((a, b) => Number(b.name === main) - Number(a.name === main)),
    job: { version: 1, program: withIncludeFolders({ sources }, files), steps: [{}] },
    ranges: {},
  };
}

/** Whether an `#include` of the project asks for a file of this name, and finds none. */
export function lacksFile({ files }: Project, name: string): boolean {
  return missingIncludes(files).some((wanted) => basename(wanted) === basename(name));
}

/** Where a new file goes: `util.h` becomes `inc/util.h` if the project lacks an include of that name. */
export function placeOf({ files }: Project, name: string): string {
  const wanted = missingIncludes(files).find((each) => basename(each) === basename(name));
  if (wanted !== undefined) return endsWithPath(name, withoutDots(wanted)) ? name : safeFileName(withoutDots(wanted));
  const namesakes = files.filter((file) => endsWithPath(file.name, name));
  return namesakes.length === 1 ? namesakes[0].name : name;
}

/** Adds the files, or replaces those of their names, and adds whatever `-I` the includes then need. */
export function withSources(project: Project, added: readonly SourceFile[]): Pick<Project, 'files' | 'job'> {
  const files = [...new Map([...project.files, ...added].map((file) => [file.name, file])).values()];
  const { job } = project;
  const updated = (spec: Job['program']): Job['program'] =>
    spec && withIncludeFolders(programOf(job, { program: spec }), files);
  const steps = job.steps.map((step) => ({ ...step, program: updated(step.program) }));
  return { files, job: { ...job, program: updated(job.program), steps } };
}

function missingIncludes(files: readonly SourceFile[]): string[] {
  return files
    .flatMap(({ text }) => includesOf(text))
    .filter((wanted) => !files.some(({ name }) => endsWithPath(name, withoutDots(wanted))));
}

/** Adds `-I` for each header that is in the project, but not where its `#include` looks. */
function withIncludeFolders(program: Program, files: readonly SourceFile[]): Program {
  const { options = '', headers = {} } = program;
  const names = new Set(files.map(({ name }) => name));
  const given = [...options.matchAll(/(?:^|\s)-I\s*(?:"([^"]*)"|(\S+))/g)].map(([, quoted, bare]) => quoted ?? bare);
  const added: string[] = [];
  for (const file of files) {
    for (const wanted of includesOf(file.text)) {
      if ([dirname(file.name), '.', ...given, ...added].some((folder) => names.has(join(folder, wanted)))) continue;
      const tail = withoutDots(wanted);
      const header = [...names].find((name) => endsWithPath(name, tail) && !Object.values(headers).includes(name));
      // `../a.h` finds `a.h` from any folder one level down, be there such a folder or not.
      const levelsUp = wanted.split('/').filter((part) => part === '..');
      if (header) added.push(join(header.slice(0, -tail.length), ...levelsUp.map(() => 'src')));
    }
  }
  const flags = [...new Set(added)].map((folder) => `-I ${/[\s']/.test(folder) ? `"${folder}"` : folder}`);
  return { ...program, options: [options, ...flags].join(' ').trim() || undefined };
}

function withoutDots(path: string): string {
  return path.replace(/^(\.{0,2}\/)+/, '');
}

function endsWithPath(path: string, tail: string): boolean {
  return `/${path}`.endsWith(`/${tail}`);
}
