/** Declares a WGSL array for each root: bindings, work-group memory, private arrays and constant tables. */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { LoweredKernel } from '../../ir/kernel';
import type { DataRoot, FixedRoot, Root, Value } from '../../ir/nodes';
import { numeric } from '../../ir/types';
import { alignUp, MEMORY_RECORD } from '../../launch-block';
import { range } from '../lanes';
import type { ModuleScope } from '../module-scope';
import { refusal } from '../refusal';
import type { BufferLayout, WgslOptions, WgslShader } from '../shader';
import { hasLiteral, literal, typeName } from '../text/literals';
import { changesMemory, chooseElement, type Element, type RootAccess, strideOf } from './elements';
import type { LaunchUniform } from './launch-uniform';
import { type ArrayShape, WordArray } from './word-array';

type AllocationRoot = Root & { kind: 'allocation' };

/** A driver may copy a constant array for each invocation that indexes it, so a larger table goes in a buffer. */
const MAX_INLINE_TABLE_BYTES = 256;
const MAX_UNIFORM_BYTES = 65536;
/** Tint's limit, for an array outside storage and work-group memory. */
const MAX_PRIVATE_ELEMENTS = 65535;

export class RootArrays {
  readonly arrays = new Map<Root, WordArray>();
  /** The statement that declares each private root, for the function that uses it. */
  readonly privates = new Map<Root, string>();
  readonly localOverrides: WgslShader['localOverrides'][number][] = [];
  workgroupBytes = 0;

  constructor(
    private readonly kernel: LoweredKernel,
    private readonly options: WgslOptions,
    private readonly scope: ModuleScope,
    private readonly launch: LaunchUniform,
    private readonly accesses: ReadonlyMap<Root, readonly RootAccess[]>,
  ) {
    const roots = [...accesses.keys()];
    const allocations = roots.filter((root) => root.kind === 'allocation');
    allocations.sort((a, b) => a.parameters[0] - b.parameters[0]);
    for (const root of allocations) {
      if (this.arrays.has(root)) continue;
      const set = options.sharedBindings?.find((each) => each.includes(root.allocation));
      this.bindAllocations(
        set ? allocations.filter((each) => set.includes(each.allocation)) : [root],
        set !== undefined,
      );
    }
    const pooled: DataRoot[] = [];
    for (const root of roots) {
      if (root.kind === 'printf') this.bindPrintf(root);
      else if (root.kind === 'local') this.declareLocal(root);
      else if (root.kind === 'private') this.declarePrivate(root);
      else if (root.kind === 'data' && root.data.length <= MAX_INLINE_TABLE_BYTES) this.declareTable(root);
      else if (root.kind === 'data') pooled.push(root);
    }
    if (pooled.length > 0) this.bindTables(pooled);
  }

  private accessesOf(roots: readonly Root[]): RootAccess[] {
    return roots.flatMap((root) => this.accesses.get(root) ?? []);
  }

  private elementFor(...roots: Root[]): Element {
    return chooseElement(this.accessesOf(roots), !this.kernel.variant.disabled?.includes('typed-buffers'));
  }

  private define(root: Root, shape: ArrayShape): void {
    this.arrays.set(root, new WordArray(shape, this.scope.namer));
  }

  private bindAllocations(roots: readonly AllocationRoot[], shared: boolean): void {
    const element = this.elementFor(...roots);
    const stride = strideOf(element);
    const written = roots.filter((root) => this.accessesOf([root]).some(changesMemory));
    const writable = written.length > 0;
    const resource = {
      kind: 'buffer',
      layout: { buffer: { type: writable ? 'storage' : 'read-only-storage' } },
      allocations: roots.map((root) => root.allocation),
      written: written.map((root) => root.allocation),
      parameters: roots.flatMap((root) => root.parameters),
      elementBytes: stride,
    } as const;
    const hint = roots.length > 1 ? 'buffers' : roots[0].name;
    const split = this.options.splitAllocations?.find(({ allocation }) => allocation === roots[0].allocation);
    const names = split
      ? range(split.pieces).map((piece) => this.scope.bind(hint, arrayType(element), { ...resource, piece }))
      : [this.scope.bind(hint, arrayType(element), resource)];

    for (const root of roots) {
      const record = this.kernel.layout.offsets[root.parameters[0]];
      const confine = (b: Builder, index: Value): Value => {
        const last = b.op('div', b.op('sub', this.launch.word(b, record + MEMORY_RECORD.size), 1), stride);
        return b.op(
          'add',
          b.op('div', this.launch.word(b, record + MEMORY_RECORD.base), stride),
          b.op('min', index, last),
        );
      };
      this.define(root, { names, element, writable, pieceBytes: split?.pieceBytes, ...(shared && { confine }) });
    }
  }

