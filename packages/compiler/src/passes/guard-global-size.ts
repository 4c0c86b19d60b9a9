/**
 * Makes a work-item beyond the global size leave at once, so that a dispatch can be rounded up to whole groups.
 *
 *     out[x] = in[x];   =>   if (x >= get_global_size(0)) return;
 *                            out[x] = in[x];
 */

import { Builder } from '../ir/builder';
import type { Body } from '../ir/nodes';
import { LAUNCH_HEADER } from '../launch-block';
import { addId, type LaunchBinding } from './bind-launch';

export function guardGlobalSize(body: Body, launch: LaunchBinding): Body {
  const b = new Builder();
  return b.body(() => {
    const outside = Array.from({ length: launch.variant.dimensions ?? 3 }, (_, dimension) =>
      b.op('ge', addId(b, 'global', dimension), launch.header(b, LAUNCH_HEADER.globalSize, dimension)),
    ).reduce((any, each) => b.op('or', any, each));
    b.if(outside, () => b.return());
    for (const node of body) b.add(node);
  });
}
