import { convertPixels, formatInfo, formatName, levelLayout } from '@texelcl/formats';
import type { HostImage } from '@texelcl/image-io';
import { describeImage, readImage } from '../../image-flags';
import type { ImageFlags } from '../../shared-flags';
import { print, printJson } from '../../terminal';
import type { InfoFlags } from './flags';

interface ChannelSummary {
  readonly channel: string;
  readonly min: number;
  readonly max: number;
  readonly mean: number;
  /** NaN and infinities, which the other figures leave out. */
  readonly notFinite: number;
}

const BLOCK_PIXELS = 1 << 16;

export function infoCommand(path: string | undefined, flags: InfoFlags): Promise<void> {
  if (path !== undefined) return describeFile(path, flags);
  return flags.device === undefined ? describeMachine(flags.json) : describeOneDevice(flags.device, flags.json);
}

async function describeFile(path: string, flags: ImageFlags): Promise<void> {
  const image = await readImage(path, flags);
  const channels = summarizeChannels(image);
  if (flags.json) return printJson({ file: path, ...image.descriptor, bytes: image.data.length, channels });
  print(`${path}: ${describeImage(image)}, ${image.data.length} bytes`);
  const short = (value: number): number => Number(value.toPrecision(6));
  for (const { channel, min, max, mean, notFinite } of channels) {
    print(
      `  ${channel}: ${short(min)} to ${short(max)}, mean ${short(mean)}${notFinite ? `, ${notFinite} NaN or infinite` : ''}`,
    );
  }
}

/** Of the first level, as a kernel reads it. */
function summarizeChannels({ descriptor, data }: HostImage): ChannelSummary[] {
  const { elementSize, channels } = formatInfo(descriptor.format);
  const base = data.subarray(0, levelLayout(descriptor).sizeBytes);
  const totals = channels.map(({ component }) => ({ component, min: Infinity, max: -Infinity, sum: 0, count: 0 }));
  for (let at = 0; at < base.length; at += BLOCK_PIXELS * elementSize) {
    const block = base.subarray(at, at + BLOCK_PIXELS * elementSize);
    const values = new Float32Array(convertPixels(block, descriptor.format, { order: 'RGBA', type: 'FLOAT' }).buffer);
    for (const total of totals) {
      for (let i = total.component; i < values.length; i += 4) {
        const value = values[i];
        if (!Number.isFinite(value)) continue;
        if (value < total.min) total.min = value;
        if (value > total.max) total.max = value;
        total.sum += value;
        total.count++;
      }
    }
  }
  return totals.map(({ component, min, max, sum, count }) => ({
    channel: 'RGBA'[component],
    min,
    max,
    mean: sum / count,
    notFinite: base.length / elementSize - count,
  }));
}

async function describeMachine(json = false): Promise<void> {
  const { describeDevice, listDevices } = await import('../../devices');
  const devices = await listDevices();
  if (json) return printJson({ devices });
  for (const device of devices) print(`--device ${device.flag}\n  ${describeDevice(device)}`);
  print(
    `--device auto takes ${devices.some(({ backend, type }) => backend === 'webgpu' && type === 'gpu') ? 'webgpu' : 'cpu'}`,
  );
}

async function describeOneDevice(spec: string, json = false): Promise<void> {
  const { describeDevice, openDevice } = await import('../../devices');
  const context = await openDevice(spec);
  const { device, limits } = context;
  const formats = context.supportedFormats();
  await context.dispose();
  if (json) return printJson({ device, limits, formats: formats.map(formatName) });
  print(`${describeDevice(device)}\nOpenCL ${device.version}: ${device.extensions.join(' ')}\n\nLimits:`);
  for (const [name, value] of Object.entries(limits)) print(`  ${name}: ${value}`);
  print('\n2D image formats:');
  for (const order of new Set(formats.map((format) => format.order))) {
    print(
      `  ${order}: ${formats
        .filter((format) => format.order === order)
        .map(({ type }) => type)
        .join(' ')}`,
    );
  }
}
