/** An ordinary WebGL2 renderer, which knows nothing of OpenCL: a sea of pillars, drawn into two textures. */

export const NEAR = 1;
export const FAR = 90;

const SIDE = 56;
/** Six faces of a hexagonal pillar and its top, as triangles. */
const VERTICES = 6 * 9;

const VERTEX_SHADER = `#version 300 es
uniform float time, aspect;
out vec3 shade;

vec2 corner(int k) { float a = 1.0471976 * (float(k) + 0.5); return vec2(cos(a), sin(a)); }

void main() {
  ivec2 cell = ivec2(gl_InstanceID % ${SIDE}, gl_InstanceID / ${SIDE});
  vec2 at = (vec2(cell) - ${SIDE / 2}.0 + vec2(0.5 * float(cell.y % 2), 0)) * vec2(1, 0.866);
  float jitter = fract(sin(dot(vec2(cell), vec2(12.99, 78.23))) * 437.585);
  float swell = 0.5 + 0.3 * sin(0.55 * length(at) - 1.1 * time) + 0.2 * sin(0.37 * at.x + 0.29 * at.y + 0.6 * time);
  float height = 2.6 * swell + 0.9 * jitter * jitter;

  int face = gl_VertexID / 9, vertex = gl_VertexID % 9;
  const ivec2 SIDES[9] = ivec2[9](ivec2(0, 0), ivec2(0, 1), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(1, 0),
                                  ivec2(0, 1), ivec2(0, 1), ivec2(1, 1));
  vec2 rim = vertex == 7 ? vec2(0) : 0.55 * corner(face + SIDES[vertex].x);
  vec3 world = vec3(at + rim, SIDES[vertex].y == 1 ? height : -2.0).xzy;
  vec3 normal = vertex >= 6 ? vec3(0, 1, 0) : vec3(normalize(corner(face) + corner(face + 1)), 0).xzy;

  vec3 paint = mix(mix(vec3(0.03, 0.32, 0.45), vec3(0.85, 0.80, 0.68), smoothstep(0.1, 0.55, swell)),
                   vec3(0.95, 0.27, 0.14), smoothstep(0.55, 0.9, swell));
  float sun = max(dot(normal, normalize(vec3(0.6, 0.8, 0.3))), 0.0);
  shade = sqrt(paint * (0.85 + 0.15 * jitter) * (vec3(0.42, 0.46, 0.58) + vec3(0.85, 0.74, 0.55) * sun));

  vec3 eye = vec3(13.0 * sin(0.08 * time), 10.0, 13.0 * cos(0.08 * time));
  vec3 back = normalize(eye - vec3(0, 1.5, 0)), right = normalize(cross(vec3(0, 1, 0), back));
  vec3 view = (world - eye) * mat3(right, cross(back, right), back);
  gl_Position = vec4(2.6 * view.x / aspect, 2.6 * view.y,
                     -(${FAR + NEAR}.0 * view.z + ${2 * FAR * NEAR}.0) / ${FAR - NEAR}.0, -view.z);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 shade;
out vec4 color;
void main() { color = vec4(shade, 1); }`;

export interface Scene {
  /** RGBA8 and DEPTH_COMPONENT24, which `draw` fills. */
  readonly color: WebGLTexture;
  readonly depth: WebGLTexture;
  /** RGBA8, which `present` shows on the canvas. */
  readonly result: WebGLTexture;
  draw(seconds: number): void;
  present(): void;
  dispose(): void;
}

/** The context must have been made with `antialias: false`, since `present` is a blit. */
export function createScene(gl: WebGL2RenderingContext, width: number, height: number): Scene {
  const [color, depth, result] = [gl.RGBA8, gl.DEPTH_COMPONENT24, gl.RGBA8].map((format) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    return texture;
  });
  const [drawn, shown] = [
    [color, depth],
    [result, null],
  ].map((textures) => {
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textures[0], 0);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, textures[1], 0);
    return framebuffer;
  });
  const program = link(gl);
  return {
    color,
    depth,
    result,
    draw(seconds) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, drawn);
      gl.viewport(0, 0, width, height);
      gl.clearColor(0.96, 0.86, 0.79, 1);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.enable(gl.DEPTH_TEST);
      gl.useProgram(program);
      gl.uniform1f(gl.getUniformLocation(program, 'time'), seconds);
      gl.uniform1f(gl.getUniformLocation(program, 'aspect'), width / height);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, VERTICES, SIDE * SIDE);
    },
    present() {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, shown);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      // Chromium clears a canvas lazily, and after a blit alone it would do so at the next frame's first read.
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.blitFramebuffer(
        0,
        0,
        width,
        height,
        0,
        0,
        gl.drawingBufferWidth,
        gl.drawingBufferHeight,
        gl.COLOR_BUFFER_BIT,
        gl.LINEAR,
      );
    },
    dispose() {
      for (const texture of [color, depth, result]) gl.deleteTexture(texture);
      for (const framebuffer of [drawn, shown]) gl.deleteFramebuffer(framebuffer);
      gl.deleteProgram(program);
    },
  };
}

function link(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return program;
}
