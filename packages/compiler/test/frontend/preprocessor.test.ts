import { joinBuildOptions } from '@texelcl/formats';
import { describe, expect, it } from 'vitest';
import { Diagnostics } from '../../src/diagnostics/diagnostics';
import { SourceFile } from '../../src/diagnostics/source-file';
import { IncludeResolver } from '../../src/frontend/preprocess/includes';
import { preprocess } from '../../src/frontend/preprocess/preprocessor';
import { requestHeaders } from '../../src/frontend/translate';
import { checkProgram, compileProgram } from '../../src/program';

function expand(text, headers = {}) {
  const diagnostics = new Diagnostics();
  const dynamic = new Map(['__LINE__', '__FILE__'].map((name) => [name, '']));
  const tokens = preprocess([new SourceFile('a.cl', text)], dynamic, new IncludeResolver({ headers }, []), diagnostics);
  diagnostics.throwIfFailed();
  return tokens.map((token) => token.text).join('');
}

const holds = (condition) => `#if !(${condition})\n#error ${condition}\n#endif\n`;

describe('macro replacement', () => {
  it.each([
    ['a macro is not replaced inside itself', '#define a b a\n#define b a\na', 'aa'],
    ['a name that was passed over stays so', '#define f(x) x\n#define g f(g)\nf(g)', 'g'],
    ['a call may end outside the expansion', '#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)', '2*9*g'],
    ['a name without a parenthesis is no call', '#define f(x) 1\nf + f\n(0)', 'f+1'],
    ['arguments are expanded first, but not beside ##', '#define N 1\n#define p(a,b) a##b a\np(N,N)', 'NN1'],
    [
      'empty arguments paste as nothing',
      '#define t(x,y,z) x##y##z\nt(1,2,3),t(,4,5),t(6,,7),t(,,8),t(,,)',
      '123,45,67,8,',
    ],
    ['a pasted name is replaced', '#define ab 3\n#define p(a,b) a##b\np(a,b)', '3'],
    [
      '# escapes literals and joins spaces',
      '#define s(x) #x\ns(  a  +"b\\n" \'"\'\n c)',
      '"a +\\"b\\\\n\\" \'\\"\' c"',
    ],
    [
      'variable arguments keep their commas',
      '#define v(a,...) a:__VA_ARGS__:#__VA_ARGS__\nv(1,(2,3), 4)v(5)',
      '1:(2,3),4:"(2,3), 4"5::""',
    ],
    ["GNU's comma goes with no arguments", '#define v(a,rest...) f(a,##rest)\nv(1)v(1,2)', 'f(1)f(1,2)'],
    ['directives may stand among arguments', '#define f(x) x\nf(\n#ifdef f\n1\n#else\n2\n#endif\n)', '1'],
    ['lines are spliced before anything else', '#def\\\nine a 1\\\r\n2 // c \\\n 3\na', '12'],
    ['trigraphs and digraphs', '??=define a <: ??) %>\na', '[]}'],
    ['#line renumbers', '__LINE__\n#line 40 "b.cl"\n\n__LINE__ __FILE__\n# 7\n__LINE__', '141"b.cl"7'],
    ['#elifdef and #elifndef', '#define A\n#if 0\n#elifndef A\na\n#elifdef A\nb\n#elifdef A\nc\n#else\nd\n#endif', 'b'],
    ['a skipped group need not be C', "#if 0\ndon't @\n#if 1/0\n#else\n#endif\n#elif 1\na\n#elif 1/0\n#endif", 'a'],
  ])('%s', (_, text, expected) => {
    expect(expand(text)).toBe(expected);
  });

  it.each([
    '-1 > 0u',
    '1 << 40 > 0xffffffff',
    '(0 ? 1 / 0 : 2) == 2',
    '1 || 1 / 0',
    "'a' == 97 && !unknown",
    '-7 / 2 == -3',
    'defined cl_khr_fp16 && !defined(cl_khr_fp64)',
    'INT_MAX == 2147483647 && CLK_FILTER_LINEAR == 0x20',
    '__OPENCL_C_VERSION__ == CL_VERSION_1_2 && __IMAGE_SUPPORT__',
    '!__has_include("absent.h")',
  ])('#if %s', (condition) => {
    expect(checkProgram(holds(condition))).toEqual([]);
    expect(checkProgram(holds(`!(${condition})`))).toHaveLength(1);
  });
});

