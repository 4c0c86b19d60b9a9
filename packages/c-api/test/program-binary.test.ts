import { readFileSync } from 'node:fs';
import { compileProgram } from '@texelcl/compiler';
import { createBackend } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { describeDevice } from '../src/device';
import { SOURCE_NAME } from '../src/executable';
import { decodeBinary, encodeBinary } from '../src/program-binary';

const sample = new Uint8Array(readFileSync(new URL('../../icd/test/data/version-1.bin', import.meta.url)));

it('writes version 1 as it was stored', () => expect(encodeBinary(decodeBinary(sample))).toEqual(sample));

it('names a version that it cannot read', () => {
  expect(() => decodeBinary(sample.with(8, 2))).toThrow('the binary has version 2, and this release reads 1');
});

it("changes the driver's version when a stored reflection would be out of date", async () => {
  const { units, files, description } = decodeBinary(sample);
  const backend = await createBackend('cpu');
  const { driverVersion, profile } = describeDevice(backend, { extensions: ['cl_khr_icd'] });
  await backend.dispose();
  const [{ source, options }] = units;
  const { reflection } = compileProgram([{ name: SOURCE_NAME, text: source }], { options, headers: files, profile });
  const isTrusted = description.driverVersion === driverVersion;
  const isCurrent = JSON.stringify(reflection) === JSON.stringify(description.reflection);
  expect({ isTrusted, isCurrent }, "raise this package's version").not.toEqual({ isTrusted: true, isCurrent: false });
});
