import type { Effect, Value } from './nodes';

/** The effect that a target's operation, or a function that a target's pass made, declares. `none` for other nodes. */
export function declaredEffect(value: Value): Effect {
  if (value.op === 'target') return value.operation.effect;
  return value.op === 'call' ? (value.callee.effect ?? 'none') : 'none';
}
