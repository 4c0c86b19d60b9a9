/** What comes before and after the passes that emulate the types which WGSL lacks. */

import type { Node } from '../../ir/nodes';
import { accessBytes, type Type } from '../../ir/types';
import { someNode } from '../../ir/walk';
import { simplifyBody } from '../../passes/simplify';
import type { KernelReflection } from '../../reflection';
import type { ShaderContext } from '../context';
import { mapProgram, type Program } from '../program';
import { refusal } from '../refusal';

export function needsEmulation(program: Program, reflection: KernelReflection): boolean {
  const has = (test: (node: Node) => boolean): boolean => program.some((fn) => someNode(fn.body, test));
  if (!has((node) => usesType(node, isMissing) || ('align' in node && node.align < 4))) return false;
  if (has((node) => node.op === 'update' && accessBytes(node.type) === 8)) {
    throw refusal(reflection, 'unsupported', 'uses 64-bit atomics, which WebGPU lacks');
  }
  return true;
}

/**
 * Folds what emulation has left, in the functions that it changed.
 *
 *     (long)i + 1, of which only the low word is used      i + 1
 */
export function simplifyEmulation(program: Program, { kernel }: ShaderContext): Program {
  return mapProgram(program, (fn) => (kernel.functions.includes(fn) ? fn : { ...fn, body: simplifyBody(fn.body) }));
}

const isMissing = (type: Type): boolean =>
  type.kind === 'numeric' && (type.lanes > 4 || (type.bits !== 32 && type.family !== 'bool'));

const usesType = (node: Node, test: (type: Type) => boolean): boolean =>
  test(node.type) || node.args.some((arg) => test(arg.type));
