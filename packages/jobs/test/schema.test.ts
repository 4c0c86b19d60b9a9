import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJob } from '@texelcl/jobs';
import { REPOSITORY_ROOT } from '@texelcl/test-support';
import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { jobSchema } from '../src/schema';

test('the published schema is the one that is enforced (vitest -u writes it)', async () => {
  const schema = { ...toJsonSchema(jobSchema), title: 'texelcl job' };
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot('../job.schema.json');
});

test('a byte order mark, CRLF, comments and trailing commas change nothing', () => {
  const text = '\uFEFF{ // größe\r\n "version": 1, /* x */ "program": "a b.cl",\r\n "steps": [{},],\r\n}';
  expect(parseJob(text, 'job.json')).toEqual({ version: 1, program: 'a b.cl', steps: [{}] });
});

test.each([
  ['{ "version": 1,\n "setps": [] }', "job.json:2:11: setps: unknown key 'setps'; did you mean 'steps'?"],
  [
    '{ "version": 1, "steps": [{ "globl": 3 }] }',
    "job.json:1:38: steps[0].globl: unknown key 'globl'; did you mean 'global'?",
  ],
  [
    '{ "version": 1, "steps": [{}], "images": { "a": { "fromat": "" } } }',
    "images.a.fromat: unknown key 'fromat'; did you mean 'format'?",
  ],
  [
    '{ "version": 1, "steps": [{}], "program": { "sources": ["a"], "option": "" } }',
    "unknown key 'option'; did you mean 'options'?",
  ],
  ['{ "steps": [{}] }', "job.json:1:1: version: 'version' is missing"],
  ['{ "version": 2, "stages": [] }', 'job.json:1:14: version: this release reads version 1, not 2'],
  ['{ "version": 1, "steps": [] }', 'a job needs at least one step'],
  ['{ "version": 1, "steps": [{ "kernel": 7 }] }', 'steps[0].kernel: expected string, not 7'],
  [
    '{ "version": 1, "steps": [{ "args": { "a": 1, "a": 2 } }] }',
    'job.json:1:52: steps[0].args.a: this key is given twice',
  ],
  ['{ "version": 1,\n  "steps": [{}] ', 'not valid JSON'],
  ['', 'job.json: the file is empty'],
  ['[]', 'job.json:1:1: a job is a JSON object'],
])('%j is refused with its place and cause', (text, message) => {
  expect(() => parseJob(text, 'job.json')).toThrow(message);
});

test('the examples are valid jobs', () => {
  const folder = join(REPOSITORY_ROOT, 'examples');
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  expect(names.length).toBeGreaterThan(5);
  for (const name of names) expect(parseJob(readFileSync(join(folder, name), 'utf8'), name).steps).not.toEqual([]);
});
