/** piglit's program tests: a `[config]` and `[test]` sections, in a comment of a `.cl` file or a file of their own. */

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ImageFormat, parseFormat, type SamplerState } from '@texelcl/formats';
import { encode, parseLane, parseType, storedLanes, type Tolerance, type ValueType } from './values';

export type Settings = Readonly<Partial<Record<string, string>>>;

export interface TestFile {
  readonly config: Settings;
  readonly source: string;
  readonly tests: readonly SubTest[];
}

export interface SubTest {
  readonly name: string;
  /** Its own, over the file's. */
  readonly settings: Settings;
  readonly inputs: readonly Argument[];
  readonly outputs: readonly Argument[];
}

export interface Data {
  readonly type: ValueType;
  readonly bytes: Uint8Array;
  readonly tolerance: Tolerance;
}

export type Argument = { readonly index: number } & (
  | ({ readonly kind: 'value' | 'buffer' } & Data)
  | ({ readonly kind: 'image'; readonly format: ImageFormat; readonly width: number; readonly height: number } & Data)
  | { readonly kind: 'null'; readonly size: number }
  | { readonly kind: 'sampler'; readonly state: Partial<SamplerState> }
);

/** Every test file, by its path from the corpus's folder. */
export function listTestFiles(corpus: string): string[] {
  return ['tests/cl/program', 'generated_tests/cl']
    .flatMap((folder) => readdirSync(join(corpus, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.(cl|program_test)$/.test(path))
    .sort();
}

export function readTestFile(path: string): TestFile {
  const text = readFileSync(path, 'utf8');
  const inComment = path.endsWith('.cl');
  const { config, tests } = parseConfiguration(inComment ? (/\/\*!(.*?)!\*\//s.exec(text)?.[1] ?? '') : text);
  const source = inComment ? text : readFileSync(join(dirname(path), config.program_source_file ?? ''), 'utf8');
  return { config, source, tests };
}

export function parseConfiguration(text: string): Omit<TestFile, 'source'> {
  const plain = text.replace(/#.*/g, '').replace(/\\[ \t]*\r?\n/g, ' ');
  const [head, ...sections] = plain
    .split(/^\s*\[test\]/m)
    .map((section) =>
      Array.from(section.matchAll(/^\s*(\w+)\s*:(.*)$/gm), ([, key, value]) => [key, value.trim()] as const),
    );
  const config: Settings = Object.fromEntries(head);
  const tests = sections.map((entries, index): SubTest => {
    const own: Settings = Object.fromEntries(entries);
    const args = (wanted: string): Argument[] =>
      entries.filter(([key]) => key === wanted).map(([, value]) => parseArgument(value));
    return {
      name: own.name ?? `test ${index + 1}`,
      settings: { ...config, ...own },
      inputs: args('arg_in'),
      outputs: args('arg_out'),
    };
  });
  return { config, tests };
}

function parseArgument(text: string): Argument {
  const [position, kind, ...words] = text.split(/\s+/);
  const index = Number(position);
  const option = (name: string): string => words[words.indexOf(name) + 1];
  if (kind === 'sampler') {
    const [addressing, filter] = [option('addressing_mode').toLowerCase(), option('filter_mode').toLowerCase()];
    const state = { normalized: option('normalized_coords') === '1', addressing, filter } as Partial<SamplerState>;
    return { index, kind, state };
  }
  if (kind === 'image') {
    const [width, height] = [Number(option('image_width')), Number(option('image_height'))];
    const format = parseFormat(`${option('image_channel_order')}/${option('image_channel_data_type')}`);
    return { index, kind, format, width, height, ...parseData(parseType(words[0]), width * height, words.slice(1)) };
  }
  if (kind !== 'buffer') return { index, kind: 'value', ...parseData(parseType(kind), 1, words) };
  const [name, count] = words[0].split(/[[\]]/);
  const type = parseType(name);
  if (/^null$/i.test(words[1])) return { index, kind: 'null', size: Number(count) * storedLanes(type) * type.bytes };
  return { index, kind, ...parseData(type, Number(count), words.slice(1)) };
}

function parseData(type: ValueType, count: number, words: readonly string[]): Data {
  const end = words.findIndex((word) => word === 'tolerance' || word.startsWith('image_'));
  const repeats = words[0].toLowerCase() === 'repeat';
  const lanes = words.slice(repeats ? 1 : 0, end < 0 ? undefined : end).map((word) => parseLane(word, type));
  if (!repeats && lanes.length !== count * type.lanes) {
    throw new Error(`${lanes.length} values are listed for ${count * type.lanes} lanes`);
  }
  const at = words.indexOf('tolerance');
  const tolerance = { amount: at < 0 ? 0 : Number(words[at + 1]), ulp: at >= 0 && words[at + 2] === 'ulp' };
  return { type, bytes: encode(type, count, lanes), tolerance };
}
