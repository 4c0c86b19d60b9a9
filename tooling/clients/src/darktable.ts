/** darktable 4.2 develops a raw picture with many heavy modules. It falls back in silence, so its log is read. */
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client, Output } from './client';
import { syntheticDng } from './dng';
import { type Driver, type Ended, runOn } from './drivers';

/** Each module's settings: one of darktable's own presets, or the version and the floats of its parameters. */
const MODULES: Readonly<Record<string, string | readonly [version: number, ...parameters: number[]]>> = {
  exposure: 'scene-referred default',
  denoiseprofile: 'wavelets: chroma only',
  diffuse: 'sharpen demosaicing (AA filter)',
  atrous: 'clarity',
  bilat: 'clarity',
  sharpen: 'sharpen',
  colorbalancergb: 'basic colorfulness: standard',
  channelmixer: 'color contrast boost',
  tonecurve: 'contrast - med (linear)',
  colorzones: 'natural skin tones',
  colorchecker: 'Fuji Provia emulation',
  graduatednd: 'neutral gray ND2 (soft)',
  basecurve: 'neutral',
  flip: 'rotate by -90 degrees',
  splittoning: 'authentic sepia',
  nlmeans: [2, 2, 50, 0.5, 1],
  bloom: [1, 20, 90, 25],
  soften: [1, 50, 100, 0.33, 20],
};

const FALLBACK =
  /.*(falling back|late opencl error|could not create kernel|couldn.t enqueue|frequent opencl errors|\[export\] processed .* on CPU).*/;

export const darktable: Client = {
  name: 'darktable',
  run(driver, folder, only) {
    const { values, modules, stderr } = prepareExport(driver, folder, [256, 256], only)();
    return [{ name: `an export with ${modules} modules`, values, log: stderr }];
  },
};

export interface Export extends Ended {
  readonly values: Float32Array;
  /** How many ran on the device, those that every raw picture goes through included. */
  readonly modules: number;
}

/** Writes the picture and its history, and gives the function that develops it. */
export function prepareExport(
  driver: Driver,
  folder: string,
  [width, height]: readonly number[],
  only: readonly string[] = [],
): () => Export {
  // A first run fills the table of presets.
  writeFileSync(join(folder, 'small.dng'), syntheticDng(64, 64));
  develop(driver, folder, ['small.dng'], ['--disable-opencl']);
  writeFileSync(join(folder, 'in.dng'), syntheticDng(width, height));
  writeFileSync(join(folder, 'history.xmp'), history(folder, only.length > 0 ? only : Object.keys(MODULES)));

  // Without settings under the device's name, darktable discards a CPU, and switches off a GPU that it finds slow.
  const name = /Device #0: (.*)/.exec(runOn(driver, folder, ['clinfo', '--list']).stdout)?.[1] ?? '';
  const device = `cldevice_v4_${name.toLowerCase().replace(/[^a-z0-9]/g, '')}=0 0 0 16 16 128 0 0 0.001 0`;
  return () => {
    const ended = develop(
      driver,
      folder,
      ['in.dng', 'history.xmp'],
      settings('opencl=true', device, 'opencl_device_priority=+0/+0/+0/+0/+0'),
    );
    const fallback = FALLBACK.exec(ended.stdout)?.[0];
    if (fallback) throw new Error(`darktable fell back from ${driver.name}: ${fallback}`);
    const modules = ended.stdout.match(/\[export\] processed .* on GPU/g)?.length ?? 0;
    return { ...ended, values: readResult(folder), modules };
  };
}

/** The picture that was last prepared in the folder, by darktable's own code for the CPU. */
export function developWithoutOpenCl(driver: Driver, folder: string): Output[] {
  develop(driver, folder, ['in.dng', 'history.xmp'], ['--disable-opencl']);
  return [{ name: 'an export without OpenCL', values: readResult(folder), log: '' }];
}

function develop(driver: Driver, folder: string, files: readonly string[], flags: readonly string[]): Ended {
  rmSync(join(folder, 'out.pfm'), { force: true });
  const core = [
    '--core',
    '--configdir',
    'conf',
    '--cachedir',
    'cache',
    '--library',
    ':memory:',
    '-d',
    'opencl',
    '-d',
    'perf',
  ];
  const always = settings('write_sidecar_files=never', 'dt_cpubenchmark=1');
  return runOn(driver, folder, ['darktable-cli', ...files, 'out.pfm', ...core, ...always, ...flags]);
}

/** The header of a PFM file is three lines, of which the second is the size. */
function readResult(folder: string): Float32Array {
  const file = readFileSync(join(folder, 'out.pfm'));
  const [width, height] = file.toString('latin1', 0, 32).split('\n')[1].split(' ').map(Number);
  return new Float32Array(new Uint8Array(file.subarray(-12 * width * height)).buffer);
}

function settings(...assignments: string[]): string[] {
  return assignments.flatMap((assignment) => ['--conf', assignment]);
}

function history(folder: string, modules: readonly string[]): string {
  const entries = modules.map((module, index) => {
    const [version, parameters] = parametersOf(folder, module);
    return `<rdf:li darktable:num="${index}" darktable:operation="${module}" darktable:enabled="1" darktable:modversion="${version}"
      darktable:params="${parameters}" darktable:multi_name="" darktable:multi_priority="0"/>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
    <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/" darktable:xmp_version="5"
      darktable:auto_presets_applied="1" darktable:history_end="${modules.length}" darktable:iop_order_version="2">
    <darktable:history><rdf:Seq>${entries.join('\n')}</rdf:Seq></darktable:history></rdf:Description></rdf:RDF></x:xmpmeta>`;
}

/** The version, and the parameters in hexadecimal. */
function parametersOf(folder: string, module: string): string[] {
  const given = MODULES[module];
  if (typeof given !== 'string')
    return [String(given[0]), Buffer.from(Float32Array.from(given.slice(1)).buffer).toString('hex')];
  const query = `select op_version, lower(hex(op_params)) from presets where operation = '${module}' and name = '${given}'`;
  return execFileSync('sqlite3', [join(folder, 'conf/data.db'), query], { encoding: 'utf8' })
    .trim()
    .split('|');
}
