/** Turns constant initialisers into bytes. */
import { constant, writeConstant } from '../../ir/constants';
import type { DataRoot } from '../../ir/nodes';
import { BOOL, numeric } from '../../ir/types';
import { ALLOCATION_ADDRESSES } from '../../launch-block';
import { staticAddress, staticBits } from '../check/static-values';
import type { Initializer, VariableSymbol } from '../tree';
import { sizeOf } from '../types';

type Pointers = Map<number, { readonly at: number; readonly root: DataRoot; readonly offset: number }>;

/** The root that holds a variable's initial value. Data may point to other data, in chains and cycles. */
export function dataRoot(variable: VariableSymbol): DataRoot {
  const pending: (() => void)[] = [];

  function rootOf(each: VariableSymbol): DataRoot {
    if (each.linkedTo) return rootOf(each.linkedTo);
    if (each.root) return each.root;
    const root: { -readonly [Key in keyof DataRoot]: DataRoot[Key] } = {
      kind: 'data',
      name: each.name || 'literal',
      data: new Uint8Array(sizeOf(each.declared.type)),
    };
    each.root = root;
    pending.push(() => {
      const pointers: Pointers = new Map();
      write(new DataView(root.data.buffer), 0, each.initializer ?? [], pointers);
      if (pointers.size > 0) root.pointers = [...pointers.values()];
    });
    return root;
  }

  function write(view: DataView, base: number, initializer: Initializer, pointers: Pointers): void {
    for (const { offset, type, value } of initializer) {
      const at = base + offset;
      const bits = value && staticBits(value);
      const address = value && type.kind === 'pointer' ? staticAddress(value) : undefined;
      const target = address?.variable?.linkedTo ?? address?.variable;
      if (bits) {
        writeConstant(view, at, bits.type === BOOL ? constant(numeric('u8'), bits.lanes) : bits);
      } else if (address && target?.bufferOffset !== undefined) {
        // The variables' buffer is a kernel's first parameter, and so has the first address in every launch.
        view.setUint32(at, ALLOCATION_ADDRESSES.start + target.bufferOffset + address.offset, true);
      } else if (address && target) {
        pointers.set(at, { at, root: rootOf(target), offset: address.offset });
      } else if (address) {
        pointers.delete(at);
        view.setUint32(at, address.offset, true);
      } else if (value?.kind === 'variable') {
        write(view, at, value.variable.initializer ?? [], pointers);
      } else {
        const size = sizeOf(type);
        new Uint8Array(view.buffer, at, size).fill(0);
        for (let byte = 0; byte < size && pointers.size > 0; byte++) pointers.delete(at + byte);
      }
    }
  }

  const root = rootOf(variable);
  for (const fill of pending) fill();
  return root;
}

/** Whether every value is a constant number. */
export function isPlainData(initializer: Initializer | undefined): boolean {
  return initializer?.every(({ value }) => !value || value.kind === 'constant') ?? false;
}
