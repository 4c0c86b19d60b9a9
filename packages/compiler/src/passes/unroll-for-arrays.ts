/**
 * Unrolls the loops that keep a small private array in memory, so that its elements can become variables. They may
 * leave early, as long as they have a known most trips.
 *
 *     for (j = 2; j > 0 && v[j] < v[j - 1]; j--) swap(v[j], v[j - 1]);
 *
 *     =>   active = v_2 < v_1;            if (active) swap(v_2, v_1);
 *          active = active && v_1 < v_0;  if (active) swap(v_1, v_0);
 *
 * A few indices that stay unknown, as the `v[j] = key` that ends an insertion, become selects over all the elements.
 * Nothing is kept unless an array leaves memory.
 */

import type { Builder } from '../ir/builder';
import { u32 } from '../ir/constants';
import type { Body, FixedRoot, LoopNode, MemoryNode, Node, Root, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { accessBytes, type Type } from '../ir/types';
import { childBodies, countNodes, mapBodies, someNode, visit } from '../ir/walk';
import { canPredicate, predicate } from './predicate';
import { promoteRepeatedly } from './promote-roots';
import { type SimplifyOptions, simplifyBody } from './simplify';
import { isArithmetic } from './speculation';

/** A larger array would not stay in registers. */
const LARGEST_ARRAY_BYTES = 512;
/** What unrolling may add to a kernel. An insertion sort of a 5 x 5 window just fits. */
const MOST_ADDED_NODES = 6000;
const MOST_SELECTED_ELEMENTS = 32;
/** The most elements, and accesses at unknown offsets, for which selects beat memory even in a loop. */
const SMALL_ARRAY = { elements: 8, accesses: 4 };
/** Between two exits, at most this many nodes are cheaper to compute in vain than to branch round. */
const MOST_NODES_PER_EXIT = 16;

/** Returns the body itself unless an array leaves memory. */
export function unrollForArrays(body: Body, options: SimplifyOptions): Body {
  const arrays = indexedArrays(body);
  const indexesArray = (loop: LoopNode): boolean =>
    someNode(loop.body, (node) => isIndexed(node) && arrays.has(node.root));
  if (!someNode(body, (node) => node.op === 'loop' && indexesArray(node))) return body;

  const unrollWithExits = { applies: indexesArray, nodes: MOST_ADDED_NODES };
  let result = simplifyBody(body, { ...options, unrollWithExits });
  const selected = selectElements(result);
  if (selected !== result) result = simplifyBody(selected, options);
  result = promoteRepeatedly(result, options);

  const remaining = new Set<Root>();
  visit(result, (node) => 'root' in node && remaining.add(node.root));
  const gained = [...arrays].some((root) => !remaining.has(root));
  return gained && countNodes(result) <= countNodes(body) + MOST_ADDED_NODES ? predicateExits(result) : body;
}

function isIndexed(node: Node): node is MemoryNode {
  return (node.op === 'read' || node.op === 'write') && node.args[0].op !== 'const';
}

/** The small private roots that are accessed at unknown offsets. */
function indexedArrays(body: Body): Set<Root> {
  const arrays = new Set<Root>();
  visit(body, (node) => {
    if (isIndexed(node) && node.root.kind === 'private' && node.root.bytes <= LARGEST_ARRAY_BYTES)
      arrays.add(node.root);
  });
  return arrays;
}

const accessedType = (node: MemoryNode): Type => (node.op === 'read' ? node.type : node.args[1].type);
/** A vector of three lanes takes the room of four. */
const strideOf = (type: Type): number => 2 ** Math.ceil(Math.log2(accessBytes(type)));

/** Turns the arrays of very few elements into variables, however they are indexed. Returns the body itself if none. */
export function selectSmallArrays(body: Body): Body {
  const accesses = new Map<Root, MemoryNode[]>([...indexedArrays(body)].map((root) => [root, []]));
  visit(body, (node) => (node.op === 'read' || node.op === 'write') && accesses.get(node.root)?.push(node));
  const isSmall = (root: Root, all: readonly MemoryNode[]): boolean =>
    countElements(root as FixedRoot, all) <= SMALL_ARRAY.elements &&
    all.filter(isIndexed).length <= SMALL_ARRAY.accesses;
  return selectIn(body, new Set([...accesses].flatMap(([root, all]) => (isSmall(root, all) ? [root] : []))));
}

/** Gives constant offsets to the accesses of arrays that have few others, and none of those in a loop. */
function selectElements(body: Body): Body {
  const accesses = new Map<Root, MemoryNode[]>([...indexedArrays(body)].map((root) => [root, []]));
  const scan = (list: Body, inLoop: boolean): void => {
    for (const node of list) {
      if (inLoop && isIndexed(node)) accesses.delete(node.root);
      if (node.op === 'read' || node.op === 'write') accesses.get(node.root)?.push(node);
      for (const child of childBodies(node)) scan(child, inLoop || node.op === 'loop');
    }
  };
  scan(body, false);

  const suits = (root: Root, all: readonly MemoryNode[]): boolean =>
    countElements(root as FixedRoot, all) <= MOST_SELECTED_ELEMENTS && 4 * all.filter(isIndexed).length <= all.length;
  return selectIn(body, new Set([...accesses].flatMap(([root, all]) => (suits(root, all) ? [root] : []))));
}

function selectIn(body: Body, chosen: ReadonlySet<Root>): Body {
  if (chosen.size === 0) return body;
  return rewriteBody(body, (node, b) =>
    isIndexed(node) && chosen.has(node.root) ? accessEveryElement(b, node) : undefined,
  );
}

/** Infinite unless every access is of one whole element. */
function countElements({ bytes }: FixedRoot, accesses: readonly MemoryNode[]): number {
  const type = accessedType(accesses[0]);
  const stride = strideOf(type);
  // An element of another type would pass through this one, and a float may not keep an integer's bits.
  const isElement = (node: MemoryNode): boolean =>
    accessedType(node) === type && node.align >= stride && !node.volatile;
  return accesses.every(isElement) ? bytes / stride : Number.POSITIVE_INFINITY;
}

function accessEveryElement(b: Builder, node: MemoryNode): Value | null {
  const { root, args } = node;
  const type = accessedType(node);
  const stride = strideOf(type);
  let found: Value | undefined;
  for (let offset = 0; offset + accessBytes(type) <= (root as FixedRoot).bytes; offset += stride) {
    const isChosen = b.op('eq', args[0], offset);
    const element = b.read(type, root, u32(offset), stride);
    if (node.op === 'write') b.write(root, u32(offset), b.select(isChosen, args[1], element), stride);
    else found = found ? b.select(isChosen, element, found) : element;
  }
  return found ?? null;
}

/** Makes straight-line code of the unrolled loops whose trips are cheap. */
function predicateExits(body: Body): Body {
  return body.flatMap((node) => {
    if (node.op === 'block' && canPredicate([node], isArithmetic)) {
      let exits = 0;
      visit(node.body, (inner) => inner.op === 'break' && exits++);
      if (countNodes(node.body) <= MOST_NODES_PER_EXIT * (exits + 1)) return predicate([node]);
    }
    return [mapBodies(node, predicateExits)];
  });
}
