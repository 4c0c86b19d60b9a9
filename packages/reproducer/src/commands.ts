/** The calls that put commands on the queue. Every transfer blocks. */

import { copyStrided, elementSize, type ImageDescriptor } from '@texelcl/formats';
import type { Box, Command, DriverMapping, MapMode } from '@texelcl/runtime';
import { cFillColor, cOrigin, cPitches, cRegion } from '@texelcl/runtime/internal';
import { cList, cSizes, NO_EVENTS } from './c-text';
import type { CallLog, Code } from './call-log';
import { type KernelSource, logLaunch } from './kernels';

const MAP_FLAGS: Record<MapMode, string> = {
  read: 'CL_MAP_READ',
  write: 'CL_MAP_WRITE',
  read_write: 'CL_MAP_READ | CL_MAP_WRITE',
  write_invalidate: 'CL_MAP_WRITE_INVALIDATE_REGION',
};

export function logCommand(log: CallLog, command: Command<unknown, unknown, KernelSource>): void {
  const enqueue = (name: string, ...args: unknown[]): string =>
    `clEnqueue${name}(queue, ${args.join(', ')}, ${NO_EVENTS})`;
  const act = (text: string, data?: Code['data']): void =>
    void log.add(text, () => ({ statements: [`CHECK(${text});`], data }));
  const named = (object: unknown): string => log.nameOf(object);
  switch (command.kind) {
    case 'launch':
      logLaunch(log, command);
      break;
    case 'readBuffer': {
      const { buffer, offset, data } = command;
      logRead(log, data, offset === 0, (got) =>
        enqueue('ReadBuffer', named(buffer), 'CL_TRUE', offset, data.length, got),
      );
      break;
    }
    case 'readImage': {
      const { image, box, data } = command;
      const descriptor = log.descriptorOf(image);
      const pitches = cPitches(descriptor.type, command);
      const passive =
        isWholeLevel(descriptor, box) &&
        !command.givenPitches?.some(Boolean) &&
        command.slicePitch === box.width * box.height * elementSize(descriptor.format);
      logRead(log, data, passive, (got) =>
        enqueue('ReadImage', named(image), 'CL_TRUE', boxArguments(log, image, box), ...pitches, got),
      );
      break;
    }
    case 'writeBuffer': {
      const { buffer, offset, data } = command;
      const host = log.newName('data');
      act(enqueue('WriteBuffer', named(buffer), 'CL_TRUE', offset, data.length, host), [[host, data]]);
      break;
    }
    case 'writeImage': {
      const { image, box, data, slicePitch } = command;
      const host = log.newName('data');
      const pitches = cPitches(log.descriptorOf(image).type, command);
      act(enqueue('WriteImage', named(image), 'CL_TRUE', boxArguments(log, image, box), ...pitches, host), [
        [host, data, slicePitch * box.depth],
      ]);
      break;
    }
    case 'fillBuffer': {
      const { buffer, pattern, offset, size } = command;
      act(enqueue('FillBuffer', named(buffer), cList('cl_uchar', pattern), pattern.length, offset, size));
      break;
    }
    case 'fillImage': {
      const color = cFillColor(log.descriptorOf(command.image).format, command.color);
      const type = color instanceof Float32Array ? 'cl_float' : color instanceof Int32Array ? 'cl_int' : 'cl_uint';
      act(
        enqueue('FillImage', named(command.image), cList(type, color), boxArguments(log, command.image, command.box)),
      );
      break;
    }
    case 'copyBuffer': {
      const { source, target, sourceOffset, targetOffset, size } = command;
      act(enqueue('CopyBuffer', named(source), named(target), sourceOffset, targetOffset, size));
      break;
    }
    case 'copyImage': {
      const { source, target, sourceBox, targetBox } = command;
      const [from, to] = [log.descriptorOf(source).type, log.descriptorOf(target).type];
      const lists = [cOrigin(from, sourceBox), cOrigin(to, targetBox), cRegion(from, sourceBox)].map(cSizes);
      act(enqueue('CopyImage', named(source), named(target), ...lists));
      break;
    }
    case 'copyImageToBuffer': {
      const { image, box, buffer, offset } = command;
      act(enqueue('CopyImageToBuffer', named(image), named(buffer), boxArguments(log, image, box), offset));
      break;
    }
    case 'copyBufferToImage': {
      const { image, box, buffer, offset } = command;
      act(enqueue('CopyBufferToImage', named(buffer), named(image), offset, boxArguments(log, image, box)));
      break;
    }
  }
}

