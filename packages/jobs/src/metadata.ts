/** The spacing and the kind of alpha that an object's output gets: those of its own file, or else of its model. */

import { type Metadata, metadataOf, respaced, spacingText, vector } from '@texelcl/image-io/internal';
import { evaluateNumber, type Scope } from './arithmetic';
import { JobError, within } from './errors';
import type { ImageSpec } from './job';
import { type JobObject, sidesOf } from './job-object';

interface MetadataSources {
  readonly spec: ImageSpec;
  readonly sides: readonly number[];
  /** That of its file. */
  readonly own: Metadata | undefined;
  /** The object that it is `like`, or else the job's first input. */
  readonly model: JobObject | undefined;
  readonly warn: (message: string) => void;
}

export async function resolveMetadata(
  { spec, sides, own, model, warn }: MetadataSources,
  scope: Scope,
): Promise<Metadata> {
  const { alpha, geometry: found } = own ?? model?.metadata ?? {};
  let geometry = found;
  const modelSides = own || !model ? sides : sidesOf(model);
  const { spacing: given } = spec;
  if (given !== undefined) {
    const lengths: number[] = [];
    for (const length of given) lengths.push(await within('spacing', () => evaluateNumber(length, scope)));
    if (!lengths.every((length) => length > 0 && Number.isFinite(length)))
      throw new JobError(`its spacing, ${lengths.join(' x ')}, is not above 0`);
    const spacing = vector((axis) => lengths[axis] ?? found?.spacing[axis] ?? 1);
    geometry = found && !own ? respaced(found, spacing) : { ...found, spacing };
  } else if (found && sides.some((side, axis) => side !== (modelSides[axis] ?? 1))) {
    const isScaled = spec.scale !== undefined && spec.size === undefined;
    if (isScaled)
      geometry = respaced(
        found,
        vector((axis) => (found.spacing[axis] * (modelSides[axis] ?? 1)) / (sides[axis] ?? modelSides[axis] ?? 1)),
      );
    else if (sides.length === 1) geometry = undefined;
    else if (spec.output)
      warn(
        `${spec.output} gets its input's spacing, ${spacingText(found)}, though its size differs; 'spacing' gives another`,
      );
  }
  return metadataOf({ alpha: spec.alpha ?? alpha, geometry });
}
