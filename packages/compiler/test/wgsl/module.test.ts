import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compileProgram, emitModule } from '@texelcl/compiler';
import ts from 'typescript';
import { expect, it, onTestFinished } from 'vitest';

const USE = `import { k, type KArguments } from './k';
  declare const image: { kind: 'image'; width: number }, buffer: { kind: 'buffer'; size: number };
  declare const texture: { label: string; width: number }, sampler: { kind: 'sampler' };
  const right = { src: image, out: buffer, s: sampler, by: 2 };
  export const sameImage: typeof image = k.args(right).src;
  k.args({ ...right, src: texture, out: null, by: [1, 2] });
  // @ts-expect-error
  k.args({ ...right, src: buffer });
  // @ts-expect-error
  k.args({ ...right, src: new Float32Array(4) });
  // @ts-expect-error
  k.args({ ...right, out: image });
  // @ts-expect-error
  k.args({ ...right, out: new ArrayBuffer(4) });
  // @ts-expect-error
  k.args({ ...right, by: [1, 2, 3] });
  // @ts-expect-error
  export const named: KArguments = { ...right, src: buffer };`;

it.each(['ts', 'd.ts'] as const)(
  'a generated .%s takes only the right kind of object for each argument',
  (language) => {
    const folder = mkdtempSync(join(tmpdir(), 'texelcl-module-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const { reflection } = compileProgram('kernel void k(image2d_t src, global int *out, sampler_t s, float2 by) {}');
    const kernels = [{ reflection: reflection.kernels[0] }];
    writeFileSync(
      join(folder, `k.${language}`),
      emitModule({ sources: [], options: '', headers: {}, kernels }, language),
    );
    writeFileSync(join(folder, 'use.ts'), USE);
    const program = ts.createProgram([join(folder, 'use.ts')], { strict: true, types: [], lib: ['lib.es5.d.ts'] });
    const messages = ts
      .getPreEmitDiagnostics(program)
      .map((each) => ts.flattenDiagnosticMessageText(each.messageText, '\n'));
    expect(messages).toEqual([]);
  },
);
