import { createOpenClBackend, listOpenClDevices } from '@texelcl/opencl-backend';
import { describeOnDevices, openContext } from '@texelcl/test-support';
import { expect, it, onTestFinished } from 'vitest';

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
