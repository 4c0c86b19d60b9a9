/** What may be declared where (OpenCL C, "Address Space Qualifiers" and "Restrictions"). */
import { alignUp } from '../../launch-block';
import { LIMITS } from '../limits';
import type { Token } from '../preprocess/token';
import { type FunctionSymbol, hasStaticStorage, type Initializer, type VariableSymbol } from '../tree';
import {
  type AddressSpace,
  alignOf,
  depthOf,
  type Field,
  innermostElement,
  isComplete,
  isHandle,
  type Qualified,
  type RecordType,
  sameQualified,
  sameType,
  sizeOf,
  type Type,
  typeName,
} from '../types';
import type { Checker } from './checker';
import { isStatic } from './static-values';

export type StorageClass = 'typedef' | 'extern' | 'static';

export interface Parameter {
  /** Its name or, without one, its first token. */
  readonly at: Token;
  readonly name: string;
  readonly declared: Qualified;
  readonly writtenType?: string;
}

export interface Member extends Parameter {
  readonly packed: boolean;
  readonly align: number | undefined;
}

export function checkSize(checker: Checker, type: Type, at: Token): void {
  if (depthOf(type) > LIMITS.nesting) {
    checker.diagnostics.fatal('limit-exceeded', at, `types are nested more than ${LIMITS.nesting} deep`);
  }
  if (sizeOf(type) > LIMITS.objectBytes) {
    checker.diagnostics.fatal('limit-exceeded', at, `this type takes more than ${LIMITS.objectBytes} bytes`);
  }
}

/** Lays out a struct or union. */
export function completeRecord(
  checker: Checker,
  record: RecordType,
  members: readonly Member[],
  attributes: { readonly packed?: boolean; readonly align?: number | undefined; readonly maxAlign: number },
  at: Token,
): void {
  const fields: Field[] = [];
  record.align = attributes.align ?? 1;
  for (const member of members) {
    const { name, declared } = member;
    const { type } = declared;
    const flexible = type.kind === 'array' && member === members.at(-1) && members.length > 1;
    if (isHandle(type)) checker.error('invalid-type', member.at, `a member cannot have the type '${typeName(type)}'`);
    else if (declared.space) checker.error('address-space', member.at, 'a member cannot have an address space');
    else if (!isComplete(type) && !flexible) {
      checker.error('incomplete-type', member.at, `member '${name}' has the incomplete type '${typeName(type)}'`);
      continue;
    }
    for (const each of name === '' && type.kind === 'record' ? type.fieldIndex.keys() : [name]) {
      if (record.fieldIndex.has(each))
        checker.redefinition(member.at, `there is already a member '${each}'`, undefined);
      record.fieldIndex.set(each, fields.length);
    }
    const natural = attributes.packed || member.packed ? 1 : (declared.align ?? alignOf(type));
    const align = Math.min(Math.max(natural, member.align ?? 1), attributes.maxAlign);
    const offset = record.keyword === 'union' ? 0 : alignUp(record.size, align);
    fields.push({ ...declared, name, offset });
    record.size = Math.max(record.size, offset + sizeOf(type));
    record.align = Math.max(record.align, align);
    const element = innermostElement(type);
    record.hasConstMember ||= declared.isConst || (element.kind === 'record' && element.hasConstMember);
    record.depth = Math.max(record.depth, depthOf(type) + 1);
  }
  record.size = alignUp(record.size, record.align);
  record.fields = fields;
  checkSize(checker, record, at);
}

export function declareTypedef(checker: Checker, name: Token, declared: Qualified): void {
  const previous = checker.names.findHere(name.text);
  if (previous?.kind === 'typedef' && sameQualified(previous.declared, declared)) return;
  const { type } = declared;
  if (type.kind === 'record' && type.name === `unnamed ${type.keyword}`) type.name = name.text;
  const unnamedEnum = type.kind === 'number' && type.name === 'unnamed enum';
  const named = unnamedEnum ? { ...declared, type: { ...type, name: name.text } } : declared;
  checker.declare(name, { kind: 'typedef', at: name, declared: named });
}

