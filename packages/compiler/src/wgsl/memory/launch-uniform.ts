/** The launch block as a uniform: a struct of the fields that the kernel reads, each loaded once at its start. */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { LoweredKernel } from '../../ir/kernel';
import type { MemoryNode, Value } from '../../ir/nodes';
import { F32, I32, type NumericType, numeric, U32 } from '../../ir/types';
import { IMAGE_RECORD, LAUNCH_HEADER, MEMORY_RECORD, SAMPLER_RECORD } from '../../launch-block';
import type { ParameterReflection, TypeLayout } from '../../reflection';
import { gather, range } from '../lanes';
import type { ModuleScope } from '../module-scope';
import { addOperation, addStatement } from '../operation';
import { typeName } from '../text/literals';
import { Namer } from '../text/namer';
import { WordArray } from './word-array';

interface Field {
  readonly offset: number;
  readonly name: string;
  readonly type: NumericType;
}

const STRUCT = 'cl_Launch';
const WORD_SCALARS: Partial<Record<string, 'i32' | 'u32' | 'f32'>> = { int: 'i32', uint: 'u32', float: 'f32' };

export class LaunchUniform {
  private readonly name: string;
  /** Stands in for the struct when a struct argument is indexed at run time. */
  private readonly array: WordArray | undefined;
  private readonly members = new Map<number, Field & { readonly value: Value }>();
  private readonly memberNames = new Namer();

  constructor(
    private readonly kernel: LoweredKernel,
    private readonly scope: ModuleScope,
    private readonly prologue: Builder,
    indexed: boolean,
  ) {
    const length = kernel.layout.bytes / 16;
    const type = indexed ? `array<vec4u, ${length}>` : STRUCT;
    this.name = scope.bind('launch', type, { kind: 'launch', layout: { buffer: { type: 'uniform' } } });
    const element = { type: numeric('u32', 4), atomic: false };
    const shape = { names: [this.name], element, writable: false, checked: true, length };
    this.array = indexed ? new WordArray(shape, scope.namer) : undefined;
  }

  read(builder: Builder, node: MemoryNode): Value {
    const [offset] = node.args;
    if (this.array) return this.array.lower(builder, node) as Value;
    const type = node.type as NumericType;
    const start = offset.op === 'const' ? Number(offset.lanes[0]) & ~3 : 0;
    const lanes = range(type.lanes).map((k) => {
      const at = Math.min(start + 4 * k, this.kernel.layout.bytes - 4);
      const member = this.member(at);
      const value = builder.bitcast(numeric(type.scalar, member.type.lanes), member.value);
      return { value, lane: (at - member.offset) / 4 };
    });
    return gather(builder, lanes);
  }

  /** The u32 at a byte offset. */
  word(builder: Builder, offset: number): Value {
    const root = { kind: 'launch', name: this.name } as const;
    return this.read(builder, { op: 'read', type: U32, args: [u32(offset)], root, align: 4 });
  }

  /**
   * An expression for any function that is always zero, though no compiler can know: there are at most 3 dimensions.
   * Not a shift: NVIDIA's driver 580 may make `x + (n >> 2)` a wide multiply-add, and then take two of those for one.
   */
  unknownZero(): string {
    const { workDim } = LAUNCH_HEADER;
    const member = this.array ? `[${workDim >> 4}][${(workDim >> 2) & 3}]` : `.${this.member(workDim).name}`;
    return `${this.name}${member} & 4u`;
  }

  /** Declares the struct, once every read has been made. */
  finish(): void {
    if (this.array) return;
    // A pipeline with an automatic layout has only the bindings that its code mentions.
    if (this.members.size === 0) addStatement(this.prologue, { name: 'mention', spell: () => `_ = &${this.name}` });
    const fields: Field[] = [...this.members.values()].sort((a, b) => a.offset - b.offset);
    if (fields[0]?.offset !== 0) fields.unshift({ offset: 0, name: 'cl_unused', type: U32 });
    const lines = fields.map(({ offset, name, type }, k) => {
      const size = k + 1 < fields.length ? fields[k + 1].offset - offset : 4 * type.lanes;
      return `  ${size > 4 * type.lanes ? `@size(${size}) ` : ''}${name}: ${typeName(type)},\n`;
    });
    this.scope.declarations.unshift(`struct ${STRUCT} {\n${lines.join('')}}\n`);
  }

  private member(offset: number): Field & { readonly value: Value } {
    const field = this.fieldAt(offset);
    let member = this.members.get(field.offset);
    if (!member) {
      const name = this.memberNames.name(field.name);
      const text = `${this.name}.${name}`;
      const load = { name: text, result: field.type, effect: 'none', spell: () => text, hint: name } as const;
      const value = addOperation(this.prologue, load);
      member = { ...field, name, value };
      this.members.set(field.offset, member);
    }
    return member;
  }

  private fieldAt(at: number): Field {
    const { layout, reflection } = this.kernel;
    const index = layout.offsets.findLastIndex((start) => start <= at);
    const field = index < 0 ? headerField(at) : recordField(reflection.parameters[index], layout.offsets[index], at);
    return field ?? { offset: at, name: `${reflection.parameters[index]?.name ?? 'header'}_word`, type: U32 };
  }
}

function headerField(at: number): Field | undefined {
  for (const [key, offset] of Object.entries(LAUNCH_HEADER)) {
    const type = key === 'workDim' ? U32 : numeric('u32', 3);
    const name = key.replace(/[A-Z]/, (capital) => `_${capital.toLowerCase()}`);
    if (at >= offset && at < offset + 4 * type.lanes) return { offset, name, type };
  }
  return undefined;
}

function recordField(parameter: ParameterReflection, start: number, at: number): Field | undefined {
  if (parameter.kind === 'value') return valueField(parameter.type, parameter.name, start, at);
  const record = parameter.kind === 'sampler' ? SAMPLER_RECORD : { ...MEMORY_RECORD, ...IMAGE_RECORD };
  const key = Object.entries(record).find(([, offset]) => start + offset === at)?.[0];
  if (!key) return undefined;
  const type = key in MEMORY_RECORD ? U32 : key.startsWith('lod') ? F32 : I32;
  return { offset: at, name: `${parameter.name}_${key}`, type };
}

/** The member of a value that covers a word, if WGSL can declare it where it lies. */
function valueField(layout: TypeLayout, name: string, start: number, at: number): Field | undefined {
  if (layout.kind === 'struct') {
    const field = layout.fields.findLast(({ offset }) => start + offset <= at);
    return field && valueField(field.type, `${name}_${field.name}`, start + field.offset, at);
  }
  if (layout.kind !== 'number') return undefined;
  const scalar = WORD_SCALARS[layout.scalar];
  if (!scalar || layout.lanes > 4 || start % layout.size !== 0 || at >= start + 4 * layout.lanes) return undefined;
  return { offset: start, name, type: numeric(scalar, layout.lanes) };
}
