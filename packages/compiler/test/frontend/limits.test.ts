import { describe, expect, it } from 'vitest';
import { validateFunction } from '../../src/ir/validate';
import { childBodies } from '../../src/ir/walk';
import { checkProgram, compileProgram } from '../../src/program';
import { DEEP_PROGRAMS, LONG_PROGRAMS } from './large-programs';

const depth = (body) =>
  body.reduce((most, node) => Math.max(most, ...childBodies(node).map((child) => 1 + depth(child))), 0);
const refusal = (source, options) => checkProgram(source, options).at(-1);

describe('length costs no stack', () => {
  it.each(Object.entries(LONG_PROGRAMS))('%s', (name, generate) => {
    const { entry } = compileProgram(generate(/^(functions|kernels)$/.test(name) ? 500 : 12_000)).kernel('k');
    validateFunction(entry);
    expect(depth(entry.body)).toBeLessThan(8);
  });
});

describe('depth is limited', () => {
  it.each(Object.entries(DEEP_PROGRAMS))('%s', (name, generate) => {
    validateFunction(compileProgram(generate(name === 'ifs' ? 120 : 250)).kernel('k').entry);
    expect(refusal(generate(5000))).toMatchObject({ code: 'limit-exceeded' });
  });
});

describe('other limits', () => {
  const doubling = (body) => Array.from({ length: 60 }, (_, i) => `#define M${i + 1} ${body(`M${i}`)}\n`).join('');

  it.each([
    ['a macro that doubles', `#define M0\n${doubling((m) => `${m} ${m}`)}M60`, /macros expand/],
    [
      'a name that doubles',
      `#define P(a) a##a\n#define Q(a) P(a)\n${'Q('.repeat(60)}x${')'.repeat(60)}`,
      /macros expand/,
    ],
    ['a header that includes itself', '#include "self.h"', /nested more than 200/],
    ['headers that double', '#include "0.h"', /files are included/],
    ['a huge source', ' '.repeat(33 * 1024 * 1024), /characters/],
    ['a huge array', 'constant int a[1 << 30][1 << 30] = {0};', /bytes/],
    ['a huge designator', 'constant int4 a[] = {[1 << 27] = 1};', /bytes/],
    ['deep parentheses in #if', `#if ${'('.repeat(20_000)}\n#endif`, /nested more than 256/],
    ['endless errors', '@ '.repeat(100_000), /more than 20 errors/],
  ])('%s', (_, source, message) => {
    const include = (path) => {
      const next = `#include "${Number.parseInt(path, 10) + 1}.h"\n`;
      return path === 'self.h' ? '#include "self.h"' : path === '40.h' ? '' : next + next;
    };
    expect(refusal(source, { include }).message).toMatch(message);
  });
});
