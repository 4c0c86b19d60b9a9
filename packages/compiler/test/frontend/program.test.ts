import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { darktable, describeWith, piglit } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { outlineProgram } from '../../src/frontend/outline';
import { validateFunction } from '../../src/ir/validate';
import { checkProgram, compileProgram } from '../../src/program';

const reflect = (source, options) => compileProgram(source, options).reflection.kernels[0];

describe('reflection', () => {
  it('describes each kind of parameter', () => {
    const { parameters, requiredLocalSize } = reflect(`
      typedef enum { OFF = -1, ON } Mode; typedef struct { char c; float3 v[2]; } S;
      float4 fetch(image2d_array_depth_t i) { return read_imagef(i, (int4)0); }
      kernel __attribute__((reqd_work_group_size(8, 2 * 2, 1))) void k(Mode mode, S s, global const uchar (*rows)[6],
        constant float w[], local int2 *tile, image2d_array_depth_t in, write_only image3d_t out, sampler_t how) {
        write_imageui(out, (int4)0, convert_uint4(fetch(in)));
      }`);
    expect(requiredLocalSize).toEqual([8, 4, 1]);
    expect(parameters).toMatchObject([
      { declaration: 'Mode mode', kind: 'value', type: { scalar: 'int', enumerators: { OFF: -1, ON: 0 } } },
      {
        declaration: 'S s',
        type: { size: 48, align: 16, fields: [{ offset: 0 }, { offset: 16, type: { length: 2 } }] },
      },
      { declaration: 'global const uchar (*rows)[6]', space: 'global', readOnly: true, element: { size: 6 } },
      { declaration: 'constant float *w', space: 'constant', readOnly: true },
      { kind: 'local', element: { lanes: 2 } },
      { imageType: '2d_array', depth: true, access: 'read_only', channels: ['float'] },
      { declaration: 'write_only image3d_t out', imageType: '3d', channels: ['uint'] },
      { kind: 'sampler' },
    ]);
  });

  it('tells what a kernel does through its helpers, and no other kernel', () => {
    const source = `void helper(void) { printf("%f", (double)get_local_id(0)); }
      kernel void a() { local int3 v[2]; helper(); } kernel void b(global float *o) { *o = 0.5; }`;
    expect(compileProgram(source, { doubles: true }).reflection.kernels).toMatchObject([
      { observesGroup: true, localMemoryBytes: 32, usesDouble: true, usesPrintf: true },
      { observesGroup: false, localMemoryBytes: 0, usesDouble: false, usesPrintf: false },
    ]);
  });

  it('makes 1.0 a double only in a program that names that type', () => {
    const size = (before, options) =>
      reflect(`${before} kernel void k(global char (*p)[sizeof 1.0]) {}`, { doubles: true, options }).parameters[0]
        .element.size;
    expect([size(''), size('typedef double D;'), size('typedef double D;', '-cl-single-precision-constant')]).toEqual([
      4, 8, 4,
    ]);
  });

  it('names the nearest kernel', () => {
    expect(() => compileProgram('kernel void blur() {}').kernel('blurr')).toThrow(/CL_INVALID_KERNEL_NAME.*'blur'/);
  });
});

it("keeps a program's macros and names away from the library", () => {
  const source = `#define x )\n#define fmin )\nfloat fmax(float a, float b) { return 0; } constant int __min = 1;
    kernel void k(global float *o) { *o = clamp(*o, 0.0f, 1.0f); }`;
  const callees = new Set();
  validateFunction(compileProgram(source).kernel('k').entry, callees);
  expect([...callees].filter(({ library }) => !library).map(({ name }) => name)).toEqual(['k']);
});

it('outlines the preprocessed text, which builds by itself', () => {
  const source = `#include "read.h"\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(image2d_t in, global half4 *o) {\n#pragma unroll N\n  for (;;) *o = READ(in, - -1);\n}`;
  const headers = { 'read.h': '#define READ(i, x) read_imageh(i, CLK_FILTER_NEAREST, (int2)(x))' };
  const { text, calls, functions } = outlineProgram(source, { headers, options: '-DN=2' });
  const at = ({ start, end }) => text.slice(start, end);
  expect(checkProgram(text)).toEqual([]);
  expect(text).toContain('\n#pragma unroll 2\n');
  expect(calls).toMatchObject([
    { name: 'read_imageh', builtin: true, result: 'half4', place: { line: 5, column: 17 } },
  ]);
  expect(calls[0].arguments.map((argument) => [at(argument), argument.type])).toEqual([
    ['in', 'read_only image2d_t'],
    ['CLK_FILTER_NEAREST', 'sampler_t'],
    ['( int2 ) ( - - 1 )', 'int2'],
  ]);
  expect(at(functions[0].parameters)).toBe('( image2d_t in , global half4 * o )');
});

const include = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
const programsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.cl'))
    .sort()
    .map((name) => ({ name: join(folder, name), text: include(join(folder, name)) }));
const validated = new Set();

function kernelCount(source, options) {
  const program = compileProgram([source], { options, include, doubles: true });
  for (const { name } of program.reflection.kernels) validateFunction(program.kernel(name).entry, validated);
  return program.reflection.kernels.length;
}

describeWith([darktable], 'darktable', (folder) => {
  it('gives valid IR for every kernel', () => {
    expect(programsIn(folder).reduce((sum, source) => sum + kernelCount(source, '-DUNKNOWN=1 -Werror'), 0)).toBe(289);
  });
});

describeWith([piglit], 'piglit', (folder) => {
  it('builds every program that should build, and no other', () => {
    // These need 64-bit atomics, AMD's compiler, or a header that the package lacks.
    const programs = programsIn(folder).filter(
      ({ name }) => !/atomic_int64|amdgcn-callee|clobbers-amdgcn|include-directories/.test(name),
    );
    const wrong = programs.filter((source) => {
      const version = /clc_version_min:\s*20/.test(source.text) ? '-cl-std=CL2.0' : '';
      const mustFail = /expect_build_fail:\s*true/.test(source.text);
      try {
        kernelCount(source, `${/^\s*build_options:(.*)$/m.exec(source.text)?.[1] ?? ''} ${version}`);
        return mustFail;
      } catch (error) {
        return !mustFail || error.name !== 'CompileError';
      }
    });
    expect(programs.length).toBeGreaterThan(500);
    expect(wrong.map(({ name }) => name)).toEqual([]);
  });
});
