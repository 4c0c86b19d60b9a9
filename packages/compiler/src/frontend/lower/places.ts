/** Objects: where variables are kept, and reading and writing what an lvalue designates. */
import { constant } from '../../ir/constants';
import type { Value, Variable } from '../../ir/nodes';
import { asNumeric, numeric } from '../../ir/types';
import type { Token } from '../preprocess/token';
import { type Expression, hasStaticStorage, type VariableSymbol } from '../tree';
import { irType, isAggregate, type NumberType, numberType, type PointerType, sizeOf, type Type } from '../types';
import { dataRoot, isPlainData } from './constant-data';
import type { Lowering, Storage } from './context';
import { type Address, addressOfType, advance, clear, copy, load, store, UNROLLED_BYTES, zeroOf } from './memory';

/** An evaluated lvalue. Evaluating it once lets `a[i++] += 1` read and write the same object. */
export type Place =
  | { readonly kind: 'value'; readonly value: Value }
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'memory'; readonly address: Address; readonly type: Type }
  | { readonly kind: 'lanes'; readonly vector: Place; readonly type: NumberType; readonly lanes: readonly number[] }
  /** A lane that is chosen at run time. */
  | { readonly kind: 'lane'; readonly vector: Place; readonly index: Value };

/** A `const` table in a function is the same in every work-item, so it need not be built in each. */
function isTable({ declared, initializer }: VariableSymbol): boolean {
  return declared.isConst && !declared.isVolatile && isAggregate(declared.type) && isPlainData(initializer);
}

function storageOf(lowering: Lowering, variable: VariableSymbol): Storage {
  let storage = lowering.storage.get(variable);
  if (storage) return storage;
  const { type, space } = variable.declared;
  const name = variable.name || 'literal';
  if (hasStaticStorage(variable) || isTable(variable)) storage = { kind: 'root', root: dataRoot(variable) };
  else if (space === 'local') {
    // Several functions of the library share one local array.
    variable.localRoot ??= { kind: 'local', name, bytes: sizeOf(type) };
    storage = { kind: 'root', root: variable.localRoot };
  } else if (variable.addressTaken || isAggregate(type)) {
    storage = { kind: 'root', root: { kind: 'private', name, bytes: sizeOf(type) } };
  } else storage = { kind: 'variable', variable: { name, type: irType(type) } };
  lowering.storage.set(variable, storage);
  return storage;
}

export function variablePlace(lowering: Lowering, variable: VariableSymbol): Place {
  const { bufferOffset } = variable.linkedTo ?? variable;
  const storage: Storage =
    bufferOffset === undefined
      ? storageOf(lowering, variable)
      : { kind: 'indirect', pointer: lowering.builder.offset(lowering.programVariables as Value, bufferOffset) };
  if (storage.kind === 'value' || storage.kind === 'variable') return storage;
  const { type, isVolatile } = variable.declared;
  const pointer = storage.kind === 'root' ? lowering.builder.address(storage.root) : storage.pointer;
  return { kind: 'memory', address: addressOfType(pointer, type, isVolatile), type };
}

/** `addressOnly` says that the object will not be accessed through this expression. */
export function lowerPlace(lowering: Lowering, expression: Expression, addressOnly = false): Place {
  const { type } = expression;
  const memory = (address: Address): Place => {
    const volatile = expression.lvalue?.isVolatile ?? false;
    return { kind: 'memory', address: volatile ? { ...address, volatile } : address, type };
  };
  switch (expression.kind) {
    case 'literal':
      initialize(lowering, expression.variable);
      return variablePlace(lowering, expression.variable);
    case 'variable': {
      const { variable } = expression;
      // An `extern` sampler may be defined only after the function that uses it.
      if (type.kind === 'sampler' && variable.known) return lowerPlace(lowering, variable.known);
      return variablePlace(lowering, variable);
    }
    case 'dereference': {
      const address = addressOfType(lowering.value(expression.base), type);
      // A typedef may promise less alignment than its type has, which is how programs ask for unaligned vectors.
      const { align = address.align } = (expression.base.type as PointerType).target;
      return memory({ ...address, align: Math.min(align, address.align) });
    }
    case 'member':
      return memory(advance(lowering, lowerAddress(lowering, expression.base, addressOnly), expression.offset));
    case 'swizzle': {
      const { base, lanes } = expression;
      return { kind: 'lanes', vector: lowerPlace(lowering, base), type: base.type as NumberType, lanes };
    }
    case 'element': {
      const { kind, type: whole } = expression.base;
      const base = lowerPlace(lowering, expression.base, addressOnly);
      let index = lowering.value(expression.index);
      if (kind !== 'variable' && whole.kind === 'array' && whole.length)
        index = lowering.annotate({ kind: 'index', length: whole.length, addressOnly }, index, expression.at);
      if (base.kind !== 'memory') return { kind: 'lane', vector: base, index };
      return memory(advance(lowering, base.address, sizeOf(type), index));
    }
    default: {
      const value = lowering.value(expression);
      return isAggregate(type) ? memory(addressOfType(value, type)) : { kind: 'value', value };
    }
  }
}

