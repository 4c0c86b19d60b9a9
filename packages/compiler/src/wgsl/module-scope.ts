import type { BindingResource, WgslBinding } from './shader';
import { Namer } from './text/namer';

/** The names, bindings and declarations of one shader, gathered as the passes make them. */
export class ModuleScope {
  readonly namer = new Namer();
  readonly bindings: WgslBinding[] = [];
  readonly declarations: string[] = [];

  /** Declares the next binding, and returns its variable. */
  bind(hint: string, type: string, resource: BindingResource): string {
    const name = this.namer.name(hint);
    const binding = this.bindings.length;
    const space = 'buffer' in resource.layout ? ADDRESS_SPACES[resource.layout.buffer.type] : '';
    this.bindings.push({ binding, name, ...resource });
    this.declarations.push(`@group(0) @binding(${binding}) var${space} ${name}: ${type};`);
    return name;
  }
}

const ADDRESS_SPACES = {
  uniform: '<uniform>',
  storage: '<storage, read_write>',
  'read-only-storage': '<storage, read>',
} as const;
