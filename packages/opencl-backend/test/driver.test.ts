import { createOpenClBackend, listOpenClDevices } from '@texelcl/opencl-backend';
import { describeOnDevices, openContext } from '@texelcl/test-support';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Library } from '../src/library';

const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' };

describeOnDevices(
  'an installed driver',
  (device) => {
    it('is listed, and a name that matches nothing gets the list', async () => {
      expect(await listOpenClDevices()).toContainEqual(device.context.device);
      await expect(createOpenClBackend({ device: 'abacus' })).rejects.toThrow(
        /CL_DEVICE_NOT_FOUND: no OpenCL devices match 'abacus'.*Portable Computing Language/s,
      );
    });

    it("gives its build log, with places in the caller's own files", async () => {
      const source = { name: 'main.cl', text: '/*\n#include "a.h"\n*/\n#include "a.h"\nkernel void f() { late; }' };
      const failure = await device.context
        .buildProgram(source, { headers: { 'a.h': '\uFEFF\r\n\r\nint g() { return early; }' } })
        .catch((error) => error);
      expect(failure.code).toBe('CL_BUILD_PROGRAM_FAILURE');
      expect(failure.message).toMatch(/a\.h:3:.*'early'.*main\.cl:5:.*'late'/s);
    });

    it('takes headers that include each other', async () => {
      const headers = {
        'inc/a.h': '#pragma once\n#include "../b.h"\nint a() { return 1; }',
        'b.h': '#ifndef B\n#define B\n#include "inc/a.h"\nint b() { return 2; }\n#endif',
      };
      const source = '#include "inc/a.h"\n#include "b.h"\nkernel void f(global int *out) { *out = a() + b(); }';
      expect((await device.context.buildProgram(source, { headers })).kernelNames).toEqual(['f']);
    });

    const resultOf = async (program) => {
      const out = device.context.createBuffer({ size: 4 });
      device.context.queue.run(program.kernel(), [out], { global: 1 });
      return (await device.context.queue.readBuffer(out, { into: new Int32Array(1) }))[0];
    };

    it('takes 2^40 paths through guarded headers, one that includes itself, and one that a macro names', async () => {
      const guarded = (name, body) => [`${name}.h`, `#ifndef ${name}\n#define ${name}\n${body}\n#endif`];
      const diamonds = Array.from({ length: 40 }, (_, level) =>
        ['left', 'right'].map((side) =>
          guarded(side + level, level < 39 ? `#include "left${level + 1}.h"\n#include "right${level + 1}.h"` : ''),
        ),
      );
      const headers = {
        ...Object.fromEntries(diamonds.flat()),
        'twice.h': '#ifndef AGAIN\n#define AGAIN\n#include "twice.h"\n+ 10\n#else\n+ 200\n#endif',
      };
      const text = `#include "left0.h"
        #define TEXT_(x) #x
        #define TEXT(x) TEXT_(x)
        kernel void f(global int *out) { *out =
          #include TEXT(NAME.h)
          #include <twice.h>
        ; }`;
      const include = (path) => (path === '../kernels/five.h' ? '5' : undefined);
      const options = { headers, include, options: '-DNAME=five' };
      expect(await resultOf(await device.context.buildProgram({ name: '../kernels/f.cl', text }, options))).toBe(215);
    });

    it('links units that were compiled apart', async () => {
      const program = await device.context.linkProgram([
        { source: 'int g(void); kernel void f(global int *out) { *out = N + g(); }', options: '-DN=1' },
        { source: 'int g(void) { return N; }', options: '-DN=20' },
      ]);
      expect(await resultOf(program)).toBe(21);
    });

    it('leaves the queue alone while another thread waits on it', async () => {
      const context = await openContext('pocl', { passThrough: true });
      onTestFinished(() => context.dispose());
      const { call, callAsync } = Library.prototype;
      const calls = [];
      const buffer = context.createBuffer({ size: 4 });
      const mapping = await context.backend.driver.mapBuffer(buffer.handle, 0, 4, 'read');
      onTestFinished(() => void vi.restoreAllMocks());
      vi.spyOn(Library.prototype, 'call').mockImplementation(function (...args) {
        calls.push(args[0]);
        call.apply(this, args);
      });
      vi.spyOn(Library.prototype, 'callAsync').mockImplementation(async function (...args) {
        const waiting = callAsync.apply(this, args);
        queueMicrotask(() => mapping.unmap());
        await waiting;
        calls.push('the wait ends');
      });
      await context.queue.readBuffer(context.createBuffer({ size: 4 }));
      await new Promise(setImmediate);
      expect(calls).toEqual(['the wait ends', 'clEnqueueUnmapMemObject']);
    });

    it('gives the driver the caller’s own bytes whenever the device is idle', async () => {
      const { queue } = device.context;
      const buffer = device.context.createBuffer({ size: 4 });
      const data = new Uint8Array(4);
      await queue.finish();
      const call = vi.spyOn(Library.prototype, 'call');
      onTestFinished(() => call.mockRestore());
      await queue.writeBuffer(buffer, data).done;
      queue.writeBuffer(buffer, data);
      queue.writeBuffer(buffer, data);
      await queue.finish();
      queue.writeBuffer(buffer, data);
      await queue.readBuffer(buffer);
      await queue.writeBuffer(buffer, data).done;
      const sources = call.mock.calls.filter(([name]) => name === 'clEnqueueWriteBuffer').map((args) => args[6].buffer);
      expect(sources.map((each) => each === data.buffer)).toEqual(Array(5).fill(true));
    });

    it('runs source that only it can compile, with a struct as bytes', async () => {
      const { context } = device;
      const source = `struct pair { int a, b; };
        kernel void f(global uint *out, uint2 v, struct pair p) { out[0] = __builtin_bswap32(v.y) + p.b; }`;
      const kernel = (await context.buildProgram(source)).kernel();
      expect(kernel.reflection.parameters[2].type.kind).toBe('opaque');
      const out = context.createBuffer({ size: 4 });
      context.queue.run(kernel, { out, v: [0, 0x01000000], p: Int32Array.of(0, 40) }, { global: 1 });
      expect([...(await context.queue.readBuffer(out))]).toEqual([41, 0, 0, 0]);
    });

    it('leaves the event loop free while a kernel runs', async () => {
      const { context } = device;
      const source =
        'kernel void f(volatile global uint *out) { for (int i = 0; i < 30000000; i++) *out = *out * 3 + 1; }';
      const event = context.queue.run(
        (await context.buildProgram(source)).kernel(),
        [context.createBuffer({ size: 4 })],
        { global: 1 },
      );
      let turns = 0;
      for (; event.status === 'pending'; turns++) await new Promise(setImmediate);
      expect([event.status, turns > 5]).toEqual(['complete', true]);
    });

    it('gives its own errors, answers and mappings in a pass-through context', async () => {
      const context = await openContext('pocl', { passThrough: true });
      onTestFinished(() => context.dispose());
      const image = context.createImage({
        format: RGBA8,
        width: 4,
        height: 2,
        data: new Uint8Array(32).map((_, i) => i),
      });
      expect(() => context.queue.fillImage(image, [0, 0, 0, 0], { region: [5, 1] })).toThrow(
        "CL_INVALID_VALUE: the driver's clEnqueueFillImage returned -30",
      );
      expect(image.info()).toMatchObject({ format: RGBA8, rowPitch: 16, height: 2, depth: 0 });
      // The runtime's own mapping of this box would be tight, with a pitch of 4.
      const mapping = await context.queue.mapImage(image, 'read', { origin: [1, 0], region: [1, 2] });
      expect([mapping.rowPitch, mapping.data[16]]).toEqual([16, 20]);
      await mapping.unmap().done;
      // No driver can see where an array ends.
      expect(() => context.queue.writeImage(image, new Uint8Array(8))).toThrow('data has 8 bytes, and 32 are needed');
    });

    it('refuses to check, which it cannot do', async () => {
      await expect(device.context.buildProgram('kernel void f() {}', { check: true })).rejects.toThrow(
        'only the CPU back end',
      );
    });
  },
  ['pocl'],
);
