import type { KernelReflection, ParameterReflection, TypeLayout, TypeQualifier } from '../reflection';
import type { Summary } from './call-graph';
import type { Token } from './preprocess/token';
import type { FunctionSymbol, VariableSymbol } from './tree';
import {
  alignOf,
  declarationText,
  isComplete,
  type Qualified,
  SCALAR_NAMES,
  sizeOf,
  type Type,
  typeName,
} from './types';

export function reflectKernel(
  kernel: FunctionSymbol,
  summary: Summary,
  allowsPartialGroups: boolean,
): KernelReflection {
  const { name, requiredLocalSize, attributes = [] } = kernel;
  const at = kernel.at as Token;
  const parameters = (kernel.definition?.parameters ?? []).map((parameter, index) =>
    reflectParameter(parameter, index, summary),
  );
  const localVariables = [...summary.localVariables];
  return {
    name,
    place: at.file.position(at.start),
    parameters,
    ...(requiredLocalSize && { requiredLocalSize }),
    ...(attributes.length > 0 && { attributes: attributes.join(' ') }),
    observesGroup:
      summary.observesGroup || localVariables.length > 0 || parameters.some(({ kind }) => kind === 'local'),
    localMemoryBytes: localVariables.reduce((sum, { declared }) => sum + sizeOf(declared.type), 0),
    usesDouble: summary.firstDouble !== undefined,
    usesPrintf: summary.usesPrintf,
    ...(kernel.usesProgramVariables && { usesProgramVariables: true }),
    ...(allowsPartialGroups && { allowsPartialGroups }),
  };
}

function reflectParameter(parameter: VariableSymbol, index: number, summary: Summary): ParameterReflection {
  const { type } = parameter.declared;
  const name = parameter.name || `arg${index}`;
  const common = {
    name,
    declaration: declarationText(parameter.declared, name),
    typeName: parameter.writtenType,
    typeQualifiers: typeQualifiers(parameter.declared),
  };
  if (type.kind === 'sampler') return { ...common, kind: 'sampler' };
  if (type.kind === 'image') {
    const { shape, isDepth, multisample, access } = type;
    const channels = [...(summary.channels.get(parameter) ?? [])].sort();
    return { ...common, kind: 'image', imageType: shape, depth: isDepth, multisample, access, channels };
  }
  if (type.kind !== 'pointer') return { ...common, kind: 'value', type: layoutOf(type) };
  const { space, isConst } = type.target;
  const element = layoutOf(type.target.type);
  if (space === 'local') return { ...common, kind: 'local', element };
  const constant = space === 'constant';
  return { ...common, kind: 'buffer', space: constant ? space : 'global', readOnly: constant || isConst, element };
}

function typeQualifiers({ type, isRestrict }: Qualified): TypeQualifier[] {
  if (type.kind !== 'pointer') return [];
  const { isConst, isVolatile, space } = type.target;
  const qualifiers: TypeQualifier[] = [];
  if (isConst || space === 'constant') qualifiers.push('const');
  if (isRestrict) qualifiers.push('restrict');
  if (isVolatile) qualifiers.push('volatile');
  return qualifiers;
}

const layouts = new WeakMap<Type, TypeLayout>();

function layoutOf(type: Type): TypeLayout {
  const layout = layouts.get(type) ?? describe(type);
  layouts.set(type, layout);
  return layout;
}

function describe(type: Type): TypeLayout {
  const common = { name: typeName(type), size: isComplete(type) ? sizeOf(type) : 1, align: alignOf(type) };
  if (type.kind === 'number') {
    const { ir, enumerators } = type;
    return {
      ...common,
      kind: 'number',
      scalar: SCALAR_NAMES[ir.scalar],
      lanes: ir.lanes,
      ...(enumerators && { enumerators }),
    };
  }
  if (type.kind === 'array' && type.length !== undefined) {
    return { ...common, kind: 'array', element: layoutOf(type.element), length: type.length };
  }
  if (type.kind !== 'record' || !type.fields) return { ...common, kind: 'opaque' };
  // The members of an anonymous struct or union are its owner's.
  const fields = type.fields.flatMap(({ name, offset, type: member }) => {
    const layout = layoutOf(member);
    if (name !== '' || !('fields' in layout)) return [{ name, offset, type: layout }];
    return layout.fields.map((field) => ({ ...field, offset: offset + field.offset }));
  });
  return { ...common, kind: type.keyword, fields };
}
