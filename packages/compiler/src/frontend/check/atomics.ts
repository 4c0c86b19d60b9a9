/** Holds calls of atomic functions to what the device can do (OpenCL C, "Atomic Functions", "Restrictions"). */
import type { Token } from '../preprocess/token';
import { STANDARD_CONSTANTS } from '../standard-constants';
import type { Call, Expression } from '../tree';
import type { Checker } from './checker';
import { scalarValue } from './fold';

/** The functions that take no order, and are sequentially consistent. */
const IMPLICIT_ORDER = /^atomic_(load|store|exchange|fetch|compare|flag)(?!.*_explicit$)/;

export function checkAtomicCall(checker: Checker, { callee, args, at }: Call): void {
  const argumentsOf = (typeName: string): Expression[] =>
    args.filter((_, index) => {
      const { type } = callee.parameters[index];
      return type.kind === 'number' && type.name === typeName;
    });
  const [orders, scopes] = [argumentsOf('memory_order'), argumentsOf('memory_scope')];
  const hasEveryOrder = checker.dialect.profile.features.includes('__opencl_c_atomic_order_seq_cst');
  const isRelaxed = (order: Expression): boolean => is(order, 'memory_order_relaxed');

  if (callee.name === 'atomic_work_item_fence') {
    if (!hasEveryOrder) checkFence(checker, orders[0], scopes[0], at);
    return;
  }
  const { type } = callee.parameters[0];
  const isWide = type.kind === 'pointer' && type.target.type.kind === 'number' && type.target.type.ir.bits === 64;
  if (isWide && !checker.dialect.profile.extensions.includes('cl_khr_int64_base_atomics')) {
    checker.uses.refusals.push({ at, message: 'this device has no 64-bit atomics', help: 'run the kernel on the CPU' });
  }
  if (!hasEveryOrder && (IMPLICIT_ORDER.test(callee.name) || !orders.every(isRelaxed))) {
    checker.uses.refusals.push({
      at,
      message: 'on this device atomics have only the order memory_order_relaxed',
      help: 'pass that constant to the _explicit form of the function, or run the kernel on the CPU',
    });
  }
}

function checkFence(checker: Checker, order: Expression, scope: Expression, at: Token): void {
  if (is(order, 'memory_order_relaxed') || is(scope, 'memory_scope_work_item')) return;
  if (is(order, 'memory_order_seq_cst')) {
    const help = 'use memory_order_acq_rel or a barrier, or run the kernel on the CPU';
    checker.uses.refusals.push({ at, message: 'on this device a fence cannot be memory_order_seq_cst', help });
  } else if (!is(scope, 'memory_scope_work_group')) {
    checker.diagnostics.advise('unsupported', at, 'on this device a fence orders nothing between work-groups');
  }
}

function is(argument: Expression, name: string): boolean {
  return scalarValue(argument) === Number(STANDARD_CONSTANTS.get(name)?.value);
}
