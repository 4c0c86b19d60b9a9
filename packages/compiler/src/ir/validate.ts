import { isJump } from './builder';
import { InternalError } from './internal-error';
import type { Body, IrFunction, Label, Node, Parameter, Value } from './nodes';
import { isOperator, OPERATORS, type Operator } from './operators';
import { printBody } from './print';
import { accessBytes, BOOL, I32, IMAGE, isInteger, numeric, POINTER, SAMPLER, type Type, U32, VOID } from './types';
import { childBodies } from './walk';

/**
 * Checks the rules of `nodes.ts` in a function and all that it calls. Throws an `InternalError`. `implicit` are
 * parameters that a target gives to every function.
 */
export function validateFunction(
  fn: IrFunction,
  checked = new Set<IrFunction>(),
  implicit: readonly Parameter[] = [],
): void {
  if (checked.has(fn)) return;
  checked.add(fn);
  const visible = new Set<Value>([...implicit, ...fn.parameters]);
  const labels = new Set<Label>();

  const check = (body: Body): void => {
    body.forEach((node, index) => {
      const fault =
        (visible.has(node) && 'stands twice') ||
        (node.args.some((arg) => arg.op !== 'const' && !visible.has(arg)) && 'uses a value that is out of scope') ||
        (isJump(node) && index < body.length - 1 && 'does not end its list') ||
        (node.op === 'break' && !labels.has(node.label) && 'names no enclosing label') ||
        undeclaredProperty(node) ||
        (!isWellTyped(node, fn.result) && `is ill-typed (${node.args.map((arg) => arg.type.name).join(', ')})`);
      if (fault) throw new InternalError(`in ${fn.name}, \`${printBody([node]).split('\n')[0]}\` ${fault}`);
      if (node.op === 'call') validateFunction(node.callee, checked, implicit);
      const label = node.op === 'block' || node.op === 'loop' ? node.label : undefined;
      if (label) labels.add(label);
      childBodies(node).forEach(check);
      if (label) labels.delete(label);
      visible.add(node);
    });
    for (const node of body) visible.delete(node);
  };
  check(fn.body);
}

/** As `validateFunction`, for a kernel's body after lowering. */
export function validateBody(body: Body, implicit: readonly Parameter[] = []): void {
  validateFunction({ name: 'kernel', parameters: [], result: VOID, body, library: false }, new Set(), implicit);
}

type BaseProperty = 'op' | 'type' | 'args' | 'place';
type PropertiesOf<Op, Each = Node> = Each extends { op: infer Ops } ? (Op extends Ops ? keyof Each : never) : never;

/** The properties of each kind of node, besides those that all have. */
const PROPERTIES: { readonly [Op in Node['op']]?: readonly Exclude<PropertiesOf<Op>, BaseProperty>[] } = {
  swizzle: ['lanes'],
  insert: ['lane'],
  get: ['variable'],
  set: ['variable'],
  call: ['callee'],
  if: ['ifTrue', 'ifFalse'],
  switch: ['cases', 'otherwise'],
  block: ['label', 'body'],
  loop: ['label', 'body', 'unroll', 'bounded'],
  break: ['label'],
  report: ['finding', 'message'],
  address: ['root'],
  load: ['align', 'volatile'],
  store: ['align', 'volatile'],
  atomic: ['operator'],
  work_query: ['query'],
  image_field: ['field'],
  sampler_field: ['field'],
  setting: ['setting'],
  image_access: ['access'],
  read: ['root', 'align', 'volatile', 'inBounds', 'guarded'],
  write: ['root', 'align', 'volatile', 'inBounds', 'guarded'],
  update: ['root', 'operator', 'guarded'],
  id: ['id', 'dimension'],
  texture: ['access', 'parameter'],
  target: ['operation'],
};

function undeclaredProperty(node: Node): string | undefined {
  const declared: readonly string[] = ['op', 'type', 'args', 'place', ...(PROPERTIES[node.op] ?? [])];
  const found = Object.entries(node).find(([key, value]) => value !== undefined && !declared.includes(key));
  return found && `has the undeclared property '${found[0]}'`;
}

