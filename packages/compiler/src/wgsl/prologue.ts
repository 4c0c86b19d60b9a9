import { Builder } from '../ir/builder';
import type { Body } from '../ir/nodes';

/** Values that are computed once, at the start of the entry point, for any pass that needs them. */
export class Prologue extends Builder {
  before(body: Body): Body {
    return [...this.nodes, ...body];
  }
}
