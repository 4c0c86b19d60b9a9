import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cCompiler, describeWith, pocl, program } from '@texelcl/test-support';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildLibrary } from '../../../tooling/packaging/src/driver';
import { useTexelcl } from './texelcl';

describe('without the library', () => {
  const { texelcl } = useTexelcl();
  it.each([
    ['exec', '--', 'true'],
    ['driver', 'path'],
  ])('%s says what is missing', async (...args) => {
    expect(await texelcl(...args)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('has no OpenCL driver'),
    });
  });
});

describeWith([cCompiler, program('clinfo')], 'with the driver', () => {
  const { folder, built, start, texelcl } = useTexelcl();
  const exec = (...args: string[]) => texelcl('exec', '--device', 'cpu', ...args);
  beforeAll(() => {
    cpSync(buildLibrary(), built, { recursive: true });
    const source = fileURLToPath(new URL('data/host-program.c', import.meta.url));
    execFileSync('cc', [source, '-o', 'host', '-lOpenCL'], { cwd: folder });
    mkdirSync(join(folder, 'lib'));
    writeFileSync(join(folder, 'lib/gain.h'), '#define GAIN 2');
  });

  it('shows a program one platform', async () => {
    expect((await exec('--', 'clinfo', '--list')).stdout).toBe('Platform #0: texelcl\n `-- Device #0: texelcl CPU\n');
  });

  it('calls the CPU a GPU on request', async () => {
    const typeLine = async (...flags: string[]) =>
      (await exec(...flags, '--', 'clinfo', '--raw', '--prop', 'CL_DEVICE_TYPE')).stdout;
    expect(await typeLine()).toContain('CL_DEVICE_TYPE_CPU');
    expect(await typeLine('--as-gpu')).toContain('CL_DEVICE_TYPE_GPU');
    expect((await exec('--as-gpu', '--', 'clinfo')).stdout).toMatch(/CL_DEVICE_TYPE_GPU\) +Success/);
  });

  it('passes on the exit code, and the signal that ended the program', async () => {
    expect(await exec('--', 'sh', '-c', 'echo "$0"; exit 7', '--check')).toMatchObject({
      status: 7,
      stdout: '--check\n',
      stderr: '',
    });
    expect(await exec('--', 'sh', '-c', 'kill -TERM $$')).toMatchObject({ signal: 'SIGTERM' });
    for (const missing of ['no-such-program', '/dev/null/program']) {
      expect(await exec('--', missing)).toMatchObject({
        status: 127,
        stderr: `error: cannot run ${missing}: there is no such program\n`,
      });
    }
  });

  it('passes on a signal that it gets', async () => {
    const running = start('exec', '--', 'sh', '-c', 'trap "exit 9" TERM; echo ready >&2; while :; do sleep 0.05; done');
    await running.heard('ready');
    running.child.kill('SIGTERM');
    expect((await running.ended).status).toBe(9);
  });

  it.each([
    [['--device', 'cpuu'], "did you mean 'cpu'"],
    [['--check', '--device', 'webgpu'], '--check runs on the CPU'],
    [['--check', '--silence', 'no-such-kind'], 'no-such-kind'],
    [['--kernel', 'k'], '--kernel goes with'],
  ])('refuses %j before it runs anything', async (flags, message) => {
    expect(await texelcl('exec', ...flags, '--', 'echo', 'ran')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  it('reports each fault once, with its line, work-item and launch', async () => {
    const { status, stdout, stderr } = await exec('--check', '--', './host', '-DSTEP=2');
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^-?\d+\n$/)]);
    expect(stderr.match(/error\[/g)).toHaveLength(1);
    expect(stderr).toMatch(
      /^program\.cl:5:\d+: error\[.*\n.*part\[STEP \* i\] =.*\n.*\^\n.*work-item \(2, 0, 0\) of launch 2\n/,
    );
    expect(stderr).toContain('texelcl checked 3 launches: 1 error, 0 warnings; looked for');
    expect(await exec('--check', '--', './host', '-DSTEP=1')).toMatchObject({ status: 0, stdout: '57\n' });
  });

  it('reports a launch that may write a mapped buffer', async () => {
    const { status, stderr } = await exec('--check', '--', 'env', 'LEAVE_MAPPED=1', './host', '-DSTEP=1');
    expect([status, stderr]).toEqual([1, expect.stringContaining("error[memory-is-mapped]: 'part' is still mapped")]);
  });

  const replays = async (job: string) => {
    expect((await texelcl('run', `${job}/job.json`, '--device', 'cpu')).status).toBe(0);
    const bytes = (place: string) => readFileSync(join(folder, job, place, 'part_parent.raw'));
    expect(bytes('out')).toEqual(bytes('expected'));
    expect(bytes('out').readInt32LE(1024 + 12)).toBe(57);
  };

  it('captures launches as jobs that give the same bytes anywhere', async () => {
    const { stdout, stderr } = await exec(
      '--capture',
      'saved',
      '--kernel',
      'scale',
      '--max-launches',
      '1',
      '--',
      './host',
      '-DSTEP=1',
    );
    expect([stdout, stderr]).toEqual([
      '57\n',
      `texelcl saved 1 launch in ${join(folder, 'saved')}; left out 1 launch past --max-launches\n`,
    ]);
    expect(readdirSync(join(folder, 'saved'))).toEqual(['0002-scale']);
    expect((await exec('--capture', 'saved', '--', './host', '-DSTEP=1')).stderr).toContain(
      'holds captured launches already',
    );
    cpSync(join(folder, 'saved/0002-scale'), join(folder, 'far/away'), { recursive: true });
    await replays('far/away');
  });

  describeWith(pocl, "on a vendor's driver", () => {
    it('runs the program there while it captures', async () => {
      const ended = await texelcl(
        'exec',
        '--device',
        'opencl:Portable',
        '--capture',
        'native',
        '--',
        './host',
        '-DSTEP=1',
      );
      expect(ended).toMatchObject({ status: 0, stdout: '57\n' });
      await replays('native/0003-scale');
    });
  });

  it('registers the driver in a folder, where it can be opened but never opens itself', async () => {
    const vendors = join(folder, 'vendors');
    const list = (device: string) =>
      spawnSync('clinfo', ['--list'], {
        env: { OCL_ICD_VENDORS: vendors, TEXELCL_DEVICE: device, PATH: '/no/node:/usr/bin' },
        encoding: 'utf8',
      });
    expect((await texelcl('driver', 'install', '--vendors', vendors)).status).toBe(0);
    expect(list('cpu').stdout).toContain('texelcl CPU');
    expect(list('opencl').stderr).toMatch(/^texelcl: the driver has stopped: CL_DEVICE_NOT_FOUND/);
    const { stdout } = await exec('--', process.execPath, join(built, 'main.js'), 'info', '--device', 'opencl');
    expect(stdout).toContain('texelcl CPU');
    await texelcl('driver', 'uninstall', '--vendors', vendors);
    expect(readdirSync(vendors)).toEqual([]);
  });

  it('prints only a folder for OCL_ICD_VENDORS', () => {
    const env = { ...process.env, XDG_DATA_HOME: folder };
    const stdout = execFileSync(process.execPath, [join(built, 'main.js'), 'driver', 'path'], {
      env,
      encoding: 'utf8',
    });
    expect(existsSync(join(stdout.slice(0, -1), 'texelcl.icd'))).toBe(true);
  });
});
