/** Shows an image of any format on a canvas without reading it back. */
import { alignUp } from '@texelcl/compiler/internal';
import { type Channel, type FormatInfo, formatInfo } from '@texelcl/formats';
import type { Gpu } from '../memory/gpu';
import type { GpuImage } from '../memory/image';
import { chunks, inBuffer, ROW_ALIGNMENT, stridesAt } from '../memory/surface';

/** With `bytes`, a pixel's four bytes become the canvas's as they are. */
type Mode = 'colors' | 'bytes';

const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' } as const;
const BAND_BYTES = 1 << 25;
const PARAMETER_BYTES = 16;

export class CanvasPainter {
  private readonly pipelines = new Map<string, GPURenderPipeline>();
  private readonly configured = new WeakSet<GPUCanvasContext>();

  constructor(private readonly gpu: Gpu) {}

  /** Returns false for a canvas that has a context of another kind or is too large for WebGPU, and for RAW pixels. */
  paint(image: GpuImage, canvas: HTMLCanvasElement | OffscreenCanvas, mode: Mode): boolean {
    const { device, recorder, capabilities, staging, transfers } = this.gpu;
    const { width, height, format } = image.descriptor;
    if (mode === 'colors' && formatInfo(format).pixelsPerGroup > 1) return false;
    const context =
      Math.max(width, height) <= capabilities.texture2d && (canvas as OffscreenCanvas).getContext('webgpu');
    if (!context) return false;
    if (!this.configured.has(context) || context.getConfiguration()?.device !== device) {
      context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat(), alphaMode: 'premultiplied' });
      this.configured.add(context);
    }
    const pipeline = this.pipelineFor(formatInfo(mode === 'bytes' ? RGBA8 : format), mode);
    const view = context.getCurrentTexture().createView();
    const rowBytes = width * image.pixelBytes;
    const rowPitch = alignUp(rowBytes, ROW_ALIGNMENT);
    for (const band of chunks({ rowBytes, rows: height, slices: 1 }, rowPitch, BAND_BYTES)) {
      const from = image.surface({ x: 0, y: band.y, z: 0, level: 0 }, 'read');
      const pixels = staging.scratch('canvas', rowPitch * band.rows);
      transfers.copy(from, inBuffer(pixels, stridesAt(0, rowPitch, band.rows)), band);
      const offset = recorder.reserve(PARAMETER_BYTES);
      new Uint32Array(recorder.ringBytes.buffer, offset).set([rowPitch, band.y]);
      const resources = [{ buffer: recorder.ring, offset, size: PARAMETER_BYTES }, { buffer: pixels }];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      const pass = recorder
        .encoder()
        .beginRenderPass({ colorAttachments: [{ view, loadOp: 'load', storeOp: 'store' }] });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.setScissorRect(0, band.y, width, band.rows);
      pass.draw(3);
      pass.end();
    }
    return true;
  }

  private pipelineFor(info: FormatInfo, mode: Mode): GPURenderPipeline {
    const { device } = this.gpu;
    const label = `draw ${info.name} ${mode}`;
    let pipeline = this.pipelines.get(label);
    if (!pipeline) {
      const module = device.createShaderModule({ code: painterSource(info, mode) });
      const targets = [{ format: navigator.gpu.getPreferredCanvasFormat() }];
      pipeline = device.createRenderPipeline({
        label,
        layout: 'auto',
        vertex: { module },
        fragment: { module, targets },
      });
      this.pipelines.set(label, pipeline);
    }
    return pipeline;
  }
}

function painterSource(info: FormatInfo, mode: Mode): string {
  const lanes = info.swizzle.map((source) => {
    if (typeof source === 'number') return channelValue(info, info.channels[source]);
    return source === 'one' ? '1.0' : '0.0';
  });
  return `
    @group(0) @binding(0) var<uniform> band: vec2u;
    @group(0) @binding(1) var<storage> words: array<u32>;
    fn field(pixel: u32, offset: u32, bits: u32) -> u32 {
      let byte = pixel + offset / 32 * 4;
      let bit = byte % 4 * 8 + offset % 32;
      return extractBits(words[byte / 4 + bit / 32], bit % 32, bits);
    }
    fn number(value: u32) -> f32 { return select(bitcast<f32>(value), 0.0, (value & 0x7fffffff) > 0x7f800000); }
    @vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
      return vec4f(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 0, 1);
    }
    @fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let pixel = (u32(at.y) - band.y) * band.x + u32(at.x) * ${info.elementSize};
      let color = saturate(vec4f(${lanes.join(', ')}));
      return ${mode === 'bytes' ? 'color' : 'vec4f(color.rgb * color.a, color.a)'};
    }`;
}

/** The channel as a canvas shows it: sRGB keeps its codes, and integers count 255 as 1. */
function channelValue({ encoding }: FormatInfo, { offsetBits, bits, maxCode }: Channel): string {
  const code = `field(pixel, ${offsetBits}, ${bits})`;
  const signed = `f32(extractBits(i32(${code}), 0, ${bits}))`;
  switch (encoding) {
    case 'unorm':
      return `f32(${code}) / ${maxCode}`;
    case 'snorm':
      return `${signed} / ${maxCode}`;
    case 'uint':
      return `f32(${code}) / 255`;
    case 'sint':
      return `${signed} / 255`;
    case 'sfixed14':
      return `f32(${code}) / 16384 - 1`;
    case 'float':
      return bits === 32 ? `number(${code})` : `number(bitcast<u32>(unpack2x16float(${code}).x))`;
  }
}