/** Where a variable lives. Reports one that cannot be declared here. */
function variableSpace(
  checker: Checker,
  name: Token,
  declared: Qualified,
  storage: StorageClass | undefined,
): AddressSpace {
  const { type, space, isConst } = declared;
  const subject = `'${name.text}'`;
  const refuse = (message: string, help?: string): void => void checker.error('address-space', name, message, { help });
  const { current, dialect } = checker;
  if (type.kind === 'error' || dialect.isLibrary) return space ?? 'private';
  if (type.kind === 'sampler') {
    if (space === 'global' || space === 'local') refuse(`a sampler cannot be in ${space} memory`);
    else if (!current && !isConst && space !== 'constant') refuse(`the sampler ${subject} must be const or constant`);
    return 'constant';
  }
  if (current && storage === 'static' && dialect.version < 200) {
    checker.error('invalid-declaration', name, 'a variable in a function cannot be static before OpenCL C 2.0');
    return space ?? 'private';
  }
  if (!current || storage) {
    if (space === 'constant') return space;
    if (dialect.version < 200 || (space ?? 'global') !== 'global') {
      refuse(`${subject} outlives a kernel, so it must be in constant memory`, "declare it 'constant'");
      return 'constant';
    }
    if (!isConst && !checker.hasFeature('program_scope_global_variables')) {
      checker.error('unsupported', name, 'this device has no program-scope variables that can change');
    }
    return 'global';
  }
  if (space === 'global' || space === 'generic') {
    refuse(`a variable in a function cannot be in ${space} memory`);
    return 'private';
  }
  if ((space === 'local' || space === 'constant') && !(current.symbol.isKernel && checker.names.depth === 1)) {
    refuse(`the ${space} variable ${subject} must be declared in the outermost block of a kernel`);
  }
  return space ?? 'private';
}

/** Brings a variable into scope, where its own initialiser can see it. */
export function declareVariable(
  checker: Checker,
  name: Token,
  given: Qualified,
  storage: StorageClass | undefined,
): VariableSymbol {
  if (given.type.kind === 'image') checker.error('invalid-declaration', name, 'an image can only be a parameter');
  checker.checkValueType(innermostElement(given.type), name);
  const declared = { ...given, space: variableSpace(checker, name, given, storage) };
  const previous = storage === 'extern' ? checker.names.find(name.text) : checker.names.findHere(name.text);
  const repeats = previous?.kind === 'variable' && hasStaticStorage(previous);
  if (repeats && (storage === 'extern' || !previous.initializer) && sameType(previous.declared.type, given.type)) {
    if (isComplete(given.type)) previous.declared = declared;
    return previous;
  }
  const isExternal = storage === 'extern' || (!storage && !checker.current);
  const variable: VariableSymbol = { kind: 'variable', name: name.text, at: name, declared, isExternal };
  checker.declare(name, variable);
  if (hasStaticStorage(variable)) checker.staticVariables.push(variable);
  if (declared.space === 'local') checker.current?.definition.localVariables.push(variable);
  return variable;
}

/** Ends a variable's definition. `type` is its type once the initialiser has given an array its length. */
export function defineVariable(
  checker: Checker,
  variable: VariableSymbol,
  type: Type,
  initializer: Initializer | undefined,
): void {
  const { at, declared } = variable;
  const subject = variable.name ? `'${variable.name}'` : 'this literal';
  variable.declared = { ...declared, type };
  variable.initializer = initializer;
  variable.isDefined = true;
  checkSize(checker, type, at);
  if (!isComplete(type)) checker.error('incomplete-type', at, `${subject} has the incomplete type '${typeName(type)}'`);
  else if (!initializer) {
    if (declared.space === 'constant') checker.error('invalid-initializer', at, `${subject} needs an initialiser`);
    else if (declared.space === 'private') checker.unset?.declare(variable);
  } else if (declared.space === 'local') {
    checker.error('invalid-initializer', at, `the local variable ${subject} cannot have an initialiser`);
  } else if (type.kind === 'sampler') {
    variable.known = initializer[0]?.value;
    const source = variable.known;
    const fixed = source?.kind === 'convert' || (source?.kind === 'variable' && source.variable !== variable);
    if (!fixed && source?.kind !== 'error')
      checker.error('not-constant', at, 'a sampler must be a constant or a parameter');
  } else {
    const varying = hasStaticStorage(variable) && initializer.find(({ value }) => value && !isStatic(value))?.value;
    if (varying) checker.error('not-constant', varying.at, `the initialiser of ${subject} must be a constant`);
    const fixed = (declared.isConst || declared.space === 'constant') && !declared.isVolatile;
    const value = initializer[0]?.value;
    if (fixed && type.kind === 'number' && value?.kind === 'constant') variable.known = value;
  }
}

interface FunctionDeclaration {
  readonly name: Token;
  readonly result: Qualified;
  readonly parameters: readonly Parameter[];
  readonly isKernel: boolean;
  readonly overloadable: boolean;
  readonly requiredLocalSize: readonly [number, number, number] | undefined;
  readonly storage: StorageClass | undefined;
  readonly isInline: boolean;
  readonly attributes: readonly string[];
}

