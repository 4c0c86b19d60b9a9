/** Turns `report` nodes into writes to a table of findings, one record for each kind, place and message. */

import type { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { Body, FixedRoot, ReportNode, SourcePlace, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, numeric, VOID } from '../../ir/types';
import { visit } from '../../ir/walk';
import { alignUp } from '../../launch-block';
import { WASM_FINDING } from '../abi';
import { DISCARD_BYTES, workItemId } from '../machine';

/** Something that a checked kernel may report. */
export interface FindingSite {
  readonly finding: string;
  /** Each `{}` stands for the next value. */
  readonly message: string;
  readonly place: SourcePlace | undefined;
  readonly values: readonly ('signed' | 'unsigned' | 'float')[];
  /** Where its record lies in a thread's scratch memory. See `WASM_FINDING`. */
  readonly offset: number;
}

export function report(
  builder: Builder,
  finding: string,
  place: SourcePlace | undefined,
  message: string,
  ...args: Value[]
): void {
  builder.add({ op: 'report', type: VOID, args, finding, message, place });
}

const keyOf = ({ finding, message, place, args }: ReportNode): string =>
  JSON.stringify([finding, message, place, args.map((arg) => arg.type.name)]);

export class FindingTable {
  /** To be laid at the start of scratch memory. */
  readonly root: FixedRoot;
  private readonly byKey = new Map<string, FindingSite>();

  constructor(bodies: readonly Body[]) {
    let bytes = DISCARD_BYTES;
    visit(bodies.flat(), (node) => {
      if (node.op !== 'report' || this.byKey.has(keyOf(node))) return;
      const values = node.args
        .map(({ type }) => asNumeric(type).family)
        .map((kind) => (kind === 'bool' ? 'unsigned' : kind));
      this.byKey.set(keyOf(node), {
        finding: node.finding,
        message: node.message,
        place: node.place,
        values,
        offset: bytes,
      });
      bytes += alignUp(WASM_FINDING.values + 4 * values.length, 8);
    });
    this.root = { kind: 'local', name: 'findings', bytes };
  }

  get sites(): FindingSite[] {
    return [...this.byKey.values()];
  }

  lower(body: Body): Body {
    if (this.byKey.size === 0) return body;
    return rewriteBody(body, (node, builder) => {
      const site = node.op === 'report' && this.byKey.get(keyOf(node));
      if (!site) return undefined;
      const write = (field: number, value: Value): void => builder.write(this.root, u32(site.offset + field), value, 4);
      const count = builder.read(numeric('u64'), this.root, u32(site.offset + WASM_FINDING.count), 8);
      write(WASM_FINDING.count, builder.op('add', count, 1));
      builder.if(builder.op('eq', count, 0), () => {
        for (let axis = 0; axis < 3; axis++)
          write(WASM_FINDING.workItem + 4 * axis, workItemId(builder, 'global', axis));
        node.args.forEach((arg, index) => {
          const { bits, family } = asNumeric(arg.type);
          const word = bits === 32 ? arg : builder.convert(numeric(family === 'float' ? 'f32' : 'i32'), arg);
          write(WASM_FINDING.values + 4 * index, word);
        });
      });
      return null;
    });
  }
}
