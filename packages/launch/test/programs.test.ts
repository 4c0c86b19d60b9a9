import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KernelReflection } from '@texelcl/compiler';
import { emitWasm, emitWgsl, type Variant, type VariantArgument } from '@texelcl/compiler/internal';
import { parseFormat } from '@texelcl/formats';
import { buildProgram, type Target } from '@texelcl/launch/internal';
import type { ProgramRequest } from '@texelcl/runtime';
import { darktable, describeWith, longRun } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';

/** Targets whose loaded variant is the artefact itself. */
const TARGETS: Record<string, Target<object, unknown, unknown>> = {
  wgsl: { name: 'wgsl', doubles: false, emit: emitWgsl, load: async (artefact) => artefact },
  wasm: {
    name: 'wasm',
    doubles: true,
    emit: (source, variant) => emitWasm(source, variant, { sharedMemory: true }),
    load: async (artefact) => artefact,
  },
};

function requestOf(text: string, more: Partial<ProgramRequest> = {}): ProgramRequest {
  const sources = [{ name: 'a.cl', text }];
  return { sources, options: '', headers: {}, filtering: 'fast', disableOptimizations: [], ...more };
}

function plainVariant({ parameters, observesGroup, requiredLocalSize }: KernelReflection): Variant {
  const args = parameters.map((parameter, allocation): VariantArgument => {
    if (parameter.kind === 'buffer') return { kind: 'buffer', allocation };
    if (parameter.kind === 'local') return { kind: 'local', bytes: 1024 };
    if (parameter.kind !== 'image') return { kind: parameter.kind };
    const format = parseFormat(parameter.channels[0] === 'uint' ? 'R/UNSIGNED_INT16' : 'RGBA/FLOAT');
    return { kind: 'image', storage: { kind: 'buffer', allocation }, format, numMipLevels: 1, numSamples: 1 };
  });
  return { args, localSize: observesGroup ? (requiredLocalSize ?? [8, 8, 1]) : undefined };
}

/** Each kernel's artefact by name, from a new build. */
async function artefactsOf(request: ProgramRequest, target: string, order: 'forwards' | 'backwards' = 'forwards') {
  const { kernels } = buildProgram(request, TARGETS[target], (kernel) => kernel);
  const artefacts: Record<string, unknown> = {};
  for (const { handle } of order === 'forwards' ? kernels : kernels.toReversed())
    artefacts[handle.reflection.name] = await handle
      .variant({ variant: plainVariant(handle.reflection), options: {} })
      .load();
  return artefacts;
}

async function expectSameInBothOrders(request: ProgramRequest, target: string) {
  const forwards = await artefactsOf(request, target);
  expect(JSON.stringify(Object.entries(await artefactsOf(request, target, 'backwards')).reverse())).toBe(
    JSON.stringify(Object.entries(forwards)),
  );
}

describe.each(Object.keys(TARGETS))('compiling for %s', (target) => {
  it('gives a kernel the same artefact whichever were compiled before it', () =>
    expectSameInBothOrders(
      requestOf(`
        constant float table[] = { 1, 2, 3 };
        float shade(float x) { printf("%f", x); return pow(x, table[(int)x]); }
        kernel void a(global float *o) { printf("a"); o[0] = sin(o[1]) + shade(o[2]); }
        kernel void b(global float *o) { o[0] = shade(tgamma(o[1])); printf("b"); }`),
      target,
    ));

  describeWith([darktable, longRun], 'darktable’s kernels', () => {
    it('come out the same in two orders', async () => {
      const folder = darktable.find() as string;
      const names = readdirSync(folder).filter((name) => name.endsWith('.cl'));
      expect(names).toHaveLength(36);
      for (const name of names) {
        const request = requestOf(readFileSync(join(folder, name), 'utf8'), { options: `-I "${folder}"` });
        await expectSameInBothOrders(request, target);
      }
    }, 900_000);
  });
});

describe('a program from a snapshot', () => {
  const SOURCE = '#include "value.h"\nkernel void k(global int *o) { *o = VALUE; }';
  const original = requestOf(SOURCE, { include: (path) => (path === 'value.h' ? '#define VALUE 12345' : undefined) });
  const stored = () => JSON.parse(JSON.stringify(buildProgram(original, TARGETS.wgsl, () => null).snapshot));

  it('compiles as the original does, with its headers gone', async () => {
    const restored = { ...original, include: () => undefined, snapshot: stored() };
    expect(await artefactsOf(restored, 'wgsl')).toEqual(await artefactsOf(original, 'wgsl'));
    expect(JSON.stringify(await artefactsOf(restored, 'wgsl'))).toContain('12345');
  });

  it('is not parsed until a variant is needed', async () => {
    const restored = requestOf('this is no program', { snapshot: stored() });
    expect(buildProgram(restored, TARGETS.wgsl, () => null).kernels[0].reflection.name).toBe('k');
    await expect(artefactsOf(restored, 'wgsl')).rejects.toThrow(/a\.cl:1:/);
  });
});
