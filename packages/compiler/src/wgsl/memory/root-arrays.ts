/** Declares a WGSL array for each root: bindings, work-group memory, private arrays and constant tables. */

import type { Builder } from '../../ir/builder';
import type { DataRoot, FixedRoot, IrFunction, Root, Value, Variable } from '../../ir/nodes';
import { accessBytes, numeric, U32 } from '../../ir/types';
import { visit } from '../../ir/walk';
import { alignUp, MEMORY_RECORD } from '../../launch-block';
import { isEnabled } from '../../variant';
import type { ShaderContext } from '../context';
import { range } from '../lanes';
import { addOperation, addStatement } from '../operation';
import type { Program } from '../program';
import { refusal } from '../refusal';
import { bindTables, declareTable, MAX_INLINE_TABLE_BYTES } from './constant-tables';
import {
  arrayType,
  changesMemory,
  chooseElement,
  type Element,
  lengthFor,
  type RootAccess,
  strideOf,
} from './elements';
import type { LaunchUniform } from './launch-uniform';
import { rootsBeyond, SpillBuffer } from './spill';
import { varyingTables } from './varying-tables';
import { type ArrayShape, WordArray } from './word-array';

type AllocationRoot = Root & { kind: 'allocation' };

/** Tint's limit, for an array outside storage and work-group memory. */
const MAX_PRIVATE_ELEMENTS = 65535;
/** Left for the variables that later passes add to a function. */
const RESERVED_PRIVATE_BYTES = 512;
const LARGEST_SPARE_BYTES = 16;

export class RootArrays {
  readonly arrays = new Map<Root, WordArray>();
  /** The statement that declares each private root, for the function that uses it. */
  private readonly privates = new Map<Root, string>();
  private readonly spills: SpillBuffer[] = [];

  constructor(
    private readonly context: ShaderContext,
    private readonly launch: LaunchUniform,
    private readonly accesses: ReadonlyMap<Root, readonly RootAccess[]>,
    program: Program,
  ) {
    const roots = [...accesses.keys()];
    this.bindAllocations(roots.filter((root) => root.kind === 'allocation'));
    this.spill(this.localsWithoutRoom(roots.filter((root): root is FixedRoot => root.kind === 'local')));
    this.spill(program.flatMap((fn) => this.privatesWithoutRoom(fn)));
    const { variant } = context.kernel;
    // A GPU reads its constant memory at one place at a time, so 32 invocations may take 32 turns.
    const varying = variant.shape && isEnabled(variant, 'bind-tables') ? varyingTables(program) : new Set<Root>();
    const pooled: DataRoot[] = [];
    for (const root of roots.filter((each) => !this.arrays.has(each))) {
      if (root.kind === 'printf') this.bindPrintf(root);
      else if (root.kind === 'local') this.declareLocal(root);
      else if (root.kind === 'private') this.declarePrivate(root);
      else if (root.kind === 'data' && (root.data.length > MAX_INLINE_TABLE_BYTES || varying.has(root)))
        pooled.push(root);
      else if (root.kind === 'data') this.define(root, declareTable(root, this.elementFor(root), context.scope));
    }
    if (pooled.length === 0) return;
    const shapes = bindTables(pooled, this.elementFor(...pooled), context);
    for (const [index, root] of pooled.entries()) this.define(root, shapes[index]);
  }

  /** Adds what the entry point does first. */
  enterKernel(b: Builder): void {
    for (const spill of this.spills) spill.enterKernel(b);
  }

  /** Adds what a function that uses this root does first. */
  enterFunction(b: Builder, root: Root): void {
    if (root.kind !== 'private') return;
    const declaration = this.privates.get(root);
    if (declaration) addStatement(b, { name: `declare ${root.name}`, spell: () => declaration });
    else this.spills.find(({ roots }) => roots.includes(root))?.enterFunction(b, root);
  }

  private accessesOf(roots: readonly Root[]): RootAccess[] {
    return roots.flatMap((root) => this.accesses.get(root) ?? []);
  }

  private elementFor(...roots: Root[]): Element {
    return chooseElement(this.accessesOf(roots), isEnabled(this.context.kernel.variant, 'typed-buffers'));
  }

  private define(root: Root, shape: ArrayShape): void {
    this.arrays.set(root, new WordArray(shape, this.context.scope.namer));
  }

  /** As WebGPU counts a variable in work-group memory. */
  private readonly declaredBytes = (root: FixedRoot): number => alignUp(Math.max(1, root.bytes), 16);

  private localsWithoutRoom(locals: readonly FixedRoot[]): FixedRoot[] {
    const room = this.context.options.maxComputeWorkgroupStorageSize ?? Number.POSITIVE_INFINITY;
    return rootsBeyond(
      locals.filter((root) => !hasOpenSize(root)),
      this.declaredBytes,
      room,
    );
  }

  private privatesWithoutRoom({ body }: IrFunction): FixedRoot[] {
    const { maxPrivateBytes } = this.context.options;
    if (maxPrivateBytes === undefined) return [];
    const roots = new Set<FixedRoot>();
    const variables = new Set<Variable>();
    visit(body, (node) => {
      if (node.op === 'set') variables.add(node.variable);
      else if ('root' in node && node.root.kind === 'private') roots.add(node.root);
    });
    let room = maxPrivateBytes - RESERVED_PRIVATE_BYTES;
    for (const { type } of variables) room -= Math.max(4, accessBytes(type));
    return rootsBeyond([...roots], (root) => this.declaredBytes(root) + LARGEST_SPARE_BYTES, room);
  }

