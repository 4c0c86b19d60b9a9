/** Asks whether a condition holds in any invocation of the group, with an answer that WGSL knows to be uniform. */

import type { Builder } from '../../ir/builder';
import type { Value } from '../../ir/nodes';
import { BOOL } from '../../ir/types';
import type { ModuleScope } from '../module-scope';
import { addOperation, callTo } from '../operation';

/** WebGPU counts each work-group variable as a multiple of 16 bytes. */
export const VOTE_BYTES = 16;

// Some versions of naga refuse `workgroupUniformLoad` of an atomic, so the answer is copied to a plain word.
const DECLARATION = `struct cl_Vote { ballot: atomic<u32>, answer: u32 }
var<workgroup> cl_vote: cl_Vote;

fn cl_any_in_group(cl_invocation: u32, cl_condition: bool) -> bool {
  if cl_condition { atomicStore(&cl_vote.ballot, 1u); }
  workgroupBarrier();
  if cl_invocation == 0u { cl_vote.answer = atomicExchange(&cl_vote.ballot, 0u); }
  return workgroupUniformLoad(&cl_vote.answer) != 0u;
}`;

export function anyInGroup(builder: Builder, scope: ModuleScope, condition: Value): Value {
  scope.votes = true;
  const spell = callTo('cl_any_in_group', scope.input('local_invocation_index'));
  const traits = { effect: 'writes', collective: true, hint: 'any', declarations: [DECLARATION] } as const;
  return addOperation(builder, { name: 'vote', result: BOOL, spell, ...traits }, [condition]);
}
