/**
 * Rewrites a program so that it records the arguments and results of its image calls. The calls themselves stay as they
 * are, so a driver compiles the very reads that it did before.
 *
 * OpenCL C cannot look into an image or a sampler, so each gets a shadow: a `uint` that travels with it through the
 * functions. An image's is the index of its kernel parameter. A sampler's is its bits, or `SAMPLER_PARAMETER` plus that
 * index. Functions that take an image also take the log.
 */
import type { ProgramOutline, SourcePlace } from '@texelcl/compiler';
import { parseSampler, SAMPLER_BITS, samplerBits } from '@texelcl/formats';
import { LOG_SOURCE, recorderSource, WRITE_COORDINATE } from './log';

export const SAMPLER_PARAMETER = 0x100;

/** A tag is a site's index times this, plus the index of the value among the site's `types`. */
export const TAGS_PER_SITE = 4;

/** A call of `read_image*` or `write_image*`. */
export interface Site {
  readonly builtin: string;
  readonly place: SourcePlace;
  readonly sampled: boolean;
  /** Of the values recorded: the arguments from the coordinate on and then, for a read, the result. */
  readonly types: readonly string[];
}

type Range = { readonly start: number; readonly end: number };

const IS_IMAGE = /\bimage[123]d\w*_t\b/;
const IS_SAMPLER = /\bsampler_t\b/;
const shadowName = (name: string): string => `texelcl_of_${name}`;

/** The kernel takes the log after its own parameters, and then a shadow for each image and sampler among them. */
export function instrument(
  outline: ProgramOutline,
  kernel: { name: string; observesGroup: boolean },
): { text: string; sites: Site[] } {
  const { text, functions, calls } = outline;
  const edits = new Insertions(text);
  const handles = new Handles(text);

  for (const { name, parameters, body } of functions) {
    const declared = splitList(text.slice(parameters.start + 1, parameters.end - 1));
    if (!declared.some((each) => handles.isImage(each))) continue;
    const shadows = declared
      .filter((each) => handles.isImage(each) || handles.isSampler(each))
      .map((each) => {
        return body ? `, uint ${handles.declare(each)}` : ', uint';
      });
    edits.close(parameters.end - 1, `, global uint *texelcl_log${shadows.join('')}`);
    if (name !== kernel.name || !body) continue;
    // Work-items that are not watched can leave at once, unless the watched ones may be waiting for them.
    const leave = kernel.observesGroup ? '' : ' if (texelcl_idle(texelcl_log)) return;';
    edits.close(body.start + 1, ` texelcl_log = texelcl_slot(texelcl_log);${leave}`);
  }

  for (const { 0: statement, 1: declarators, index } of handles.samplerVariables()) {
    const qualifier = functions.some(({ body }) => body && body.start < index && index < body.end)
      ? 'const'
      : 'constant';
    const shadows = splitList(declarators).map((declarator) => {
      const [name, value] = declarator.split(/=(.*)/s);
      return ` ${qualifier} uint ${handles.declare(name)} = ${handles.shadowOf(value)};`;
    });
    edits.close(index + statement.length, shadows.join(''));
  }

  const sites: Site[] = [];
  for (const call of calls.filter((each) => each.arguments.some(({ type }) => IS_IMAGE.test(type)))) {
    const isHandle = ({ type }: { type: string }): boolean => IS_IMAGE.test(type) || IS_SAMPLER.test(type);
    const shadows = call.arguments.filter(isHandle).map(({ start, end }) => handles.shadowOf(text.slice(start, end)));
    if (!call.builtin) edits.close(call.end - 1, `, texelcl_log, ${shadows.join(', ')}`);
    if (!call.builtin || !/^(read|write)_image/.test(call.name)) continue;
    const writes = call.result === 'void';
    const values = [
      ...call.arguments.filter((each) => !isHandle(each)),
      ...(writes ? [] : [{ ...call, type: call.result }]),
    ];
    for (const [index, value] of values.entries()) {
      const tag = (sites.length * TAGS_PER_SITE + index) | (writes && index === 0 ? WRITE_COORDINATE : 0);
      edits.wrap(value, `texelcl_${value.type}(texelcl_log, ${tag}u, ${shadows[0]}, ${shadows[1] ?? '0u'}, `, ')');
    }
    sites.push({
      builtin: call.name,
      place: call.place,
      sampled: shadows.length > 1,
      types: values.map(({ type }) => type),
    });
  }

  const recorders = [...new Set(sites.flatMap(({ types }) => types))].map(recorderSource);
  return { text: LOG_SOURCE + recorders.join('') + edits.apply(), sites };
}

