import { type Code, code, joined, reducible } from './code';
import type { CType } from './types';

/** Statements that mix every bit of an object, but for padding, into `h`. */
export function checksum(type: CType, text: string, depth = 0): Code {
  if (type.kind === 'array') {
    const index = `k${depth}`;
    const inner = checksum(type.element, `${text}[${index}]`, depth + 1);
    return code`for (int ${index} = 0; ${index} < ${type.length}; ${index}++) { ${inner}}\n`;
  }
  if (type.kind !== 'integer') {
    const fields = type.kind === 'union' ? type.fields.slice(0, 1) : type.fields;
    return fields.map((field, index) => checksum(field, `${text}.f${index}`, depth));
  }
  const lanes = Array.from({ length: type.lanes }, (_, lane) =>
    type.lanes > 1 ? `${text}.s${lane.toString(16)}` : text,
  );
  const words = lanes.flatMap((lane) => (type.bits === 64 ? [lane, `(${lane} >> 32)`] : [lane]));
  return reducible([
    joined(
      words.map((word) => `h = h * 33 + (uint)${word};`),
      ' ',
    ),
    '\n',
  ]);
}
