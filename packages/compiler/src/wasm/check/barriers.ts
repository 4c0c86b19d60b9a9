import type { Builder } from '../../ir/builder';
import type { BarrierNode, Value } from '../../ir/nodes';
import { LAUNCH_HEADER } from '../../launch-block';
import { globalIds, report } from './findings';
import { launchWord } from './shadows';

/** For a work-item that is not at a barrier which others of its group have reached. */
export function reportAbsence(builder: Builder, { place }: BarrierNode, returned: Value): void {
  // The last group of a launch may be cut short.
  const exists = globalIds(builder)
    .map((id, axis) => builder.op('lt', id, launchWord(builder, LAUNCH_HEADER.globalSize + 4 * axis)))
    .reduce((all, each) => builder.op('and', all, each));
  builder.if(exists, () =>
    builder.if(
      returned,
      () =>
        report(builder, 'barrier-after-return', place, 'the work-item has returned, and never reaches this barrier'),
      () => report(builder, 'barrier-divergence', place, 'the work-item waits at another barrier than this one'),
    ),
  );
}
