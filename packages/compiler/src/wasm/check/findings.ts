/**
 * The table in which a checked kernel counts its findings, with one record for each kind, place and message.
 *
 *     report 'null-pointer'   ->   if (table[site].count++ == 0) table[site].workItem = the global id;
 */

import { Builder } from '../../ir/builder';
import { u32 } from '../../ir/constants';
import type { Body, FixedRoot, IrFunction, SourcePlace, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, F32, I32, numeric, type Type, U32, VOID } from '../../ir/types';
import { WASM_FINDING } from '../abi';
import { parameter, procedure, workItemId } from '../machine';
import type { CheckKindName } from './kinds';

/** Something that a checked kernel may report. */
export interface FindingSite {
  readonly finding: string;
  /** Each `{}` stands for the next value. */
  readonly message: string;
  readonly place: SourcePlace | undefined;
  readonly values: readonly ('signed' | 'unsigned' | 'float')[];
  /** Where its record lies in a thread's scratch memory. See `WASM_FINDING`. */
  readonly offset: number;
  /** The name of the memory that it is about, for a race or a read of what was never written. */
  readonly memory?: string;
}

/** A place where an undefined value comes to matter. */
export interface ValueUse {
  /** Such as "decides a branch". */
  readonly effect: string;
  readonly place: SourcePlace | undefined;
}

export type SiteDescription = Omit<FindingSite, 'values' | 'offset'>;

export const RECORD_BYTES = 64;
const U64 = numeric('u64');

export function report(
  builder: Builder,
  finding: CheckKindName,
  place: SourcePlace | undefined,
  message: string,
  ...args: Value[]
): void {
  builder.add({ op: 'report', type: VOID, args, finding, message, place });
}

export function globalIds(builder: Builder): Value[] {
  return [0, 1, 2].map((axis) => workItemId(builder, 'global', axis));
}

export class FindingTable {
  /** To be laid at the start of scratch memory. The emitter discards values into the first record, which no site has. */
  readonly root: FixedRoot & { bytes: number } = { kind: 'local', name: 'findings', bytes: RECORD_BYTES };
  readonly sites: FindingSite[] = [];
  readonly uses: ValueUse[] = [];
  private readonly sitesByKey = new Map<string, FindingSite>();
  private readonly useNumbers = new Map<string, number>();
  private readonly keepers = new Map<number, IrFunction>();
  private counter: IrFunction | undefined;

  /** `types` are those of the message's values. */
  site(description: SiteDescription, types: readonly Type[] = []): FindingSite {
    const values = types.map((type) => {
      const { family } = wordType(type);
      return family === 'bool' ? 'unsigned' : family;
    });
    const key = JSON.stringify([description.finding, description.message, description.place, values]);
    const known = this.sitesByKey.get(key);
    if (known) return known;
    const site = { ...description, values, offset: this.root.bytes };
    this.root.bytes += RECORD_BYTES;
    this.sitesByKey.set(key, site);
    this.sites.push(site);
    return site;
  }

  /** Counts from 1. */
  useNumber(use: ValueUse): number {
    const key = JSON.stringify(use);
    const number = this.useNumbers.get(key) ?? this.uses.push(use);
    this.useNumbers.set(key, number);
    return number;
  }

  /** Stores the values for a message, unless the finding has been counted already. `record` is a site's offset. */
  keepValues(builder: Builder, record: Value, values: readonly Value[]): void {
    if (values.length === 0) return;
    const keeper = this.keepers.get(values.length) ?? this.defineKeeper(values.length);
    this.keepers.set(values.length, keeper);
    const words = values.map((value) => builder.bitcast(U32, builder.convert(wordType(value.type), value)));
    builder.call(keeper, [record, ...words]);
  }

  count(builder: Builder, record: Value, ids: readonly Value[], useNumber = 0): void {
    this.counter ??= this.defineCounter();
    builder.call(this.counter, [record, u32(useNumber), ...ids]);
  }

  /** Replaces every `report` node. */
  lower(body: Body): Body {
    return rewriteBody(body, (node, builder) => {
      if (node.op !== 'report') return undefined;
      const { finding, message, place, args } = node;
      const types = args.map((arg) => arg.type);
      const record = u32(this.site({ finding, message, place }, types).offset);
      this.keepValues(builder, record, args);
      this.count(builder, record, globalIds(builder));
      return null;
    });
  }

  private defineKeeper(count: number): IrFunction {
    const record = parameter('record');
    const values = Array.from({ length: count }, () => parameter('value'));
    const builder = new Builder();
    const body = builder.body(() =>
      builder.if(builder.op('eq', this.readCount(builder, record), 0), () => {
        for (const [index, value] of values.entries())
          this.write(builder, record, WASM_FINDING.values + 4 * index, value);
      }),
    );
    return procedure('keep_values', [record, ...values], body);
  }

  private defineCounter(): IrFunction {
    const parameters = ['record', 'use', 'x', 'y', 'z'].map((name) => parameter(name));
    const [record, use, ...ids] = parameters;
    const builder = new Builder();
    const body = builder.body(() => {
      const count = this.readCount(builder, record);
      this.write(builder, record, WASM_FINDING.count, builder.op('add', count, 1));
      builder.if(builder.op('eq', count, 0), () => {
        this.write(builder, record, WASM_FINDING.use, use);
        for (const [axis, id] of ids.entries()) this.write(builder, record, WASM_FINDING.workItem + 4 * axis, id);
      });
    });
    return procedure('count_finding', parameters, body);
  }

  private readCount(builder: Builder, record: Value): Value {
    const args = [builder.op('add', record, WASM_FINDING.count)];
    return builder.add({ op: 'read', type: U64, root: this.root, args, align: 8, inBounds: true });
  }

  private write(builder: Builder, record: Value, field: number, value: Value): void {
    const args = [builder.op('add', record, field), value];
    builder.add({ op: 'write', type: VOID, root: this.root, args, align: 4, inBounds: true });
  }
}

/** The type of 32 bits in which a value is recorded. A float shows the size of a 64-bit integer best. */
function wordType(type: Type): ReturnType<typeof asNumeric> {
  const { bits, family } = asNumeric(type);
  if (family === 'float' || bits === 64) return F32;
  return family === 'signed' ? I32 : U32;
}
