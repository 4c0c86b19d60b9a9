/**
 * Reports a work-item that makes other asynchronous copies than the first of its group does, or ends before it has
 * waited for them. Spec: OpenCL C, "Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch".
 *
 *     copy(arguments); wait();   ->   hash = mix(hash, arguments); if (hash != the first work-item's) report();
 */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { Body, Root } from '../../ir/nodes';
import { Rewriter } from '../../ir/rewrite';
import { U32 } from '../../ir/types';
import { someNode } from '../../ir/walk';
import { localIndex, workItemId } from '../machine';
import type { CheckContext } from './context';
import { globalIds, report } from './findings';
import { markerOf } from './markers';
import { mixInto } from './probes';

export function checkAsyncCopies(body: Body, { findings, localSize }: CheckContext): Body {
  if (!someNode(body, (node) => markerOf(node)?.kind.startsWith('async') ?? false)) return body;
  /** Of the arguments of all the copies so far. It is 0 until the first. */
  const hash = { name: 'copies', type: U32 };
  /** The record to count in if the work-item ends now, or 0. */
  const pending = { name: 'pending', type: U32 };
  const firstHash: Root = { kind: 'local', name: 'copies', bytes: 4 };
  const end = (builder: Builder): void => {
    const record = builder.get(pending);
    builder.if(builder.op('ne', record, 0), () => findings.count(builder, record, globalIds(builder)));
  };

  const b: Rewriter = new Rewriter((node) => {
    const { place } = node;
    if (node.op === 'return') end(b);
    switch (markerOf(node)?.kind) {
      case 'async-copy': {
        const message = 'the work-item ends without waiting for this copy';
        b.set(hash, b.op('or', mixInto(b, b.get(hash), node.args[0]), 1));
        b.set(pending, u32(findings.site({ finding: 'async-copy-not-awaited', place, message }).offset));
        return null;
      }
      case 'async-wait': {
        const message = 'the work-item waits for copies whose arguments are not those of the first in its group';
        const own = b.get(hash);
        b.if(b.op('eq', own, 0), () =>
          report(b, 'wait-without-copy', place, 'the work-item waits, but has made no copy'),
        );
        b.if(
          b.op('eq', localSize ? localIndex(b, localSize) : workItemId(b, 'local', 0), 0),
          () => b.write(firstHash, u32(0), own, 4),
          () =>
            b.if(b.op('ne', b.read(U32, firstHash, u32(0), 4), own), () =>
              report(b, 'async-copy-divergence', place, message),
            ),
        );
        b.set(pending, u32(0));
        return null;
      }
      default:
        return undefined;
    }
  });
  return b.body(() => {
    b.copy(body);
    end(b);
  });
}
