/**
 * Gives memory, textures and ids their WGSL declarations, and turns their nodes into native calls.
 *
 * Requires: word accesses only.
 * Ensures: no `read`, `write`, `update`, `texture` or `id` remains.
 */

import type { LoweredKernel } from '../ir/kernel';
import type { Root, TextureNode } from '../ir/nodes';
import { type Rule, rewriteBody } from '../ir/rewrite';
import { visit } from '../ir/walk';
import type { RootAccess } from './memory/elements';
import { LaunchUniform } from './memory/launch-uniform';
import { RootArrays } from './memory/root-arrays';
import type { WordArray } from './memory/word-array';
import type { ModuleScope } from './module-scope';
import { nativeStatement } from './native';
import { buildBody, mapProgram, type Program } from './program';
import { Prologue } from './prologue';
import type { WgslOptions } from './shader';
import { Textures } from './textures';
import { WorkIds } from './work-ids';

interface Resources {
  readonly program: Program;
  readonly ids: WorkIds;
  readonly roots: RootArrays;
  readonly textures: Textures;
}

export function lowerResources(
  source: Program,
  kernel: LoweredKernel,
  options: WgslOptions,
  scope: ModuleScope,
): Resources {
  const accesses = new Map<Root, RootAccess[]>();
  const textureAccesses: TextureNode[] = [];
  let indexesLaunch = false;
  for (const fn of source) {
    visit(fn.body, (node) => {
      if (node.op === 'texture') textureAccesses.push(node);
      if (node.op !== 'read' && node.op !== 'write' && node.op !== 'update') return;
      if (node.root.kind === 'launch') indexesLaunch ||= node.args[0].op !== 'const';
      else if (!accesses.get(node.root)?.push(node)) accesses.set(node.root, [node]);
    });
  }

  const prologue = new Prologue();
  const launch = new LaunchUniform(kernel, scope, prologue, indexesLaunch);
  const ids = new WorkIds(kernel.variant, scope, launch, prologue);
  const roots = new RootArrays(kernel, options, scope, launch, accesses);
  const textures = new Textures(kernel, scope, textureAccesses);

  let remaining = source.length;
  const program = mapProgram(source, (fn) => {
    const privates = new Set<string>();
    const rule: Rule = (node, builder) => {
      if (node.op === 'id') return ids.value(node.id, node.dimension);
      if (node.op === 'texture') return textures.lower(builder, node);
      if (node.op !== 'read' && node.op !== 'write' && node.op !== 'update') return undefined;
      if (node.op === 'read' && node.root.kind === 'launch') return launch.read(builder, node);
      const declaration = roots.privates.get(node.root);
      if (declaration) privates.add(declaration);
      const array = roots.arrays.get(node.root) as WordArray;
      if (node.op === 'update') return array.update(builder, node);
      if (node.op === 'read') return array.read(builder, node);
      array.write(builder, node);
      return null;
    };
    const lowered = rewriteBody(fn.body, rule);
    const declarations = buildBody((builder) => {
      for (const declaration of privates) nativeStatement(builder, [], { text: () => declaration });
    });
    const body = [...declarations, ...lowered];
    if (--remaining > 0) return { ...fn, body };
    launch.finish();
    return { ...fn, body: prologue.before(body) };
  });
  return { program, ids, roots, textures };
}
