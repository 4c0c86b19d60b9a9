/**
 * Gives memory, textures and ids their WGSL declarations, and turns their nodes into WGSL's operations.
 *
 *     read(y, 16 * id global.0)        @group(0) @binding(1) var<storage, read> y: array<vec4f>;
 *                                      y[global_x]
 *
 * Requires: word accesses only.
 * Ensures: no `read`, `write`, `update`, `texture`, `id` or `opaque` remains.
 */

import type { Root, TextureNode } from '../ir/nodes';
import { type Rule, rewriteBody } from '../ir/rewrite';
import { visit } from '../ir/walk';
import { Ranges } from '../passes/simplify/ranges';
import { largestId } from '../variant';
import type { ShaderContext } from './context';
import { lowerOpaque } from './floats/opaque';
import { isRootAccess, type RootAccess } from './memory/elements';
import { LaunchUniform } from './memory/launch-uniform';
import { RootArrays } from './memory/root-arrays';
import type { WordArray } from './memory/word-array';
import { buildBody, mapProgram, type Program } from './program';
import { Prologue } from './prologue';
import { Textures } from './textures';
import { WorkIds } from './work-ids';

export function lowerResources(program: Program, context: ShaderContext): Program {
  const { kernel, scope } = context;
  const ranges = new Ranges(kernel.variant.localSize, largestId(kernel.variant));
  const accesses = new Map<Root, RootAccess[]>();
  const textureAccesses: TextureNode[] = [];
  let indexesLaunch = false;
  for (const fn of program) {
    visit(fn.body, (node) => {
      if (node.op === 'texture') textureAccesses.push(node);
      if (!isRootAccess(node)) return;
      if (node.root.kind === 'launch') indexesLaunch ||= node.args[0].op !== 'const';
      else if (!accesses.get(node.root)?.push(node)) accesses.set(node.root, [node]);
    });
  }

  const prologue = new Prologue();
  const launch = new LaunchUniform(kernel, scope, prologue, indexesLaunch);
  const ids = new WorkIds(kernel.variant, scope, launch, prologue);
  const roots = new RootArrays(context, launch, accesses, program);
  const textures = new Textures(kernel, scope, textureAccesses);

  let remaining = program.length;
  return mapProgram(program, (fn) => {
    const used = new Set<Root>();
    const rule: Rule = (node, builder, original) => {
      ranges.record(original);
      if (node.op === 'id') return ids.value(node.id, node.dimension);
      if (node.op === 'texture') return textures.lower(builder, node);
      if (node.op === 'opaque') return lowerOpaque(builder, node.args[0], launch.unknownZero());
      if (!isRootAccess(node)) return undefined;
      if (node.op === 'read' && node.root.kind === 'launch') return launch.read(builder, node);
      used.add(node.root);
      const array = roots.arrays.get(node.root) as WordArray;
      return array.lower(builder, node, ranges.of(original.args[0]).max);
    };
    const lowered = rewriteBody(fn.body, rule);
    const isEntry = --remaining === 0;
    const start = buildBody((builder) => {
      if (isEntry) roots.enterKernel(builder);
      for (const root of used) roots.enterFunction(builder, root);
    });
    if (!isEntry) return { ...fn, body: [...start, ...lowered] };
    launch.finish();
    return { ...fn, body: prologue.before([...start, ...lowered]) };
  });
}