/** Of an aggregate, or of an object whose address is taken. */
export function lowerAddress(lowering: Lowering, expression: Expression, addressOnly = false): Address {
  return (lowerPlace(lowering, expression, addressOnly) as Place & { kind: 'memory' }).address;
}

/** The value of an aggregate is its address. */
export function readPlace(lowering: Lowering, place: Place, at: Token): Value {
  const { builder } = lowering;
  switch (place.kind) {
    case 'value':
      return place.value;
    case 'variable':
      return builder.get(place.variable);
    case 'memory':
      if (isAggregate(place.type) || place.type.kind === 'void') return place.address.pointer;
      return load(lowering, place.address, place.type, at);
    case 'lanes': {
      const { vector, type } = place;
      const lanes = place.lanes.map((lane) => Math.min(lane, type.ir.lanes - 1));
      if (vector.kind !== 'memory' || lanes.length > 1) return builder.swizzle(readPlace(lowering, vector, at), lanes);
      const element = numberType(type.ir.scalar);
      return load(lowering, advance(lowering, vector.address, lanes[0] * sizeOf(element)), element, at);
    }
    case 'lane': {
      const vector = readPlace(lowering, place.vector, at);
      let value = builder.lane(vector, 0);
      for (let lane = 1; lane < asNumeric(vector.type).lanes; lane++) {
        value = builder.select(builder.op('eq', place.index, lane), builder.lane(vector, lane), value);
      }
      return value;
    }
  }
}

/** Not for aggregates, which are copied. */
export function writePlace(lowering: Lowering, place: Place, value: Value, at: Token): void {
  const { builder } = lowering;
  if (place.kind === 'variable') builder.set(place.variable, value);
  else if (place.kind === 'memory') store(lowering, place.address, value, at);
  else if (place.kind === 'lanes') {
    const { vector, type } = place;
    let whole = vector.kind === 'memory' ? undefined : readPlace(lowering, vector, at);
    place.lanes.forEach((lane, index) => {
      if (lane >= type.ir.lanes) return;
      const scalar = builder.lane(value, index);
      if (whole) whole = builder.insert(whole, scalar, lane);
      else if (vector.kind === 'memory')
        store(lowering, advance(lowering, vector.address, (lane * type.ir.bits) / 8), scalar, at);
    });
    if (whole) writePlace(lowering, vector, whole, at);
  } else if (place.kind === 'lane') {
    const whole = readPlace(lowering, place.vector, at);
    const type = asNumeric(whole.type);
    const lanes = Array.from({ length: type.lanes }, (_, lane) =>
      builder.select(builder.op('eq', place.index, lane), value, builder.lane(whole, lane)),
    );
    writePlace(lowering, place.vector, builder.construct(type, lanes), at);
  }
}

/** Gives a private variable its initial value: its initialiser's, or zero. */
export function initialize(lowering: Lowering, variable: VariableSymbol): void {
  const { initializer, at } = variable;
  const { type } = variable.declared;
  if (isTable(variable)) return;
  if (!isAggregate(type)) {
    const given = initializer?.[0]?.value;
    const value = given ? lowering.value(given) : zeroOf(lowering, type);
    const place = variablePlace(lowering, variable);
    const isUnset = !initializer && place.kind === 'variable';
    writePlace(
      lowering,
      place,
      isUnset ? lowering.annotate({ kind: 'unset', name: variable.name }, value, at) : value,
      at,
    );
    if (!initializer && place.kind === 'memory') markUnset(lowering, place.address, at);
    return;
  }
  const { address } = variablePlace(lowering, variable) as Place & { kind: 'memory' };
  const size = sizeOf(type);
  if (!initializer) {
    if (size <= UNROLLED_BYTES) clear(lowering, address, type, at);
    markUnset(lowering, address, at);
    return;
  }
  if (size > UNROLLED_BYTES && initializer.length > UNROLLED_BYTES / 4 && isPlainData(initializer)) {
    copy(lowering, address, addressOfType(lowering.builder.address(dataRoot(variable)), type), type, at);
    return;
  }
  const covered = initializer.reduce((end, part) => (part.offset === end ? end + sizeOf(part.type) : Number.NaN), 0);
  if (covered !== size) clear(lowering, address, type, at);
  for (const part of initializer) {
    const target = advance(lowering, address, part.offset);
    if (!part.value) clear(lowering, target, part.type, at);
    else if (isAggregate(part.type)) copy(lowering, target, lowerAddress(lowering, part.value), part.type, at);
    else store(lowering, target, lowering.value(part.value), at);
  }
}

/** The store is `volatile` so that the variable stays in memory, where each read of it keeps its place. */
function markUnset(lowering: Lowering, { pointer }: Address, at: Token): void {
  if (!lowering.annotates) return;
  const byte = lowering.annotate({ kind: 'unset-memory' }, constant(numeric('u8'), 0), at);
  store(lowering, { pointer, align: 1, volatile: true }, byte, at);
}
