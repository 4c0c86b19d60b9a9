import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeWith, program } from '@texelcl/test-support';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DIAGNOSTIC_CODES } from '../../src/diagnostics/codes';
import { formatDiagnostics } from '../../src/diagnostics/diagnostic';
import { checkProgram, compileProgram } from '../../src/program';
import { expand, INVALID_PROGRAMS } from './invalid-programs';

const cases = Object.entries(INVALID_PROGRAMS).flatMap(([code, texts]) => texts.map((text) => [code, text]));
const render = (text, options = {}) => formatDiagnostics(checkProgram([{ name: 'blur.cl', text }], options));

describe('invalid programs', () => {
  it.each(cases)('%s: %s', (code, text) => {
    const { source, line, column } = expand(text);
    expect(checkProgram(source).find(({ severity }) => severity === 'error')).toMatchObject({ code, line, column });
  });

  it.each([
    ['recursion', '@int g(void); int f(void) { return g(); } int g(void) { return §f(); } kernel void k() { f(); }'],
    ['undefined-symbol', '@int f(void); kernel void k() { §f(); }'],
    ['undefined-symbol', '@extern constant int c; kernel void k(global int *o) { *o = §c; }'],
    ['invalid-jump', 'goto §in; ({ in: 1; });'],
    ['not-constant', 'sampler_t s = §o[0];'],
    ['invalid-format', 'printf(§o);'],
    ['unsupported', '§atom_add((global long *)o, 1);'],
    ['needs-extension', '§work_group_reduce_add(1);'],
    ['unsupported', '§sub_group_reduce_add(1);'],
    ['unsupported', '§get_num_sub_groups();'],
    ['unsupported', '§asm("nop");'],
  ])('%s, which clang leaves to the driver: %s', (code, text) => {
    const { source, line, column } = expand(text);
    expect(checkProgram(source)).toMatchObject([{ code, line, column }]);
  });
});

