import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { cCompiler, describeWith } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { usePrograms } from './programs';

describeWith(cCompiler, 'the library', () => {
  const run = usePrograms();
  const guest = (action, environment?) => run('guest', action.split(' '), environment);
  const clean = { status: 0, stderr: '' };

  it('lets the loader count its devices without starting Node', () => {
    expect(guest('count_devices')).toMatchObject({
      ...clean,
      stdout: 'texelcl has 1 device, and has started nothing\n',
    });
  });

  it("installs no signal handler, and survives Ctrl-C and Node's options", () => {
    expect(guest('keep_signals', { NODE_OPTIONS: '--no-such-option' })).toMatchObject(clean);
  });

  it('takes calls at exit', () => expect(guest('call_at_exit')).toMatchObject({ ...clean, stdout: 'released\n' }));

  it('gives a forked process a server of its own', () => expect(guest('fork_and_go_on')).toMatchObject(clean));

  it('takes calls from several threads', () => {
    expect(guest('use_from_threads 1200')).toMatchObject({ ...clean, stdout: expect.stringContaining('1200 rounds') });
  });

  it('fails every call, with one line, when its process dies', () => {
    expect(guest('lose_server')).toMatchObject({
      status: 0,
      stderr: "texelcl: the driver's process was ended by signal 9\n",
    });
  });

  it.each([
    [{ TEXELCL_NODE: '/no/node' }, "the driver needs Node, and '/no/node' was not found; set TEXELCL_NODE to its path"],
    [
      { TEXELCL_DEVICE: 'cpuu' },
      "the driver has stopped: CL_DEVICE_NOT_FOUND: there is no device 'cpuu'; did you mean 'cpu'?",
    ],
  ])('says once why it cannot start with %o', (environment, reason) => {
    expect(guest('lack_server', environment)).toMatchObject({ status: 0, stderr: `texelcl: ${reason}\n` });
  });

  it('leaves no process or file when the program is killed during an endless kernel', async () => {
    const { signal, stdout, cwd } = guest('be_killed_in_a_kernel');
    expect([signal, Number(stdout) > 0]).toEqual(['SIGKILL', true]);
    const status = `/proc/${Number(stdout)}/status`;
    // In a container, nothing may collect an orphan that has ended.
    const isRunning = () => existsSync(status) && !/^State:\s+Z/m.test(readFileSync(status, 'utf8'));
    await expect.poll(isRunning, { timeout: 60_000 }).toBe(false);
    expect(readdirSync(cwd)).toEqual([]);
  });
});
