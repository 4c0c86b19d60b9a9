/** FFmpeg has no fallback, but can exit with 0 and no frames after a failed build. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from './client';
import { type Driver, type Ended, runOn } from './drivers';

const OWN_KERNELS = `
kernel void swirl(write_only image2d_t dst, uint index, read_only image2d_t src) {
  const sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, at, 1 - read_imagef(src, sampler, at + (int2)(at.y / 8 + index, 0)));
}
kernel void rings(write_only image2d_t dst, uint index) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, at, 0.5f + 0.4f * sin(length(convert_float2(at)) / 7 + index));
}`;

const source = (format: string, pattern = 'testsrc2'): string => `${pattern}=s=256x256:d=0.2,format=${format},hwupload`;
const download = (format: string): string => `hwdownload,format=${format}`;
const simple = (filter: string, format = 'yuv420p'): string => `${source(format)},${filter},${download(format)}`;
const twoInputs = (filter: string): string =>
  `${source('yuv420p')}[a];${source('yuv420p', 'smptebars')}[b];[a][b]${filter},${download('yuv420p')}`;
const map = (expression: string): string => `color=s=256x256:d=0.2,format=gray16,geq=${expression},hwupload`;

/** `deshake` compares neighbouring pixels, so in a flat pattern a fused multiply and add changes the features that it finds. */
const SHAKY =
  "color=gray:s=75x75:d=0.2,noise=alls=100,scale=300:300,crop=256:256:'20+8*sin(2*n)':'20+8*cos(3*n)',format=yuv420p,hwupload";
const AS_HDR = 'format=p010,setparams=color_primaries=bt2020:color_trc=smpte2084:colorspace=bt2020nc,hwupload';
const TONEMAP = 'tonemap_opencl=tonemap=hable:t=bt709:m=bt709:p=bt709:format=nv12';
const SHARPEN = '0 -1 0 -1 5 -1 0 -1 0';
const CONVOLUTION = `convolution_opencl=${SHARPEN}:${SHARPEN}:${SHARPEN}:${SHARPEN}`;

/** A graph for each `*_opencl` filter of FFmpeg 5.1. */
const GRAPHS: Readonly<Record<string, string>> = {
  avgblur: simple('avgblur_opencl=3'),
  boxblur: simple('boxblur_opencl=4:2'),
  colorkey: simple('colorkey_opencl=red:0.3:0.2', 'rgba'),
  convolution: simple(CONVOLUTION),
  deshake: `${SHAKY},deshake_opencl,${download('yuv420p')}`,
  dilation: simple('dilation_opencl'),
  erosion: simple('erosion_opencl'),
  nlmeans: simple('nlmeans_opencl=s=8:p=5:r=7'),
  overlay: twoInputs('overlay_opencl=64:32'),
  pad: simple('pad_opencl=320:288:32:16:blue'),
  prewitt: simple('prewitt_opencl'),
  program: simple('program_opencl=own.cl:swirl'),
  remap: `${source('yuv444p')}[a];${map("'255-X'")}[x];${map("'mod(Y+X,256)'")}[y];[a][x][y]remap_opencl=near,${download('yuv444p')}`,
  roberts: simple('roberts_opencl'),
  sobel: simple('sobel_opencl'),
  tonemap: `testsrc2=s=256x256:d=0.2,${AS_HDR},${TONEMAP},${download('nv12')}`,
  transpose: simple('transpose_opencl=clock'),
  unsharp: simple('unsharp_opencl=7:7:1.5'),
  xfade: twoInputs('xfade_opencl=duration=0.2:offset=0'),
  openclsrc: `openclsrc=own.cl:rings:s=256x256:format=yuv420p,${download('yuv420p')},trim=end_frame=5`,
};

export const ffmpeg: Client = {
  name: 'ffmpeg',
  run(driver, folder, only) {
    writeFileSync(join(folder, 'own.cl'), OWN_KERNELS);
    return (only.length > 0 ? only : Object.keys(GRAPHS)).map((name) => {
      const { stderr, values } = runGraph(driver, folder, GRAPHS[name]);
      return { name, values, log: stderr };
    });
  },
};

/** The chain that the benchmark times. `nlmeans` takes no format that `tonemap` gives, so frames go back to the host between. */
export function filterChain(frames: number): string {
  const toSdr = `testsrc2=s=1920x1080,trim=end_frame=${frames},${AS_HDR},${TONEMAP},${download('nv12')}`;
  return `${toSdr},format=yuv420p,hwupload,nlmeans_opencl=s=4,unsharp_opencl,${CONVOLUTION},${download('yuv420p')}`;
}

export function runGraph(driver: Driver, folder: string, graph: string): Ended & { values: Uint8Array } {
  const device = ['-init_hw_device', 'opencl=cl:0.0', '-filter_hw_device', 'cl'];
  // `tonemap` reads a buffer that it never writes. With this, glibc gives a native driver zeros too.
  const zeroing = { ...driver, environment: { ...driver.environment, MALLOC_PERTURB_: '255' } };
  const ended = runOn(zeroing, folder, [
    'ffmpeg',
    '-v',
    'error',
    '-y',
    ...device,
    '-filter_complex',
    graph,
    '-f',
    'rawvideo',
    'out.raw',
  ]);
  return { ...ended, values: readFileSync(join(folder, 'out.raw')) };
}