describeWith([program('clang')], 'clang', (clang) => {
  it('refuses each invalid program on the same line', () => {
    const folder = mkdtempSync(join(tmpdir(), 'texelcl-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [index, [, text]] of cases.entries()) writeFileSync(join(folder, `${index}.cl`), expand(text).source);
    const options = ['-cl-std=CL1.2', '-target', 'spir', '-fsyntax-only', '-w', ...readdirSync(folder)];
    const { stderr } = spawnSync(clang, options, { cwd: folder, encoding: 'utf8' });
    const differing = cases.filter(([, text], index) => {
      const line = new RegExp(`^${index}\\.cl:(\\d+):\\d+: (?:fatal )?error`, 'm').exec(stderr)?.[1];
      return Number(line) !== expand(text).line;
    });
    expect(differing).toEqual([]);
  });
});

describe('warnings', () => {
  it.each([
    ['missing-return', '@float gain(float x) { if (x > 0.4f) return 0.5f; §}'],
    ['missing-return', '@int f(int x) { for (;;) { switch (x) { case 1: return 1; } if (x) break; } §}'],
    ['missing-return', '@int f(int x) { switch (x) { case 0: return 1; default: break; } §}'],
    ['uninitialized', 'float4 sum; for (int i = 0; i < 4; i++) §sum += 1.0f;'],
    ['uninitialized', 'int sum; while (*o) if (o[1]) sum = §sum + 1;'],
    ['uninitialized', 'struct { int a, b; } s; *o = §s.b; s.b = 1;'],
    ['uninitialized', 'for (;;) { int x; *o = §x; x = 1; }'],
    ['wrapped-size', 'long dx = get_global_id(0) §- 32;'],
    ['wrapped-size', 'long dx = 2 * (get_global_id(0) §- get_local_size(0)) + 1;'],
    ['wrapped-size', 'uint middle = *o; long dx = middle §- get_global_id(0);'],
    ['wrapped-size', 'long dx = get_global_id(0) §+ -1;'],
    ['wrapped-size', 'long dx = §-get_global_id(0);'],
    ['wrapped-size', 'size_t i = get_local_id(0); *o = (i §- o[1]) * 2L;'],
  ])('%s: %s', (code, text) => {
    const { source, line, column } = expand(text);
    expect(checkProgram(source)).toMatchObject([{ severity: 'warning', code, line, column }]);
  });

  it.each([
    '@int f(int x) { if (x) return 1; else if (1) return 2; }',
    '@int f(int x) { while (1) { switch (x) { case 1: break; } if (x) return 1; } }',
    '@enum E { A, B }; int f(enum E e) { switch (e) { case A: return 1; case B: do { return 2; } while (0); } }',
    '@int f(int x) { if (x) return 1; __builtin_unreachable(); }',
    'int last; for (int i = 0; i < 4; i++) { if (i) o[i] = last; last = i; }',
    'int most; for (int i = 0; i < 4; i++) most = i ? max(most, i) : 0;',
    'float whole; fract(1.5f, &whole); int2 v; v.x = 1; int a[2]; a[0] = whole; *o = v.x + a[0];',
    'int x; (void)x; *o = sizeof(x + 1);',
    'int x; goto set; use: *o = x; return; set: x = 1; goto use;',
    'long first = get_global_id(0) - get_local_id(0), hash = get_global_id(0) * 0x9e3779b9u;',
    'long last = get_global_size(0) - 1, dx = (long)get_global_id(0) - 32; int i = get_global_id(0) - 32;',
  ])('none for %s', (text) => {
    expect(checkProgram(expand(`§${text}`.replace('§@', '@§')).source)).toEqual([]);
  });
});

describe('the text of errors', () => {
  it('gives the place, the line, a caret, notes and help', () => {
    const text = 'kernel void blur(image2d_t dst) {\n\twrite_imagef(dst, (int2)(0), (float4)(1));\n}';
    expect(
      render(text),
    ).toBe(`blur.cl:2:15: error[image-not-writable]: write_imagef cannot write to read_only image 'dst'
    2 | \twrite_imagef(dst, (int2)(0), (float4)(1));
      | \t             ^~~
blur.cl:1:28: note: an image is read_only unless its declaration says otherwise
    1 | kernel void blur(image2d_t dst) {
      |                            ^~~
help: declare 'dst' write_only or read_write`);
  });

  it('shows the macro that a fault came from', () => {
    expect(
      render('#define HALF(v) (v * 0.5f)\nint4 f(int4 a) { return HALF(a); }'),
    ).toBe(`blur.cl:2:25: error[invalid-operands]: '*' does not apply to 'int4' and 'float'
    2 | int4 f(int4 a) { return HALF(a); }
      |                         ^~~~
blur.cl:1:20: note: expanded from macro 'HALF'
    1 | #define HALF(v) (v * 0.5f)
      |                    ^
help: a scalar may not outrank the vector's elements: cast it to 'int'`);
  });

  it('reports each mistake once, and goes on to the next', () => {
    const text = `kernel void k(global float *out, image3d_t m, sampler_t s, float3 d) {
  float radius = 2
  flaot4 sum = 0;
  for (int i = 0; i < ; i++) { sum += 1; }
  out[get_globl_id(0)] = raduis + raduis + sum.x;
  read_imagef(m, s, (float4)(0), d, d);
}
void f(void) { return 1; }`;
    expect(
      render(text)
        .split('\n')
        .filter((line) => /^\S/.test(line)),
    ).toEqual([
      "blur.cl:2:19: error[syntax]: expected ';' before 'flaot4'",
      "blur.cl:3:3: error[undeclared]: type 'flaot4' is not declared; did you mean 'float4'?",
      "blur.cl:4:23: error[syntax]: expected an expression, not ';'",
      "blur.cl:5:7: error[undeclared]: function 'get_globl_id' is not declared; did you mean 'get_global_id'?",
      "blur.cl:5:26: error[undeclared]: 'raduis' is not declared; did you mean 'radius'?",
      "blur.cl:6:3: error[no-overload]: no overload of 'read_imagef' takes (read_only image3d_t, sampler_t, float4, float3, float3)",
      'help: the nearest: float4 read_imagef(read_only image3d_t, sampler_t, float4, float4, float4)',
      "blur.cl:8:16: error[invalid-return]: 'f' cannot return a value",
    ]);
  });

  it('cuts a long line, and passes no control character on', () => {
    const text = render(`${' '.repeat(5000)}\u001b[2J${' '.repeat(5000)}`);
    expect(text.length).toBeLessThan(600);
    expect(text).not.toContain('\u001b');
  });

  it('throws the diagnostics as data', () => {
    const range = { line: 1, column: 18, endLine: 1, endColumn: 22 };
    expect(() => compileProgram('constant int a = nope;')).toThrow(
      expect.objectContaining({
        name: 'CompileError',
        code: 'CL_BUILD_PROGRAM_FAILURE',
        diagnostics: [expect.objectContaining(range)],
      }),
    );
  });

  it('documents every code', () => {
    const manual = readFileSync(new URL('../../../../docs/language.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
    expect(
      Object.entries(DIAGNOSTIC_CODES).filter(([code, meaning]) => !manual.includes(`| \`${code}\` | ${meaning} |`)),
    ).toEqual([]);
  });
});
