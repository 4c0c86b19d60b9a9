/** Identities of pointers whose root is known. They turn nearly every access into a `read`, `write` or `update`. */

import type { Builder } from '../../ir/builder';
import { bool, constantNumber, u32 } from '../../ir/constants';
import { ADDRESS_SPACE_CODES, type AddressNode, type Node, type Root, type Value } from '../../ir/nodes';
import { isOperator, OPERATORS } from '../../ir/operators';
import { I32, U32 } from '../../ir/types';

export function simplifyPointer(b: Builder, node: Node): Value | undefined {
  const [first, second, third] = node.args;
  if (node.op === 'to_pointer' && first.op === 'to_integer') return first.args[0];
  if (node.op === 'to_integer' && first.op === 'to_pointer') return first.args[0];
  if (node.op === 'select' && second.op === 'address' && third.op === 'address' && second.root === third.root) {
    return b.address(second.root, b.select(first, second.args[0], third.args[0]));
  }
  if (first?.op === 'to_integer' && second) return simplifyComparison(b, node, first.args[0], second);
  if (first?.op !== 'address') return undefined;
  const { root, args } = first;
  if (node.op === 'address_space') return addressSpaceOf(root);
  if (node.op === 'offset') return b.address(root, b.op('add', args[0], second));
  const placed = { root, args: [args[0], ...node.args.slice(1)] };
  if (node.op === 'load') return b.add({ ...node, ...placed, op: 'read' });
  if (node.op === 'store') return b.add({ ...node, ...placed, op: 'write' });
  return node.op === 'atomic' ? b.add({ ...node, ...placed, op: 'update' }) : undefined;
}

export function addressSpaceOf({ kind }: Root): Value {
  return u32(ADDRESS_SPACE_CODES[kind === 'private' || kind === 'local' ? kind : 'global']);
}

function simplifyComparison(b: Builder, node: Node, pointer: Value, second: Value): Value | undefined {
  const { op } = node;
  if (pointer.op !== 'address' || !isOperator(op)) return undefined;
  const equality = op === 'eq' || op === 'ne';
  if (equality && constantNumber(second) === 0) return bool(op === 'ne');
  const other = second.op === 'to_integer' ? second.args[0] : undefined;
  if (other?.op !== 'address' || other.root !== pointer.root) return undefined;
  if (op === 'sub') return b.op(op, pointer.args[0], other.args[0]);
  // Signed, because a loop that runs backwards steps to just before its array.
  const offset = (address: AddressNode): Value => b.convert(equality ? U32 : I32, address.args[0]);
  return OPERATORS[op].compares ? b.op(op, offset(pointer), offset(other)) : undefined;
}
