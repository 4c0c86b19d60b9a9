/** Node's own modules, reached in a way that a bundler for the browser leaves alone. */

/** Undefined in a browser. */
export function nodeProcess(): NodeJS.Process | undefined {
  return typeof globalThis.process?.getBuiltinModule === 'function' ? globalThis.process : undefined;
}

export function environmentVariable(name: string): string | undefined {
  try {
    return nodeProcess()?.env[name] || undefined;
  } catch {
    // Deno throws where it was not given the permission.
    return undefined;
  }
}

/** Writes a line to standard error if `TEXELCL_DEBUG` is set. */
export function debug(message: string): void {
  if (environmentVariable('TEXELCL_DEBUG')) console.error(`texelcl: ${message}`);
}

/**
 * Node 20 has WebAssembly's relaxed SIMD behind a flag, which later versions do not know. The flag holds for the whole
 * process, so this is only for a process of our own.
 */
export function allowRelaxedSimd(): void {
  const node = nodeProcess();
  if (node?.versions.v8.startsWith('11.3.'))
    node.getBuiltinModule('node:v8').setFlagsFromString('--experimental-wasm-relaxed-simd');
}
