/** Small kernels and pictures whose results can be worked out by hand. */
import { imageDescriptor, parseFormat } from '@texelcl/formats';
import { encodeImage } from '@texelcl/image-io';

export const AT = '(int2)(get_global_id(0), get_global_id(1))';

/** One line: a kernel that writes `result`, an expression in the pixel `c` that it read. */
export function filter(name: string, result: string, parameters = ''): string {
  const body = `float4 c = read_imagef(src, ${AT}); write_imagef(dst, ${AT}, ${result});`;
  return `kernel void ${name}(read_only image2d_t src, write_only image2d_t dst${parameters}) { ${body} }\n`;
}

export const COPY = filter('copy', 'c');

/** Two kernels, each with a number. */
export const SCALE_AND_LIFT = filter('scale', 'c * gain', ', float gain') + filter('lift', 'c + bias', ', float bias');

/** Each sets one channel, and keeps the others. */
export const PRIMARIES = [
  filter('red', '(float4)(1.0f, c.yzw)'),
  filter('green', '(float4)(c.x, 1.0f, c.zw)'),
  filter('blue', '(float4)(c.xy, 1.0f, c.w)'),
].join('');

export const ADD_ONE = `kernel void add_one(global const int *from, global int *to) {
  to[get_global_id(0)] = from[get_global_id(0)] + 1;
}`;

export const INVERT_BYTES = `kernel void invert(global const uchar4 *in, global uchar4 *out, int width) {
  const int i = get_global_id(1) * width + get_global_id(0);
  out[i] = (uchar4)((uchar3)255 - in[i].xyz, 255);
}`;

/** Not in the style of the others, as a kernel that is pasted from elsewhere would not be. */
export const FOREIGN = `__constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
__kernel void amplify(__read_only image2d_t input, __write_only image2d_t output, const float gain) {
  int x = get_global_id(0), y = get_global_id(1);
  write_imagef(output, (int2)(x, y), gain * read_imagef(input, nearest, (int2)(x, y)));
}`;

/** An opaque picture of one colour, 4 x 2, as a file. */
export function solid([red, green, blue]: readonly number[], name = 'solid.png'): Promise<Uint8Array> {
  const descriptor = imageDescriptor({ format: parseFormat('RGBA/UNORM_INT8'), width: 4, height: 2 });
  const data = Uint8Array.from({ length: 32 }, (_, at) => [red, green, blue, 255][at % 4]);
  return encodeImage({ descriptor, data }, name);
}