  private spill(roots: readonly FixedRoot[]): void {
    if (roots.length === 0) return;
    const buffer = new SpillBuffer(roots, this.elementFor(...roots), this.context.scope);
    this.spills.push(buffer);
    for (const root of roots) this.define(root, buffer.shapeOf(root));
  }

  private bindAllocations(allocations: readonly AllocationRoot[]): void {
    const ordered = allocations.toSorted((a, b) => a.parameters[0] - b.parameters[0]);
    for (const root of ordered) {
      if (this.arrays.has(root)) continue;
      const set = this.context.options.sharedBindings?.find((each) => each.includes(root.allocation));
      this.bindTogether(set ? ordered.filter((each) => set.includes(each.allocation)) : [root], set !== undefined);
    }
  }

  private bindTogether(roots: readonly AllocationRoot[], shared: boolean): void {
    const { kernel, options, scope } = this.context;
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
    const split = options.splitAllocations?.find(({ allocation }) => allocation === roots[0].allocation);
    const names = split
      ? range(split.pieces).map((piece) => scope.bind(hint, arrayType(element), { ...resource, piece }))
      : [scope.bind(hint, arrayType(element), resource)];

    for (const root of roots) {
      const field = (b: Builder, offset: number): Value =>
        this.launch.word(b, kernel.layout.offsets[root.parameters[0]] + offset);
      const last = (b: Builder): Value => b.op('div', b.op('sub', field(b, MEMORY_RECORD.size), 1), stride);
      const place = (b: Builder, index: Value): Value =>
        b.op('add', b.op('div', field(b, MEMORY_RECORD.base), stride), b.op('min', index, last(b)));
      const length = (b: Builder): Value => (shared ? b.op('add', last(b), 1) : boundLength(b, names));
      // The built-ins that address an image keep inside it by themselves.
      const isImage = root.parameters.every((index) => kernel.reflection.parameters[index].kind === 'image');
      const dropsStrayStores = options.dropsStrayStores && !shared && !split;
      const shape = { names, element, writable, pieceBytes: split?.pieceBytes, dropsStrayStores };
      this.define(root, { ...shape, ...(shared && { place }), ...(!isImage && { length }) });
    }
  }

  private bindPrintf(root: Root): void {
    const element = { type: numeric('u32'), atomic: true };
    const name = this.context.scope.bind('printed', arrayType(element), {
      kind: 'printf',
      layout: { buffer: { type: 'storage' } },
    });
    this.define(root, { names: [name], element, writable: true });
  }

  private declareLocal(root: FixedRoot): void {
    const { scope } = this.context;
    const element = this.elementFor(root);
    const stride = strideOf(element);
    const name = scope.namer.name(root.name);
    const shape = { names: [name], element, writable: true, checked: true };
    if (hasOpenSize(root)) {
      const bytes = scope.namer.name(`${root.name}_bytes`);
      const elements = `(${bytes} + ${stride - 1}) / ${stride}`;
      scope.localOverrides.push({ parameter: root.parameter, name: bytes });
      scope.declarations.push(`override ${bytes}: u32;`, `var<workgroup> ${name}: ${arrayType(element, elements)};`);
      this.define(root, { ...shape, length: (b) => lengthFrom(b, name, `(${elements})`) });
      return;
    }
    const length = lengthFor(root.bytes, element);
    scope.localBytes += this.declaredBytes(root);
    scope.declarations.push(`var<workgroup> ${name}: ${arrayType(element, length)};`);
    this.define(root, { ...shape, length });
  }

  private declarePrivate(root: FixedRoot): void {
    const element = this.elementFor(root);
    const length = lengthFor(root.bytes, element);
    if (length + 1 > MAX_PRIVATE_ELEMENTS) {
      const problem = `has ${root.bytes} bytes in private variable '${root.name}', and Dawn allows ${(MAX_PRIVATE_ELEMENTS - 1) * strideOf(element)}`;
      throw refusal(this.context.kernel.reflection, 'limit-exceeded', problem, 'keep it in a global buffer');
    }
    const name = this.context.scope.namer.name(root.name);
    this.privates.set(root, `var ${name}: ${arrayType(element, length + 1)}`);
    this.define(root, { names: [name], element, writable: true, checked: true, length, hasSpare: true });
  }
}

const hasOpenSize = (root: FixedRoot): root is FixedRoot & { parameter: number } =>
  root.bytes === 0 && root.parameter !== undefined;

/** The elements of a binding, or of all the pieces of one allocation. */
function boundLength(b: Builder, names: readonly string[]): Value {
  return names
    .map((name) => lengthFrom(b, name, `arrayLength(&${name})`))
    .reduce((sum, each) => b.op('add', sum, each));
}

function lengthFrom(b: Builder, array: string, text: string): Value {
  return addOperation(b, { name: `length ${array}`, result: U32, effect: 'none', spell: () => text });
}
