import type { Builder } from '../../ir/builder';
import type { BarrierNode, Value } from '../../ir/nodes';
import { report } from './findings';

/** For a work-item that is not at a barrier which others of its group have reached. */
export function reportAbsence(builder: Builder, { place }: BarrierNode, returned: Value): void {
  builder.if(
    returned,
    () => report(builder, 'barrier-after-return', place, 'the work-item has returned, and never reaches this barrier'),
    () => report(builder, 'barrier-divergence', place, 'the work-item waits at another barrier than this one'),
  );
}
