/** GL state that no application would leave by accident, and a way to see all of it. */

const TEXTURE_TARGETS = ['TEXTURE_2D', 'TEXTURE_3D', 'TEXTURE_2D_ARRAY', 'TEXTURE_CUBE_MAP'] as const;
const BUFFER_TARGETS = [
  'ARRAY_BUFFER',
  'ELEMENT_ARRAY_BUFFER',
  'COPY_READ_BUFFER',
  'COPY_WRITE_BUFFER',
  'PIXEL_PACK_BUFFER',
  'PIXEL_UNPACK_BUFFER',
] as const;
const CAPABILITIES = [
  'BLEND',
  'CULL_FACE',
  'DEPTH_TEST',
  'POLYGON_OFFSET_FILL',
  'RASTERIZER_DISCARD',
  'SAMPLE_ALPHA_TO_COVERAGE',
  'SAMPLE_COVERAGE',
  'SCISSOR_TEST',
  'STENCIL_TEST',
] as const;
const PIXEL_STORE = {
  PACK_ALIGNMENT: 8,
  PACK_ROW_LENGTH: 1000,
  PACK_SKIP_PIXELS: 3,
  PACK_SKIP_ROWS: 2,
  UNPACK_ALIGNMENT: 8,
  UNPACK_ROW_LENGTH: 1000,
  UNPACK_IMAGE_HEIGHT: 900,
  UNPACK_SKIP_PIXELS: 3,
  UNPACK_SKIP_ROWS: 2,
  UNPACK_SKIP_IMAGES: 1,
  UNPACK_FLIP_Y_WEBGL: 1,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL: 1,
} as const;

const WATCHED = [
  ...TEXTURE_TARGETS.map((target) => target.replace('TEXTURE', 'TEXTURE_BINDING')),
  ...BUFFER_TARGETS.map((target) => `${target}_BINDING`),
  ...CAPABILITIES,
  ...Object.keys(PIXEL_STORE),
  ...[
    'ACTIVE_TEXTURE',
    'SAMPLER_BINDING',
    'READ_FRAMEBUFFER_BINDING',
    'DRAW_FRAMEBUFFER_BINDING',
    'RENDERBUFFER_BINDING',
  ],
  ...['VERTEX_ARRAY_BINDING', 'CURRENT_PROGRAM', 'TRANSFORM_FEEDBACK_ACTIVE', 'TRANSFORM_FEEDBACK_PAUSED', 'DITHER'],
  ...[
    'VIEWPORT',
    'SCISSOR_BOX',
    'COLOR_WRITEMASK',
    'DEPTH_WRITEMASK',
    'DEPTH_FUNC',
    'DEPTH_RANGE',
    'UNPACK_COLORSPACE_CONVERSION_WEBGL',
  ],
];

export function snapshot(gl: WebGL2RenderingContext): Record<string, unknown> {
  const comparable = (value: unknown) => (Array.isArray(value) || ArrayBuffer.isView(value) ? String(value) : value);
  return Object.fromEntries(WATCHED.map((name) => [name, comparable(gl.getParameter(gl[name as 'VIEWPORT']))]));
}

const programs = new WeakMap<WebGL2RenderingContext, WebGLProgram>();

export function feedbackProgram(gl: WebGL2RenderingContext): WebGLProgram {
  const program = programs.get(gl) ?? gl.createProgram();
  if (programs.has(gl)) return program;
  for (const [type, body] of [
    [gl.VERTEX_SHADER, 'gl_Position = vec4(0);'],
    [gl.FRAGMENT_SHADER, ''],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, `#version 300 es\nvoid main() { ${body} }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, ['gl_Position'], gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  programs.set(gl, program);
  return program;
}

/** Sets the unusual state, and returns a function that makes the context usable again. */
export function upset(gl: WebGL2RenderingContext): () => void {
  const undo: (() => void)[] = [];
  const bind = <T>(object: T, apply: (object: T) => void, remove: (object: T) => void) => {
    apply(object);
    undo.push(() => remove(object));
  };
  bind(
    gl.createVertexArray(),
    (each) => gl.bindVertexArray(each),
    (each) => gl.deleteVertexArray(each),
  );
  gl.enableVertexAttribArray(0);
  for (const target of BUFFER_TARGETS) {
    const before = gl.getParameter(gl[`${target}_BINDING`]);
    undo.push(() => gl.bindBuffer(gl[target], before));
    bind(
      gl.createBuffer(),
      (each) => gl.bindBuffer(gl[target], each),
      (each) => gl.deleteBuffer(each),
    );
  }
  gl.activeTexture(gl.TEXTURE5);
  for (const target of TEXTURE_TARGETS)
    bind(
      gl.createTexture(),
      (each) => gl.bindTexture(gl[target], each),
      (each) => gl.deleteTexture(each),
    );
  const sampler = gl.createSampler();
  gl.samplerParameteri(sampler, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  bind(
    sampler,
    (each) => gl.bindSampler(5, each),
    (each) => gl.deleteSampler(each),
  );
  for (const target of [gl.READ_FRAMEBUFFER, gl.DRAW_FRAMEBUFFER]) {
    bind(
      gl.createFramebuffer(),
      (each) => gl.bindFramebuffer(target, each),
      (each) => gl.deleteFramebuffer(each),
    );
  }
  bind(
    gl.createRenderbuffer(),
    (each) => gl.bindRenderbuffer(gl.RENDERBUFFER, each),
    (each) => gl.deleteRenderbuffer(each),
  );
  bind(
    gl.createBuffer(),
    (each) => gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, each),
    (each) => gl.deleteBuffer(each),
  );
  gl.useProgram(feedbackProgram(gl));
  gl.beginTransformFeedback(gl.POINTS);
  for (const [name, value] of Object.entries(PIXEL_STORE)) {
    const before = gl.getParameter(gl[name as 'PACK_ALIGNMENT']);
    gl.pixelStorei(gl[name as 'PACK_ALIGNMENT'], value);
    undo.push(() => gl.pixelStorei(gl[name as 'PACK_ALIGNMENT'], before));
  }
  for (const name of CAPABILITIES) gl.enable(gl[name]);
  gl.blendFunc(gl.ZERO, gl.ONE);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.polygonOffset(100, 100);
  gl.sampleCoverage(0, false);
  gl.stencilFunc(gl.NEVER, 0, 0xff);
  gl.viewport(1, 2, 3, 4);
  gl.scissor(0, 0, 1, 1);
  gl.colorMask(false, true, false, false);
  gl.depthMask(false);
  gl.depthFunc(gl.NEVER);
  gl.depthRange(0.25, 0.5);
  return () => {
    gl.endTransformFeedback();
    for (const step of undo.reverse()) step();
    for (const name of CAPABILITIES) gl.disable(gl[name]);
    gl.activeTexture(gl.TEXTURE0);
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.depthFunc(gl.ALWAYS);
    gl.depthRange(0, 1);
  };
}