/** The program copies the mapped pixels out at once, and the caller's pixels in before it unmaps. */
export async function logMapImage(
  log: CallLog,
  image: unknown,
  box: Box,
  mode: MapMode,
  map: () => Promise<DriverMapping>,
): Promise<DriverMapping> {
  const [variable, pointer, got] = [log.nameOf(image), log.newName('mapped'), log.newName('got')];
  const [row, slice] = [`${pointer}_row_pitch`, `${pointer}_slice_pitch`];
  const rows = {
    rowBytes: box.width * elementSize(log.descriptorOf(image).format),
    rows: box.height,
    slices: box.depth,
  };
  const tight = { offsetBytes: 0, rowPitchBytes: rows.rowBytes, slicePitchBytes: rows.rowBytes * rows.rows };
  const size = tight.slicePitchBytes * rows.slices;
  const [mapped, extent] = [`${pointer}, ${row}, ${slice}`, cSizes([rows.rowBytes, rows.rows, rows.slices])];
  const packed = (name: string): string => `${name}, ${tight.rowPitchBytes}, ${tight.slicePitchBytes}`;

  const text = `clEnqueueMapImage(queue, ${variable}, CL_TRUE, ${MAP_FLAGS[mode]}, ${boxArguments(log, image, box)}, &${row}, &${slice}, ${NO_EVENTS}, &status)`;
  const call = log.add(text, () => ({
    statements: [
      `size_t ${row} = 0, ${slice} = 0;`,
      `void *${pointer} = CREATE(${text});`,
      `unsigned char *${got} = calloc(${size + 1}, 1);`,
      `copy_rows(${packed(got)}, ${mapped}, ${extent});`,
    ],
  }));
  log.answers.set('rowPitch', { value: row, call, text }).set('slicePitch', { value: slice, call, text });
  const mapping = await map();
  const { data, rowPitch, slicePitch } = mapping;
  const pointerTo = (offset: number): string => {
    const z = box.depth > 1 ? Math.floor(offset / slicePitch) : 0;
    const y = box.height > 1 ? Math.floor((offset - z * slicePitch) / rowPitch) : 0;
    const x = offset - z * slicePitch - y * rowPitch;
    return `${got} + ${z * tight.slicePitchBytes + y * tight.rowPitchBytes + x}`;
  };
  log.fetched.push({ data, call, pointerTo });

  const unmapCode = (unmapText: string): Code => {
    if (mode === 'read') return { statements: [`CHECK(${unmapText});`] };
    const [host, written] = [`${pointer}_data`, new Uint8Array(size)];
    copyStrided(data, { offsetBytes: 0, rowPitchBytes: rowPitch, slicePitchBytes: slicePitch }, written, tight, rows);
    return {
      statements: [`copy_rows(${mapped}, ${packed(host)}, ${extent});`, `CHECK(${unmapText});`],
      data: [[host, written]],
    };
  };
  const unmap = (): void => {
    log.add(`clEnqueueUnmapMemObject(queue, ${variable}, ${pointer}, ${NO_EVENTS})`, unmapCode, true);
    mapping.unmap();
  };
  return { data, rowPitch, slicePitch, unmap };
}

function logRead(log: CallLog, data: Uint8Array, passive: boolean, textFor: (got: string) => string): void {
  const got = log.newName('got');
  const code = (text: string): Code => ({
    statements: [`unsigned char *${got} = calloc(${data.length + 1}, 1);`, `CHECK(${text});`],
  });
  log.fetched.push({ data, call: log.add(textFor(got), code, passive), pointerTo: (offset) => `${got} + ${offset}` });
}

/** An origin and a region. */
function boxArguments(log: CallLog, image: unknown, box: Box): string {
  const { type } = log.descriptorOf(image);
  return `${cSizes(cOrigin(type, box))}, ${cSizes(cRegion(type, box))}`;
}

function isWholeLevel(descriptor: ImageDescriptor, { level, width, height, depth }: Box): boolean {
  const side = (base: number): number => Math.max(1, base >> level);
  const slices = descriptor.type === '3d' ? side(descriptor.depth) : descriptor.arraySize;
  return width === side(descriptor.width) && height === side(descriptor.height) && depth === slices;
}
