import type { Size3 } from '../variant';
import type { BindingResource, WgslBinding, WgslShader } from './shader';
import { Namer } from './text/namer';

/** The built-in inputs of a compute shader that we use, with their types. */
const INPUT_TYPES = {
  workgroup_id: 'vec3u',
  local_invocation_id: 'vec3u',
  local_invocation_index: 'u32',
  num_workgroups: 'vec3u',
} as const;
type Input = keyof typeof INPUT_TYPES;

/** The names, bindings and declarations of one shader, gathered as the passes make them. */
export class ModuleScope {
  readonly namer = new Namer();
  readonly bindings: WgslBinding[] = [];
  readonly declarations: string[] = [];
  readonly localOverrides: WgslShader['localOverrides'][number][] = [];
  /** The work-group's size, and how each axis of it is spelled: as a literal or an override. */
  workgroup: { readonly size: Size3; readonly spellings: readonly string[] } = { size: [1, 1, 1], spellings: [] };
  /** The bytes of `local` variables in work-group memory, as WebGPU counts them. */
  localBytes = 0;
  /** Whether a vote takes work-group memory too. */
  votes = false;
  private readonly inputs = new Map<Input, string>();

  /** Declares the next binding, and returns its variable. */
  bind(hint: string, type: string, resource: BindingResource): string {
    const name = this.namer.name(hint);
    const binding = this.bindings.length;
    const space = 'buffer' in resource.layout ? ADDRESS_SPACES[resource.layout.buffer.type] : '';
    this.bindings.push({ binding, name, ...resource });
    this.declarations.push(`@group(0) @binding(${binding}) var${space} ${name}: ${type};`);
    return name;
  }

  /** The entry point's parameter for a built-in input. */
  input(builtin: Input): string {
    const name = this.inputs.get(builtin) ?? this.namer.name(builtin.replace('_invocation', ''));
    this.inputs.set(builtin, name);
    return name;
  }

  entrySignature(name: string): string {
    const parameters = [...this.inputs].map(([builtin, as]) => `@builtin(${builtin}) ${as}: ${INPUT_TYPES[builtin]}`);
    return `@compute @workgroup_size(${this.workgroup.spellings.join(', ')})\nfn ${name}(${parameters.join(', ')})`;
  }
}

const ADDRESS_SPACES = {
  uniform: '<uniform>',
  storage: '<storage, read_write>',
  'read-only-storage': '<storage, read>',
} as const;
