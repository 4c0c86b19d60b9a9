import { compileProgram, exportKernel } from '@texelcl/compiler';
import { describeOnDevices, seededRandom } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { caseSource } from './case';
import { SHARED_SITES } from './double-cases';
import { DOUBLE_OPERATIONS, doubleOperands, wrongResults } from './double-operations';

const OPERANDS = doubleOperands(6000, seededRandom(1));

describeOnDevices('double', (device) => {
  it.each(Object.keys(DOUBLE_OPERATIONS))("%s has IEEE 754's result", async (text) => {
    expect((await wrongResults(device.context, text, OPERANDS)).slice(0, 5)).toEqual([]);
  });

  it('is an argument, alone and in a struct, and is printed in full', async () => {
    const { context } = device;
    const program = await context.buildProgram(`typedef struct { int i; double2 v; } S;
      kernel void k(double x, S s) { printf("%.17g %v2lg\\n", x + s.v.x, s.v * 1e300); }`);
    const event = context.queue.run(program.kernel(), [0.1, { i: 0, v: [0.2, -4] }], { global: 1 });
    await event.done;
    expect(event.output).toBe('0.30000000000000004 2e+299,-4e+300\n');
  });
});

describe('the WGSL for double', () => {
  const wgslOf = (source: string) => exportKernel(compileProgram(source).kernel('k'), { dimensions: 1 }).wgsl;
  const count = (text: string, call: string) => text.split(call).length - 1;

  it.each([
    ['pow(o[K], o[K + 1])', 'o[K] ='],
    ['pow(o[K], 2.4 + K)', 'o[K] ='],
    ['exp(o[K])', 'o[K] ='],
    ['sincos(o[K], o + K + 1)', 'o[K] ='],
    ['fmod(o[K], 7.0)', 'o[K] ='],
    ['pow(((global double4 *)o)[K], 2.4 + K)', '((global double4 *)o)[K] ='],
    ['erf(((global double16 *)o)[K])', '((global double16 *)o)[K] ='],
  ])('holds the arithmetic of %s once, however often it is used', (call, store) => {
    const [few, many] = [1, 21].map((uses) => {
      const statements = Array.from({ length: uses }, (_, K) => `${store} ${call};`.replaceAll('K', String(K)));
      return wgslOf(`kernel void k(global double *o) { ${statements.join('\n')} }`);
    });
    expect(count(many, 'fn cl_f64_mul(')).toBe(1);
    expect(count(many, 'cl_f64_mul(')).toBe(count(few, 'cl_f64_mul('));
  });

  it('calls a long function from one place, so that a driver inlines it once', () => {
    const calls = Array.from({ length: 10 }, (_, K) => `x = pow(x + ${K}, o[${K}]) + sin(x);`);
    const wgsl = wgslOf(`kernel void k(global double *o) { double x = o[20]; ${calls.join(' ')} o[0] = x; }`);
    const entry = wgsl.slice(wgsl.indexOf('@compute'));
    expect([count(entry, ' pow('), count(entry, ' sin_(')]).toEqual([1, 1]);
  });

  it('does so for the functions of a program too', () => {
    const { wgsl } = exportKernel(compileProgram(caseSource(SHARED_SITES)).kernel('test'));
    const entry = wgsl.slice(wgsl.indexOf('@compute'));
    expect([count(entry, ' down('), count(entry, ' up(')]).toEqual([1, 1]);
  });

  it('makes one product of a square, of a scalar or of a vector', () => {
    for (const type of ['double', 'double4']) {
      const wgsl = wgslOf(`kernel void k(global ${type} *o) { o[0] = pow(o[0], (${type})2.0); }`);
      expect(wgsl).not.toContain('cl_f64_add');
    }
  });

  it('does not unroll a loop into thousands of instructions', () => {
    const wgsl = wgslOf(`kernel void k(global double *o) {
      double sum = 0; for (int i = 0; i < 32; i++) sum += o[i] / o[i + 32]; o[0] = sum; }`);
    expect(count(wgsl.slice(wgsl.indexOf('@compute')), 'cl_f64_div(')).toBe(1);
  });

  it.each(['x * x + x', 'mad(x, x, x)', 'sqrt(x)'])('nor a loop of %s on halves, which are software too', (step) => {
    const wgslFor = (trips) =>
      wgslOf(`#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        kernel void k(global half4 *o) { half4 x = o[0]; for (int i = 0; i < ${trips}; i++) x = ${step}; o[0] = x; }`);
    expect(count(wgslFor(32), 'f32_to_half')).toBe(count(wgslFor(1000), 'f32_to_half'));
    expect(count(wgslFor(2), 'f32_to_half')).toBeGreaterThan(count(wgslFor(1000), 'f32_to_half'));
  });

  it('leaves a kernel that reaches no double as it is without them', () => {
    const kernel = 'kernel void k(global float *o) { o[0] = pow(o[0], 2.4) * 0.1; }';
    const others = 'double spare(double d) { return d * 0.1; } kernel void other(global double *o) { *o = spare(*o); }';
    expect(wgslOf(`${others} ${kernel}`)).toBe(wgslOf(kernel));
  });
});