export function declareFunction(checker: Checker, declaration: FunctionDeclaration): FunctionSymbol {
  const { name, result, isKernel, overloadable, requiredLocalSize } = declaration;
  checkSignature(checker, declaration);
  const parameters = declaration.parameters.map(({ declared }) => declared);
  const overloads = checker.functions.get(name.text) ?? [];
  checker.functions.set(name.text, overloads);
  if (checker.names.findHere(name.text)?.kind !== 'functions')
    checker.declare(name, { kind: 'functions', at: name, overloads });
  const fresh: FunctionSymbol = { name: name.text, at: name, result: result.type, parameters, overloadable, isKernel };
  const same = overloads.find((other) => sameParameters(other, fresh));
  const rival = same
    ? !sameType(same.result, result.type) && same
    : overloads.find((other) => (!overloadable && !other.overloadable) || (isKernel && other.isKernel));
  if (rival) {
    checker.redefinition(name, `'${name.text}' is already declared with another type`, rival.at);
    return fresh;
  }
  if (!same && overloads.push(fresh) > LIMITS.overloads) {
    checker.diagnostics.fatal('limit-exceeded', name, `'${name.text}' has more than ${LIMITS.overloads} overloads`);
  }
  const symbol = same ?? fresh;
  symbol.isKernel ||= isKernel;
  symbol.requiredLocalSize ??= requiredLocalSize;
  symbol.linkage = linkageOf(declaration, symbol.linkage);
  if (symbol.isKernel) symbol.attributes = [...new Set([...(symbol.attributes ?? []), ...declaration.attributes])];
  if (requiredLocalSize && !symbol.isKernel)
    checker.error('invalid-attribute', name, 'reqd_work_group_size is for kernels');
  return symbol;
}

/** `static` holds for later declarations too. A kernel is always external. */
function linkageOf(
  { storage, isInline, isKernel }: FunctionDeclaration,
  earlier: FunctionSymbol['linkage'],
): FunctionSymbol['linkage'] {
  if (storage === 'static' || earlier === 'internal') return 'internal';
  return (isInline || earlier === 'inline') && !isKernel ? 'inline' : 'external';
}

export function sameParameters(a: FunctionSymbol, b: FunctionSymbol): boolean {
  return (
    a.parameters.length === b.parameters.length &&
    a.parameters.every(({ type }, i) => sameType(type, b.parameters[i].type))
  );
}

function checkSignature(checker: Checker, { name, result, parameters, isKernel, storage }: FunctionDeclaration): void {
  if (result.space) checker.error('address-space', name, 'a return value cannot have an address space');
  if (isHandle(result.type) || result.type.kind === 'array') {
    checker.error('invalid-type', name, `a function cannot return '${typeName(result.type)}'`);
  }
  checker.checkValueType(result.type, name);
  if (name.text === 'main') checker.error('invalid-declaration', name, "a function cannot be called 'main'");
  for (const { at, declared } of parameters) {
    checker.checkValueType(declared.type, at);
    if ((declared.space ?? 'private') !== 'private' && declared.type.kind !== 'error') {
      checker.error('address-space', at, `a parameter cannot itself be in ${declared.space} memory`);
    }
    const fault = isKernel && kernelParameterFault(checker, declared.type);
    if (fault) checker.error('invalid-kernel', at, `a kernel's parameter cannot be ${fault}`);
  }
  if (!isKernel) return;
  if (result.type.kind !== 'void' && result.type.kind !== 'error')
    checker.error('invalid-kernel', name, 'a kernel must return void');
  if (storage === 'static') checker.error('invalid-kernel', name, 'a kernel cannot be static');
}

/** The types whose size the host cannot know. */
const DEVICE_ONLY_TYPES = new Set(['bool', 'size_t', 'ptrdiff_t', 'intptr_t', 'uintptr_t', 'event_t']);

function kernelParameterFault(checker: Checker, type: Type): string | undefined {
  if (type.kind === 'pointer') {
    const { space, type: target } = type.target;
    if (space === 'private' || space === 'generic') return "a pointer without 'global', 'constant' or 'local'";
    return target.kind === 'pointer' && checker.dialect.version < 200 ? 'a pointer to a pointer' : undefined;
  }
  const parts = new Set<Type>([type]);
  for (const part of parts) {
    if (part.kind === 'pointer' || (part.kind === 'number' && DEVICE_ONLY_TYPES.has(part.name))) {
      return `${part === type ? 'of type' : 'a struct or union that holds'} '${typeName(part)}'`;
    }
    if (part.kind === 'record') for (const field of part.fields ?? []) parts.add(innermostElement(field.type));
  }
  return undefined;
}
