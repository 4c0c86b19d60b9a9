/** Declares constant data: a small table as a `const` array, and the larger ones together in one buffer. */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { DataRoot, Value } from '../../ir/nodes';
import { numeric } from '../../ir/types';
import { alignUp } from '../../launch-block';
import type { ShaderContext } from '../context';
import { range } from '../lanes';
import type { ModuleScope } from '../module-scope';
import { refusal } from '../refusal';
import type { BufferLayout } from '../shader';
import { hasLiteral, literal } from '../text/literals';
import { arrayType, type Element, lengthFor, strideOf } from './elements';
import type { ArrayShape } from './word-array';

/** A driver may copy a constant array for each invocation that indexes it, so a larger table goes in a buffer. */
export const MAX_INLINE_TABLE_BYTES = 256;
const MAX_UNIFORM_BYTES = 65536;

export function declareTable(root: DataRoot, chosen: Element, scope: ModuleScope): ArrayShape {
  const length = lengthFor(root.data.length, chosen);
  const stride = strideOf(chosen);
  const words = wordsOf([root]);
  const floats = new Float32Array(words.buffer);
  const exact = chosen.type.scalar !== 'f32' || floats.every(hasLiteral);
  const element = exact ? chosen : { ...chosen, type: numeric('u32', chosen.type.lanes) };
  const { type } = element;
  const source = type.scalar === 'f32' ? floats : words;
  const items = range(length).map((k) =>
    literal(constant(type, [...source.subarray((k * stride) / 4).slice(0, type.lanes)])),
  );
  const name = scope.namer.name(root.name);
  scope.declarations.push(`const ${name} = ${arrayType(element, length)}(${items.join(', ')});`);
  return { names: [name], element, writable: false, checked: true, length };
}

/** Gives one shape for each root. */
export function bindTables(roots: readonly DataRoot[], chosen: Element, context: ShaderContext): ArrayShape[] {
  const { kernel, options, scope } = context;
  const words = wordsOf(roots);
  const bound = scope.bindings.filter(({ layout }) => 'buffer' in layout && layout.buffer.type !== 'uniform').length;
  const taken = bound + (options.stopAfterTrips === undefined ? 0 : 1);
  const uniform = taken >= (options.maxStorageBuffersPerShaderStage ?? 8);
  if (uniform && words.byteLength > MAX_UNIFORM_BYTES) {
    const problem = `has ${words.byteLength} bytes of constant data, and with ${taken} buffers there is room for ${MAX_UNIFORM_BYTES}`;
    throw refusal(kernel.reflection, 'limit-exceeded', problem, 'pass the largest table as a buffer');
  }
  const element = uniform ? { type: numeric('u32', 4), atomic: false } : chosen;
  const layout: BufferLayout = { buffer: { type: uniform ? 'uniform' : 'read-only-storage' } };
  const type = arrayType(element, uniform ? words.length / 4 : undefined);
  const hint = roots.length === 1 ? roots[0].name : 'tables';
  const names = [scope.bind(hint, type, { kind: 'constants', layout, words: [...words] })];
  let next = 0;
  return roots.map((root) => {
    const base = next / strideOf(element);
    const last = lengthFor(root.data.length, element) - 1;
    const place = (b: Builder, index: Value): Value => b.op('add', b.op('min', index, last), base);
    next += paddedBytes(root);
    return { names, element, writable: false, checked: uniform, ...(roots.length > 1 && { place }) };
  });
}

const paddedBytes = (root: DataRoot): number => Math.max(16, alignUp(root.data.length, 16));

/** The tables one after another, each at a multiple of 16 bytes. */
function wordsOf(roots: readonly DataRoot[]): Uint32Array {
  const bytes = new Uint8Array(roots.reduce((sum, root) => sum + paddedBytes(root), 0));
  let next = 0;
  for (const root of roots) {
    bytes.set(root.data, next);
    next += paddedBytes(root);
  }
  return new Uint32Array(bytes.buffer);
}
