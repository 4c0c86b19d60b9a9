/** An argument in the shape of its type: a number for each lane and field, with defaults for those that are missing. */
import type { TypeLayout } from '@texelcl/compiler';
import { CLOCK } from '../project/inputs';
import { own } from '../project/project';

export type NumberLayout = Extract<TypeLayout, { kind: 'number' }>;

const LIST_OF_NUMBERS = /^[[(]?[-+\d.e\s]+(,[-+\d.e\s]+)+[\])]?$/;

export function isFloat(type: TypeLayout): boolean {
  return type.kind === 'number' && ['half', 'float', 'double'].includes(type.scalar);
}

/** An `int width` and an `int height` start as the sides of `picture`. Text is kept, for the job to read or refuse. */
export function fitValue(type: TypeLayout, name: string, given: unknown, picture: string | undefined): unknown {
  const value = given === '' ? undefined : given;
  switch (type.kind) {
    case 'number': {
      if (type.lanes === 1) return fitNumber(type, name, [value].flat()[0], picture);
      // One text may stand for the whole vector, as `hex:...` and arithmetic do.
      if (typeof value === 'string' && value !== CLOCK && !LIST_OF_NUMBERS.test(value)) return value;
      const lanes = lanesOf(value, type.lanes);
      return Array.from({ length: type.lanes }, (_, lane) =>
        fitValue({ ...type, lanes: 1 }, name, lanes[lane], picture),
      );
    }
    case 'array':
      if (typeof value === 'string') return value;
      return Array.from({ length: type.length }, (_, index) =>
        fitValue(type.element, name, Array.isArray(value) ? value[index] : undefined, picture),
      );
    case 'struct':
    case 'union': {
      if (typeof value === 'string') return value;
      const record = typeof value === 'object' && value ? (value as Record<string, unknown>) : {};
      const chosen = type.fields.find((field) => Object.hasOwn(record, field.name));
      const fields = type.kind === 'struct' ? type.fields : chosen ? [chosen] : type.fields.slice(0, 1);
      const fitted = fields.map((field) => [
        field.name,
        fitValue(field.type, field.name, own(record, field.name), picture),
      ]);
      return Object.fromEntries(fitted);
    }
    case 'opaque':
      return value ?? 0;
  }
}

/** A job may give a vector as a list, as `"1,2"`, or as one number for every lane. */
function lanesOf(value: unknown, count: number): unknown[] {
  const isList = typeof value === 'string' && value !== CLOCK;
  const lanes = isList ? value.replace(/[[\]()]/g, '').split(',') : [value].flat();
  return lanes.length === 1 ? Array(count).fill(lanes[0]) : lanes;
}

function fitNumber(type: NumberLayout, name: string, value: unknown, picture: string | undefined): number | string {
  if (typeof value === 'number' || typeof value === 'boolean')
    return isFloat(type) ? Number(value) : Math.round(Number(value));
  if (typeof value === 'string' && /^\s*-?\d{1,9}(\.\d+)?\s*$/.test(value))
    return fitNumber(type, name, Number(value), picture);
  if (typeof value === 'string' && (value !== CLOCK || isFloat(type))) return own(type.enumerators, value) ?? value;
  if (type.enumerators) return Object.values(type.enumerators)[0] ?? 0;
  if (name === CLOCK && isFloat(type)) return CLOCK;
  const side = /^(w|width|cols)$/i.test(name) ? 'width' : /^(h|height|rows)$/i.test(name) ? 'height' : undefined;
  return side && picture ? `${picture}.${side}` : 1;
}