  private bindPrintf(root: Root): void {
    const element = { type: numeric('u32'), atomic: true };
    const name = this.scope.bind('printed', arrayType(element), {
      kind: 'printf',
      layout: { buffer: { type: 'storage' } },
    });
    this.define(root, { names: [name], element, writable: true });
  }

  private declareLocal(root: FixedRoot): void {
    const { namer, declarations } = this.scope;
    const element = this.elementFor(root);
    const stride = strideOf(element);
    const name = namer.name(root.name);
    const shape = { names: [name], element, writable: true, checked: true };
    if (root.bytes === 0 && root.parameter !== undefined) {
      const bytes = namer.name(`${root.name}_bytes`);
      this.localOverrides.push({ parameter: root.parameter, name: bytes });
      declarations.push(`override ${bytes}: u32;`);
      declarations.push(`var<workgroup> ${name}: ${arrayType(element, `(${bytes} + ${stride - 1}) / ${stride}`)};`);
      this.define(root, shape);
      return;
    }
    const length = lengthFor(root.bytes, element);
    this.workgroupBytes += alignUp(length * stride, 16);
    declarations.push(`var<workgroup> ${name}: ${arrayType(element, length)};`);
    this.define(root, { ...shape, length });
  }

  private declarePrivate(root: FixedRoot): void {
    const element = this.elementFor(root);
    const length = lengthFor(root.bytes, element);
    if (length > MAX_PRIVATE_ELEMENTS) {
      const problem = `has ${root.bytes} bytes in private variable '${root.name}', and WebGPU allows ${MAX_PRIVATE_ELEMENTS * strideOf(element)}`;
      throw refusal(this.kernel.reflection, 'limit-exceeded', problem, 'keep it in a global buffer');
    }
    const name = this.scope.namer.name(root.name);
    this.privates.set(root, `var ${name}: ${arrayType(element, length)}`);
    this.define(root, { names: [name], element, writable: true, checked: true, length });
  }

  private declareTable(root: DataRoot): void {
    const chosen = this.elementFor(root);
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
    const name = this.scope.namer.name(root.name);
    this.scope.declarations.push(`const ${name} = ${arrayType(element, length)}(${items.join(', ')});`);
    this.define(root, { names: [name], element, writable: false, checked: true, length });
  }

  private bindTables(roots: readonly DataRoot[]): void {
    const words = wordsOf(roots);
    const taken = this.scope.bindings.filter(({ kind }) => kind === 'buffer' || kind === 'printf').length;
    const uniform = taken >= (this.options.maxStorageBuffersPerShaderStage ?? 8);
    if (uniform && words.byteLength > MAX_UNIFORM_BYTES) {
      const problem = `has ${words.byteLength} bytes of constant data, and with ${taken} buffers there is room for ${MAX_UNIFORM_BYTES}`;
      throw refusal(this.kernel.reflection, 'limit-exceeded', problem, 'pass the largest table as a buffer');
    }
    const element = uniform ? { type: numeric('u32', 4), atomic: false } : this.elementFor(...roots);
    const layout: BufferLayout = { buffer: { type: uniform ? 'uniform' : 'read-only-storage' } };
    const type = arrayType(element, uniform ? words.length / 4 : undefined);
    const hint = roots.length === 1 ? roots[0].name : 'tables';
    const names = [this.scope.bind(hint, type, { kind: 'constants', layout, words: [...words] })];
    let next = 0;
    for (const root of roots) {
      const base = next / strideOf(element);
      const last = lengthFor(root.data.length, element) - 1;
      const confine = (b: Builder, index: Value): Value => b.op('add', b.op('min', index, last), base);
      this.define(root, { names, element, writable: false, checked: uniform, ...(roots.length > 1 && { confine }) });
      next += paddedBytes(root);
    }
  }
}

function arrayType({ type, atomic }: Element, length?: number | string): string {
  return `array<${atomic ? `atomic<${typeName(type)}>` : typeName(type)}${length === undefined ? '' : `, ${length}`}>`;
}

const lengthFor = (bytes: number, element: Element): number => Math.max(1, Math.ceil(bytes / strideOf(element)));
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
