/** Turns a call of `printf` into the code that appends its record. */

import type { Builder } from '../../ir/builder';
import { i32, u32 } from '../../ir/constants';
import type { SourcePlace, Value, Variable } from '../../ir/nodes';
import { asNumeric, F32, I32, numeric, type Type, U32 } from '../../ir/types';
import { argumentUses } from './check';
import { parseFormat } from './format';
import {
  argumentBytes,
  HEADER,
  PRINTF_BUFFER_BYTES,
  PRINTF_ROOT,
  type PrintfSite,
  RECORD_HEADER_BYTES,
  recordBytes,
  STRING_BYTES,
  type StoredArgument,
} from './record';
import { literalOf } from './text';

/** An argument's type or, for a string literal, its bytes. */
type Printed = Type | readonly number[];

export function printfSite(
  formatBytes: readonly number[],
  printed: readonly Printed[],
  place: SourcePlace,
): PrintfSite {
  const { text: format, bytes } = literalOf(formatBytes);
  const uses = argumentUses(parseFormat(format));
  const args = printed.map((argument, index) => storedAs(argument, uses[index]?.letter));
  return { format, ...(bytes && { formatBytes: bytes }), args, place };
}

/** `values` are the arguments that are not literals. The result is 0, or -1 where the buffer was full. */
export function lowerPrintf(builder: Builder, site: PrintfSite, siteIndex: number, values: readonly Value[]): Value {
  const bytes = recordBytes(site);
  const room = PRINTF_BUFFER_BYTES - HEADER.bytes;
  const header = (offset: number): Value => builder.address(PRINTF_ROOT, u32(offset));

  const result: Variable = { name: 'printed', type: I32 };
  const start = builder.atomic('add', header(HEADER.claimed), [u32(bytes)]);
  const record = builder.address(PRINTF_ROOT, builder.op('add', start, HEADER.bytes));
  builder.if(
    builder.op('le', start, Math.max(room - bytes, 0)),
    () => {
      const ids = [0, 1, 2].map((d) =>
        builder.add({ op: 'work_query', type: U32, args: [u32(d)], query: 'global_id' }),
      );
      storeWords(builder, record, [u32(siteIndex + 1), ...ids]);
      let offset = RECORD_HEADER_BYTES;
      for (const [index, stored] of site.args.filter(({ kind }) => kind !== 'literal').entries()) {
        const target = builder.offset(record, offset);
        if (stored.kind === 'string') copyString(builder, target, values[index]);
        else storeWords(builder, target, wordsOf(builder, values[index]));
        offset += argumentBytes(stored);
      }
      builder.set(result, i32(0));
    },
    () => {
      // The first record that does not fit marks the end, over whatever an earlier launch left there.
      builder.if(builder.op('lt', start, room), () => builder.store(record, u32(0), 4));
      // The count of claimed bytes must not wrap round.
      builder.atomic('min', header(HEADER.claimed), [u32(room)]);
      builder.atomic('add', header(HEADER.dropped), [u32(1)]);
      builder.set(result, i32(-1));
    },
  );
  return builder.get(result);
}

function storedAs(type: Printed, letter: string | undefined): StoredArgument {
  if (!('kind' in type)) return { kind: 'literal', ...literalOf(type) };
  if (type.kind === 'numeric') return { kind: 'number', scalar: type.scalar, lanes: type.lanes };
  return letter === 's' ? { kind: 'string' } : { kind: 'number', scalar: 'u32', lanes: 1 };
}

function wordsOf(builder: Builder, value: Value): Value[] {
  if (value.type.kind === 'pointer') return [builder.add({ op: 'to_integer', type: U32, args: [value] })];
  const { lanes, bits, family } = asNumeric(value.type);
  return Array.from({ length: lanes }, (_, index) => builder.lane(value, index)).flatMap((lane) => {
    if (bits === 64) {
      const pair = builder.bitcast(numeric('u32', 2), lane);
      return [builder.lane(pair, 0), builder.lane(pair, 1)];
    }
    return [family === 'float' ? builder.bitcast(U32, builder.convert(F32, lane)) : builder.convert(U32, lane)];
  });
}

function storeWords(builder: Builder, target: Value, words: readonly Value[]): void {
  for (const [index, word] of words.entries()) builder.store(builder.offset(target, 4 * index), word, 4);
}

/** Copies up to and with the terminator, as far as there is room. */
function copyString(builder: Builder, target: Value, source: Value): void {
  const byte = numeric('u8');
  const position: Variable = { name: 'position', type: U32 };
  builder.set(position, u32(0));
  builder.loop('characters', (label) => {
    const at = builder.get(position);
    const character = builder.load(byte, builder.offset(source, at), 1);
    builder.store(builder.offset(target, at), character, 1);
    builder.breakIf(builder.op('or', builder.op('eq', character, 0), builder.op('eq', at, STRING_BYTES - 1)), label);
    builder.set(position, builder.op('add', at, 1));
  });
}
