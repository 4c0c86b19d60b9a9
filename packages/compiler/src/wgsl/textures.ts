/** Binds the images that lie in textures, and turns their accesses into WGSL's texture functions. */

import { samplerFromBits } from '@texelcl/formats';
import type { Builder } from '../ir/builder';
import { constantNumber } from '../ir/constants';
import { InternalError } from '../ir/internal-error';
import type { LoweredKernel } from '../ir/kernel';
import type { TextureNode, Value } from '../ir/nodes';
import { I32, numeric, VOID } from '../ir/types';
import type { ImageStorage } from '../variant';
import { range, slice } from './lanes';
import type { ModuleScope } from './module-scope';
import { addOperation, callTo } from './operation';
import type { HardwareSampler } from './shader';
import { typeName } from './text/literals';

interface BoundTexture {
  readonly storage: ImageStorage & { kind: 'texture' };
  readonly scalar: 'f32' | 'i32' | 'u32';
  /** The view of all levels, for an image that is only read. */
  readonly view?: string;
  /** A storage view of each level, for an image that is written. */
  readonly levels: ReadonlyMap<number, string>;
}

export class Textures {
  private readonly textures = new Map<number, BoundTexture>();
  private readonly samplers = new Map<string, string>();

  constructor(
    private readonly kernel: LoweredKernel,
    private readonly scope: ModuleScope,
    accesses: readonly TextureNode[],
  ) {
    for (const parameter of kernel.reflection.parameters.keys()) {
      const own = accesses.filter((node) => node.parameter === parameter);
      if (own.length > 0) this.textures.set(parameter, this.bind(parameter, own));
    }
  }

  lower(b: Builder, node: TextureNode): Value {
    const { storage, scalar, view, levels } = this.textures.get(node.parameter) as BoundTexture;
    const [coordinate, level, last] = node.args;
    const texel = numeric(scalar, 4);
    const position = storage.dimension === '3d' ? [coordinate] : [slice(b, coordinate, 0, 2)];
    if (storage.dimension === '2d-array') position.push(b.convert(I32, slice(b, coordinate, 2, 1)));
    const traits = { varying: true, loads: node.access !== 'store', hint: 'texel' };

    if (view) {
      const builtin = node.access === 'sample' ? 'textureSampleLevel' : 'textureLoad';
      const spell = node.access === 'sample' ? callTo(builtin, view, this.sampler(last)) : callTo(builtin, view);
      const read = { name: `${builtin} ${view}`, result: texel, effect: 'none', spell, ...traits } as const;
      return this.typed(b, node, addOperation(b, read, [...position, level]));
    }
    const stores = node.access === 'store';
    const args = stores ? [...position, b.bitcast(texel, last)] : position;
    const builtin = stores ? 'textureStore' : 'textureLoad';
    const signature = stores
      ? ({ result: VOID, effect: 'writes' } as const)
      : ({ result: texel, effect: 'reads' } as const);
    const access = (name: string): Value =>
      addOperation(b, { name: `${builtin} ${name}`, spell: callTo(builtin, name), ...signature, ...traits }, args);
    const only = levels.size === 1 ? [...levels.values()][0] : levels.get(constantNumber(level) ?? -1);
    if (only) return this.typed(b, node, access(only));

    // A storage view shows one level, and cannot be chosen at run time.
    const result = { name: 'texel', type: texel };
    const cases = [...levels].map(([index, name]) => ({
      values: [index],
      body: b.body(() => (stores ? access(name) : b.set(result, access(name)))),
    }));
    b.switch(level, cases, []);
    return this.typed(b, node, b.get(result));
  }

  private typed(b: Builder, { type }: TextureNode, texel: Value): Value {
    return type.kind === 'numeric' ? b.bitcast(type, texel) : texel;
  }

  private bind(parameter: number, accesses: readonly TextureNode[]): BoundTexture {
    const argument = this.kernel.variant.args[parameter];
    const { name } = this.kernel.reflection.parameters[parameter];
    if (argument.kind !== 'image' || argument.storage.kind !== 'texture') {
      throw new InternalError(`image '${name}' is not in a texture`);
    }
    const { storage } = argument;
    const { format, dimension: viewDimension, multisampled = false } = storage;
    const scalar = format.endsWith('uint') ? 'u32' : format.endsWith('sint') ? 'i32' : 'f32';
    const shape = viewDimension.replace('-', '_');
    const does = (access: string): boolean => accesses.some((node) => node.access === access);

    if (!does('store')) {
      const float = does('sample') ? 'float' : 'unfilterable-float';
      const sampleType = scalar === 'f32' ? float : scalar === 'i32' ? 'sint' : 'uint';
      const type = `texture_${multisampled ? 'multisampled_' : ''}${shape}<${typeName(numeric(scalar))}>`;
      const layout = { texture: { sampleType, viewDimension, multisampled } } as const;
      const view = this.scope.bind(name, type, { kind: 'texture', layout, parameter });
      return { storage, scalar, view, levels: new Map() };
    }

    if (does('sample')) throw new InternalError(`image '${name}' is both written and sampled`);
    const type = `texture_storage_${shape}<${format}, ${does('load') ? 'read_write' : 'write'}>`;
    const layout = {
      storageTexture: { access: does('load') ? 'read-write' : 'write-only', format, viewDimension },
    } as const;
    const named = accesses.map((node) => constantNumber(node.args[1]));
    const present = range(Math.max(1, argument.numMipLevels ?? 1));
    const used = present.filter((level) => named.includes(level) || named.includes(undefined));
    const levels = new Map<number, string>();
    for (const level of used.length > 0 ? used : [0]) {
      levels.set(level, this.scope.bind(name, type, { kind: 'storage-texture', layout, parameter, level }));
    }
    return { storage, scalar, levels };
  }

  private sampler(bits: Value): string {
    const { addressing, filter, mipFilter } = samplerFromBits(constantNumber(bits) ?? 0);
    const mode =
      addressing === 'repeat' ? 'repeat' : addressing === 'mirrored_repeat' ? 'mirror-repeat' : 'clamp-to-edge';
    const descriptor: HardwareSampler = {
      addressModeU: mode,
      addressModeV: mode,
      addressModeW: mode,
      magFilter: filter,
      minFilter: filter,
      mipmapFilter: mipFilter,
    };
    const key = `${filter}_${mode}${mipFilter === 'linear' ? '_mips' : ''}`;
    const layout = { sampler: { type: 'filtering' } } as const;
    const name = this.samplers.get(key) ?? this.scope.bind(key, 'sampler', { kind: 'sampler', layout, descriptor });
    this.samplers.set(key, name);
    return name;
  }
}
