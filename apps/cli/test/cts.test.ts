import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cCompiler, chromium, describeWith, pocl, runCProgram } from '@texelcl/test-support';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIBRARY_FILE } from '../../../packages/icd/src/names';
import { buildDriver } from '../../../tooling/packaging/src/driver';
import { useTexelcl } from './texelcl';

const { folder, start, texelcl } = useTexelcl();
const read = (name) => readFileSync(join(folder, name), 'utf8');
const SIX_CASES = ['cts', 'transfer:format:format=R/FLOAT', '--device', 'cpu'];

/** Makes every worker do as a faulty driver would, on being given a case of these image types. */
function sabotage(actions) {
  const path = join(folder, 'sabotage.mjs');
  const cases = Object.entries(actions).map(
    ([type, action]) => `if (args[1]?.request?.params?.type === '${type}') { ${action} }`,
  );
  writeFileSync(
    path,
    `const { emit } = process;\nprocess.emit = (...args) => { ${cases.join('\n')} return emit.apply(process, args); };`,
  );
  vi.stubEnv('NODE_OPTIONS', `--import ${pathToFileURL(path)}`);
  onTestFinished(() => vi.unstubAllEnvs());
}

test('lists cases, and exits 1 for a query that selects none', async () => {
  const listed = await texelcl('cts', '--list', 'map:level:type=3d,format=R/*', 'gl:*:nothing=*', 'gl');
  expect(listed).toMatchObject({ status: 1, stderr: expect.stringContaining("'gl:*:nothing=*' selects no case") });
  expect((await texelcl('cts', '--list', 'map:level:type=3d,format=R/*')).stdout).toBe(
    'map:level:format=R/UNORM_INT8,type=3d\n',
  );
  expect(await texelcl('cts', 'read:smapler')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("did you mean 'read:sampler'"),
  });
  expect((await texelcl('cts', 'read:sampler:2d')).status).toBe(2);
  expect((await texelcl('cts', '--report', 'a.pdf')).status).toBe(2);
});

test('merges shards into every kind of report, and fails without one', async () => {
  for (const index of [1, 2])
    expect((await texelcl(...SIX_CASES, '--shard', `${index}/2`, '--report', `${index}.json`)).status).toBe(0);
  const merged = await texelcl('cts', '--merge', '2.json', '1.json', '--report', 'all.xml', '--report', 'all.html');
  expect(merged).toMatchObject({ status: 0, stdout: expect.stringContaining('6 pass; 0 unexpected') });
  expect(read('all.xml')).toContain('tests="6" failures="0"');
  expect(read('all.html')).toContain('<th>R/FLOAT</th>');
  expect(await texelcl('cts', '--merge', '1.json')).toMatchObject({
    status: 1,
    stderr: 'error: shard 2/2 is missing\n',
  });
});

test('fails the case in which a driver crashes or hangs, with its output, and goes on', async () => {
  sabotage({
    '1d_array': "console.error('bad descriptor'); process.kill(process.pid, 'SIGKILL');",
    '2d': "console.log('waiting'); for (;;);",
  });
  const run = await texelcl(...SIX_CASES, '--case-timeout', '5', '--json', '--write-expect', 'known.txt');
  expect(run.status).toBe(1);
  expect(JSON.parse(run.stdout).results).toMatchObject([
    { status: 'pass' },
    { status: 'pass' },
    { status: 'crash', message: 'the process ended with SIGKILL', output: 'bad descriptor' },
    { status: 'timeout', output: 'waiting' },
    { status: 'pass' },
    { status: 'pass' },
  ]);
  vi.unstubAllEnvs();
  const mended = await texelcl(...SIX_CASES, '--expect', 'known.txt');
  expect(mended).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('PASS, expected crash: transfer:format:format=R/FLOAT,type=1d_array'),
  });
});

test('resumes an interrupted run, for the same seed only', async () => {
  sabotage({ '2d_array': "process.kill(process.ppid, 'SIGINT'); for (;;);" });
  expect(await start(...SIX_CASES).ended).toMatchObject({
    status: 130,
    stderr: expect.stringContaining('interrupted after 4 of 6 cases'),
  });
  vi.unstubAllEnvs();
  expect(await texelcl(...SIX_CASES, '--resume', '--seed', '2')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the seed is 1 in one and 2'),
  });
  const resumed = await texelcl(...SIX_CASES, '--resume');
  expect(resumed).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('2 cases (4 were done before)'),
    stdout: expect.stringContaining('6 pass'),
  });
  expect(await texelcl(...SIX_CASES, '--resume')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no interrupted run'),
  });
});

describeWith([pocl, cCompiler], 'on a native driver', () => {
  // Every PoCL so far spaces the layers of a 1D array by the row pitch.
  test('a failure names its call and section, and its reproducer fails there too', async () => {
    const query = 'transfer:layer_pitch:format=R/UNORM_INT8,call=read';
    const run = await texelcl('cts', query, '--device', 'opencl:portable', '--reproducer', 'bugs', '--json');
    const [result] = JSON.parse(run.stdout).results;
    expect(result).toMatchObject({
      status: 'fail',
      call: expect.stringMatching(/^clEnqueueReadImage\(queue, image1, CL_TRUE, .*, got1, 0, NULL, NULL\)$/),
      spec: 'OpenCL API, "Reading, Writing and Copying Image Objects"',
    });
    expect(result).not.toHaveProperty('reproducer');
    expect(readdirSync(join(folder, 'bugs'))).toEqual(['transfer-layer_pitch-R-UNORM_INT8-read.c']);
    expect(runCProgram(read('bugs/transfer-layer_pitch-R-UNORM_INT8-read.c'), ['Portable'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/byte 0 of pixel \(\d+, 1\) is 0x\w+, and should be 0x\w+\nFAIL/),
    });
  });

  // PoCL 3.1 crashes in the first, and gives a wrong code in the second, at a limit lower than ours.
  test("the reproducers of a crash, a wrong code and a wrong read fail there, and pass on texelcl's driver", async () => {
    const queries = [
      'errors:command:call=copy_to_own_buffer',
      'errors:create:call=too_deep',
      'read:sampler:format=R/UNORM_INT8,type=2d,coords=int,addressing=clamp',
    ];
    await texelcl('cts', ...queries, '--device', 'opencl:portable', '--reproducer', 'more');
    const library = join(await buildDriver(), LIBRARY_FILE);
    const ours = { ...process.env, OCL_ICD_VENDORS: library, TEXELCL_NODE: process.execPath, TEXELCL_DEVICE: 'cpu' };
    const programs = readdirSync(join(folder, 'more')).map((name) => read(`more/${name}`));
    expect(programs.length).toBeGreaterThan(0);
    for (const program of programs) {
      expect(runCProgram(program, ['Portable']).stdout).not.toContain('PASS');
      expect(runCProgram(program, [], ours)).toMatchObject({ status: 0, stdout: expect.stringContaining('PASS') });
    }
  });
});

describeWith(chromium, 'the gl suite', () => {
  test('runs in a browser that the command starts', async () => {
    const run = await texelcl('cts', 'gl:*', '--quick', '--shard', '1/40', '--device', 'cpu', '--json');
    expect(run.status, run.stderr).toBe(0);
    expect(JSON.parse(run.stdout).results).toContainEqual(
      expect.objectContaining({ query: expect.stringMatching(/^gl:/), status: 'pass' }),
    );
  });
});