/** The images and samplers that a preprocessed text declares, and the typedef names of their types. */
class Handles {
  private readonly names = new Set<string>();
  private readonly imageTypes: string;
  private readonly samplerTypes: string;

  constructor(private readonly text: string) {
    const withAliases = (type: RegExp): string => {
      let pattern = type.source;
      for (const [, meaning, alias] of text.matchAll(/\btypedef\b([^;{]*\s)(\w+)\s;/g)) {
        if (new RegExp(pattern).test(meaning)) pattern += `|\\b${alias}\\b`;
      }
      return pattern;
    };
    this.imageTypes = withAliases(IS_IMAGE);
    this.samplerTypes = withAliases(IS_SAMPLER);
  }

  isImage(declaration: string): boolean {
    return new RegExp(this.imageTypes).test(declaration);
  }

  isSampler(declaration: string): boolean {
    return new RegExp(this.samplerTypes).test(declaration);
  }

  /** Each match is a declaration from its type on, and its first group is the list of declarators. */
  samplerVariables(): RegExpExecArray[] {
    return [...this.text.matchAll(new RegExp(`(?:${this.samplerTypes})([\\w\\s]+=[^;{}]*);`, 'g'))];
  }

  /** Notes the name that a declaration ends in, and gives that of its shadow. */
  declare(declaration: string): string {
    const name = /(\w+)\s*(?:__attribute__.*)?$/s.exec(declaration)?.[1] ?? '';
    this.names.add(name);
    return shadowName(name);
  }

  /** Drivers number the `CLK_` constants in their own ways, so a shadow has ours. */
  shadowOf(expression: string): string {
    const shadow = expression.replace(/\b[A-Za-z_]\w*/g, (word) => {
      if (this.isSampler(word)) return 'uint';
      if (/^CLK_(ADDRESS|FILTER|NORMALIZED)_/.test(word))
        return `${samplerBits(parseSampler(word)) & ~SAMPLER_BITS.nearest}u`;
      return this.names.has(word) ? shadowName(word) : word;
    });
    return `(${shadow.trim()})`;
  }
}

/** Text to put in at offsets. What is wrapped later goes outside what was wrapped earlier. */
class Insertions {
  private readonly closing = new Map<number, string>();
  private readonly opening = new Map<number, string>();

  constructor(private readonly text: string) {}

  close(offset: number, text: string): void {
    this.closing.set(offset, (this.closing.get(offset) ?? '') + text);
  }

  wrap({ start, end }: Range, before: string, after: string): void {
    this.opening.set(start, before + (this.opening.get(start) ?? ''));
    this.close(end, after);
  }

  apply(): string {
    const offsets = [...new Set([0, ...this.closing.keys(), ...this.opening.keys()])].sort((a, b) => a - b);
    return offsets
      .map(
        (offset, i) =>
          (this.closing.get(offset) ?? '') + (this.opening.get(offset) ?? '') + this.text.slice(offset, offsets[i + 1]),
      )
      .join('');
  }
}

/** Splits at the commas that are in no parentheses. */
function splitList(list: string): string[] {
  const items = [''];
  let depth = 0;
  for (const character of list) {
    depth += Number(character === '(') - Number(character === ')');
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return items;
}