function isWellTyped(node: Node, result: Type): boolean {
  const types = node.args.map((arg) => arg.type);
  const [first, second] = types;
  const { type } = node;
  const are = (...expected: Type[]): boolean =>
    types.length === expected.length && types.every((each, index) => each === expected[index]);
  const storable = (each: Type): boolean => each === POINTER || (each.kind === 'numeric' && each.family !== 'bool');
  if (isOperator(node.op)) return fitsOperator(node.op, type, types);
  switch (node.op) {
    case 'select':
      return are(BOOL, type, type) || (type.kind === 'numeric' && are(numeric('bool', type.lanes), type, type));
    case 'convert':
      return type.kind === 'numeric' && first?.kind === 'numeric' && first.lanes === type.lanes;
    case 'bitcast':
      return [type, first].every((t) => t !== POINTER && storable(t)) && accessBytes(first) === accessBytes(type);
    case 'construct': {
      if (type.kind !== 'numeric') return false;
      const lanes = types.reduce(
        (sum, t) => sum + (t.kind === 'numeric' && t.scalar === type.scalar ? t.lanes : 99),
        0,
      );
      return lanes === type.lanes || lanes === 1;
    }
    case 'swizzle':
      return (
        first?.kind === 'numeric' &&
        type === numeric(first.scalar, node.lanes.length) &&
        node.lanes.every((lane) => lane >= 0 && lane < first.lanes)
      );
    case 'insert':
      return type.kind === 'numeric' && are(type, numeric(type.scalar)) && node.lane < type.lanes;
    case 'get':
      return type === node.variable.type;
    case 'set':
      return are(node.variable.type);
    case 'call':
      return type === node.callee.result && are(...node.callee.parameters.map((parameter) => parameter.type));
    case 'target': {
      const { parameters, result, effect } = node.operation;
      return type === result && are(...parameters) && (result !== VOID || effect === 'writes');
    }
    case 'if':
      return are(BOOL);
    case 'switch':
    case 'sampler':
      return are(I32) || are(U32);
    case 'return':
      return result === VOID ? are() : are(result);
    case 'barrier':
    case 'address':
    case 'to_pointer':
      return are(U32);
    case 'offset':
      return are(POINTER, U32);
    case 'to_integer':
    case 'address_space':
      return are(POINTER) && type === U32;
    case 'load':
    case 'read':
      return are(node.op === 'load' ? POINTER : U32) && storable(type);
    case 'store':
    case 'write':
      return are(node.op === 'store' ? POINTER : U32, second) && storable(second);
    case 'atomic':
    case 'update': {
      const place = node.op === 'atomic' ? POINTER : U32;
      return (
        [4, 8].includes(accessBytes(type)) && (node.operator === 'cmpxchg' ? are(place, type, type) : are(place, type))
      );
    }
    case 'image_field':
    case 'image_data':
      return are(IMAGE);
    case 'sampler_field':
      return are(SAMPLER);
    case 'image_access':
    case 'texture': {
      const image = node.op === 'texture' ? [] : [IMAGE];
      if (node.access === 'sample') return are(...image, numeric('f32', 3), numeric('f32'), I32);
      return are(...image, numeric('i32', 3), I32, ...(node.access === 'store' ? types.slice(-1) : []));
    }
    default:
      return true;
  }
}

function fitsOperator(op: Operator, result: Type, types: readonly Type[]): boolean {
  const { arity, on, compares } = OPERATORS[op];
  const [type] = types;
  if (types.length !== arity || type.kind !== 'numeric' || types.some((each) => each !== type)) return false;
  const { family, lanes } = type;
  const fits = {
    any: true,
    number: family !== 'bool',
    integer: isInteger(type),
    float: family === 'float',
    bits: family !== 'float',
  };
  return fits[on] && result === (compares ? numeric('bool', lanes) : type);
}
