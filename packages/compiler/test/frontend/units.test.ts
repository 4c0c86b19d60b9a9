import { describe, expect, it } from 'vitest';
import { decodePrintf } from '../../src/builtins/printf';
import { targetLanguage } from '../../src/frontend/profile';
import { compileUnit } from '../../src/frontend/translate';
import { validateFunction } from '../../src/ir/validate';
import { checkProgram, compileProgram } from '../../src/program';

const codes = (source, options) => checkProgram(source, options).map(({ code }) => code);
const withUnits = (...sources) => ({ units: sources.map((text) => ({ sources: text })) });

describe('a profile', () => {
  const profile = { extensions: ['cl_khr_icd'], features: ['__opencl_c_images'] };

  it('gives exactly its macros', () => {
    const source = `#if !cl_khr_icd || !__opencl_c_images || __OPENCL_VERSION__ != 300 || cl_khr_fp16 || __opencl_c_int64
      #error\n#endif`;
    expect(codes(source, { profile, options: '-cl-std=CL3.0' })).toEqual([]);
    expect(codes(source, { options: '-cl-std=CL3.0' })).toEqual(['user-message']);
  });

  it('with cl_khr_fp64 makes every 1.0 a double', () => {
    expect(codes('_Static_assert(sizeof 1.0 == 8, "");', { profile: targetLanguage('cpu') })).toEqual([]);
  });

  it('without it makes 1.0 a double only in functions that have to do with that type', () => {
    const size = (bytes) => `_Static_assert(sizeof 1.0 == ${bytes}, "");`;
    const source = `typedef double real; struct S { real r; }; real get(void);
      void a(void) { ${size(8)} double d; } void b(void) { ${size(8)} real r; } void c(struct S *s) { ${size(8)} }
      void d(void) { ${size(8)} get(); } kernel void k(global float *o) { ${size(4)} *o = sqrt(2); }`;
    expect(codes(source, { profile })).toEqual([]);
    expect(compileProgram(source).reflection.kernels).toMatchObject([{ usesDouble: false }]);
  });
});

describe('units', () => {
  const caller = `struct P { int x; }; int f(struct P p); extern constant int table[]; static int own(void) { return N; }
    kernel void k(global int *o) { *o = f((struct P){own()}) + table[1]; }`;
  const library = `struct P { int x; }; constant int table[] = {1, 2}; static int own(void) { return N; }
    int f(struct P p) { return p.x + own(); } kernel void other() {}`;

  it('keep their own macros and statics, and share the rest', () => {
    const program = compileProgram(caller, { options: '-DN=1', units: [{ sources: library, options: '-DN=2' }] });
    expect(program.reflection.kernels.map(({ name }) => name)).toEqual(['k', 'other']);
    const callees = new Set();
    validateFunction(program.kernel('k').entry, callees);
    expect([...callees].map(({ name }) => name).sort()).toEqual(['f', 'k', 'own', 'own']);
  });

  it.each([
    ['int f(void); kernel void k() { f(); }', 'static int f(void) { return 1; }', ['undefined-symbol']],
    ['extern constant int c; kernel void k(global int *o) { *o = c; }', '', ['undefined-symbol']],
    ['extern constant int c; constant int *constant p = &c;', '', ['undefined-symbol']],
    ['void f(void) {}', 'void f(void) {}', ['redefinition']],
    ['kernel void k() {}', 'kernel void k(int n) {}', ['redefinition']],
    ['constant int c = 1;', 'constant int c = 1;', ['redefinition']],
    ['int f(float x);', 'int f(int x) { return x; }', ['redefinition']],
    ['extern constant float c;', 'constant int c = 1;', ['redefinition']],
    ['void g(void); kernel void k() { g(); }', 'kernel void k(); void g(void) { k(); }', ['recursion']],
    ['inline void f(void) {} const sampler_t s = 0;', 'inline void f(void) {} const sampler_t s = 0;', []],
  ])('link %j with %j', (first, second, expected) => {
    expect(codes(first, withUnits(second))).toEqual(expected);
  });

  it('compile alone, whatever they leave undefined', () => {
    expect(compileUnit(`#warning hm\n${caller}`, { options: '-DN' })).toMatchObject([{ code: 'user-message' }]);
    expect(() => compileUnit(caller)).toThrow(/undeclared/);
    expect(() => compileUnit('', { options: '-nope' })).toThrow(/invalid-option/);
  });
});

it('reflects what clGetKernelArgInfo and CL_KERNEL_ATTRIBUTES tell', () => {
  const [{ parameters, attributes }] = compileProgram(`typedef float4 pixel; struct S { int a; };
    __attribute__((vec_type_hint(uint4), work_group_size_hint(1,1,1))) kernel void k(global const pixel *restrict a,
      constant unsigned *b, volatile local struct S c[], const short unsigned d, global int *const e, image2d_t f)
      __attribute__((reqd_work_group_size(1, 2, 3))) {}`).reflection.kernels;
  expect(attributes).toBe('vec_type_hint(uint4) work_group_size_hint(1,1,1) reqd_work_group_size(1, 2, 3)');
  expect(parameters.map(({ typeName, typeQualifiers }) => [typeName, ...typeQualifiers].join(' '))).toEqual([
    'pixel* const restrict',
    'uint* const',
    'struct S* volatile',
    'ushort',
    'int*',
    'image2d_t',
  ]);
});

describe('printf sites', () => {
  it('are numbered in source order, before any kernel is asked for', () => {
    const { printfSites } = compileProgram('kernel void a() { printf("a"); } kernel void b() { printf("b"); }');
    expect(printfSites.map(({ format }) => format)).toEqual(['a', 'b']);
  });

  it('take a format from a constant', () => {
    const { printfSites } = compileProgram(`constant char text[9] = "one %d"; constant char *constant name = "two";
      kernel void k() { constant char *const own = text + 4; printf(text, 1); printf(name); printf(own, 3); }`);
    expect(printfSites.map(({ format }) => format)).toEqual(['one %d', 'two', '%d']);
    expect(codes('kernel void k() { constant char *f = "a"; f++; printf(f); }')).toEqual(['invalid-format']);
  });

  it('print bytes, and count widths in bytes', () => {
    const { printfSites } = compileProgram('kernel void k() { printf("\\xff%c|%.1s|%3s\\0no", 200, "é", "é"); }');
    const buffer = new Uint8Array(Uint32Array.of(20, 0, 0, 0, 1, 0, 0, 0, 200).buffer);
    const { bytes, text } = decodePrintf(buffer, JSON.parse(JSON.stringify(printfSites)));
    expect([...bytes]).toEqual([0xff, 200, 0x7c, 0xc3, 0x7c, 0x20, 0xc3, 0xa9]);
    expect(text.endsWith('| é')).toBe(true);
  });
});
