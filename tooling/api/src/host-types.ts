/**
 * Published types must check in a project for Node, which has no DOM, and in one for a page, which may lack WebGPU's
 * types. So a file that names one of the host's classes declares that name for itself:
 *
 *     type OffscreenCanvas = typeof globalThis extends { OffscreenCanvas: { prototype: infer T } } ? T : never;
 */

/** What stands for a class where the host's types lack it. A WebGPU object can exist without its types; a canvas cannot. */
const HOST_CLASSES: readonly (readonly [names: RegExp, absent: string])[] = [
  [/\b(HTML\w+Element|OffscreenCanvas|ImageBitmap|ImageData|VideoFrame|WebGL2?[A-Z]\w+)\b/g, 'never'],
  [/\bGPU(Adapter|Buffer|Device|Texture)?\b/g, 'object'],
];

/** The host's types that are no classes. */
const HOST_ALIASES = {
  GLenum: 'number',
  GPUPowerPreference: "'low-power' | 'high-performance'",
  VideoPixelFormat:
    'typeof globalThis extends { VideoFrame: { prototype: { format: infer T } } } ? NonNullable<T> : never',
  VideoFrameBufferInit:
    'typeof globalThis extends { VideoFrame: new (data: never, init: infer T) => unknown } ? T : never',
};

export function withHostTypes(declarations: string): string {
  const code = declarations.replace(/\/\*[\s\S]*?\*\/|'[^'\n]*'|"[^"\n]*"/g, '');
  const aliases = HOST_CLASSES.flatMap(([names, absent]) =>
    [...new Set(code.match(names))].map(
      (name) => `type ${name} = typeof globalThis extends { ${name}: { prototype: infer T } } ? T : ${absent};\n`,
    ),
  );
  for (const [name, type] of Object.entries(HOST_ALIASES))
    if (new RegExp(`\\b${name}\\b`).test(code)) aliases.push(`type ${name} = ${type};\n`);
  const library = /Disposable|Symbol\.(asyncD|d)ispose/.test(code) ? '/// <reference lib="esnext.disposable" />\n' : '';
  return library + declarations + aliases.join('');
}