describe('#include', () => {
  it('reads a guarded header again only when its guard is gone', () => {
    const headers = {
      'g.h': '#ifndef G\n#define G\ng\n#endif',
      'o.h': '#pragma once\no',
      't.h': '#ifndef T\n#define T\n#endif\nt',
    };
    const twice = (name) => `#include "${name}"\n#include <./${name}>\n`;
    expect(expand(`${twice('g.h')}#undef G\n${twice('g.h')}${twice('o.h')}${twice('t.h')}`, headers)).toBe('ggott');
  });

  it('looks beside the including file, then in each -I folder', () => {
    const files = { 'lib b/sub/x.h': '#define H "../y.h"\n#include H', 'lib b/y.h': '#error found' };
    const tried = [];
    const include = (path) => tried.push(path) && files[path];
    const [error] = checkProgram([{ name: 'src/k.cl', text: '#include "sub/x.h"' }], {
      options: '-Ia -I "lib b"',
      include,
    });
    expect(tried).toEqual(['src/sub/x.h', 'a/sub/x.h', 'lib b/sub/x.h', 'lib b/y.h']);
    expect(error).toMatchObject({ file: 'lib b/y.h', line: 1, message: 'found' });
  });
});

describe('sources and options', () => {
  it('reads several sources as one program', () => {
    const sources = [
      { name: 'a.cl', text: '#define N 2\nint twice(int x) { return N * x; } // no line ending' },
      { name: 'b.cl', text: 'kernel void k(global int *o) { *o = twice(N); }' },
    ];
    expect(compileProgram(sources).reflection.kernels[0].place).toEqual({ file: 'b.cl', line: 1, column: 13 });
  });

  it.each([
    ['a byte order mark', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['spaces after a backslash', (text) => text.replace('\\\n', '\\  \n')],
  ])('%s changes no diagnostic', (_, change) => {
    const text = '#define A \\\n 1\nkernel void k() {\n  int x = A + y;\n}\n';
    expect(checkProgram(text)).toMatchObject([{ line: 4, column: 15 }]);
    expect(checkProgram(change(text))).toEqual(checkProgram(text));
  });

  it.each([
    ['-DA -D B=2 -DC= -D"F(x)=(x + 1)" -DG -UG', 'A == 1 && B == 2 && C + 1 == 1 && F(1) == 2 && !defined G'],
    ["-DS=',' -DT='\"'", 'S == 44 && T == 34'],
    ['-cl-std=CL3.0', '__OPENCL_C_VERSION__ == 300 && __opencl_c_images'],
    ['-cl-fast-relaxed-math -cl-nv-verbose', '__FAST_RELAXED_MATH__'],
  ])('takes %s', (options, condition) => {
    expect(checkProgram(holds(condition), { options })).toEqual([]);
  });

  it.each(['-Ia\\ b', '-I "a b"', "-I'a b'", joinBuildOptions(['-I', 'a b'])])('looks in %s', (options) => {
    expect(checkProgram('#include <x.h>', { options, headers: { 'a b/x.h': '' } })).toEqual([]);
  });

  it('asks for every header, computed or after a missing one', () => {
    const asked = [];
    const source = '#define S_(x) #x\n#define S(x) S_(x)\n#include "gone.h"\n#error\n#include S(NAME.h)';
    requestHeaders(source, { options: '-D NAME=five', include: (path) => void asked.push(path) });
    expect(asked).toEqual(['gone.h', 'five.h']);
  });

  it.each(['-fast', '-D', '-D3=4', '-cl-std=CL9.9'])('refuses the option %s', (options) => {
    expect(checkProgram('', { options })).toMatchObject([{ code: 'invalid-option', file: '<options>' }]);
  });

  it('drops warnings with -w, and fails on them with -Werror', () => {
    const severities = (options) => checkProgram('#warning hm', { options }).map(({ severity }) => severity);
    expect(['', '-w', '-Werror'].map(severities)).toEqual([['warning'], [], ['error']]);
  });
});
