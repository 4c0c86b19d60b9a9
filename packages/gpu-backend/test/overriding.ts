/** The same real WebGPU object with some members replaced. */
export function overriding<Real extends object>(real: Real, members: Partial<Real>): Real {
  return new Proxy(real, {
    get(target, name) {
      const value = members[name as keyof Real] ?? target[name as keyof Real];
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}
