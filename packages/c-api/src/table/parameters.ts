/** The kinds of parameter that the C API has. */

export interface Parameter {
  readonly name: string;
  /** In C: `const size_t *origin`. */
  readonly declaration: string;
  /** How it is passed. `size` is as wide as a pointer. */
  readonly type: 'int32' | 'uint32' | 'uint64' | 'size' | 'pointer';
  /** What the call will read through it, which a transport may send along. Anything else is asked for when needed. */
  readonly input?: Input;
}

export type Input =
  | { readonly kind: 'string' }
  /** `element` is a C type. `count` is a number, or the name of the parameter that gives it. Above `most`, it is an error. */
  | { readonly kind: 'array'; readonly element: string; readonly count: number | string; readonly most?: number };

function scalar(type: Parameter['type'], cType: string, name: string): Parameter {
  return { name, declaration: `${cType} ${name}`, type };
}

export const int = (name: string): Parameter => scalar('int32', 'cl_int', name);
/** Also enumerations, and `cl_bool`. */
export const uint = (name: string): Parameter => scalar('uint32', 'cl_uint', name);
export const bitfield = (name: string): Parameter => scalar('uint64', 'cl_bitfield', name);
export const size = (name: string): Parameter => scalar('size', 'size_t', name);
export const handle = (cType: string, name: string): Parameter => scalar('pointer', cType, name);

/** An output, user data, or memory that a transfer reaches when its turn comes. */
export function pointer(target: string, name: string): Parameter {
  return { name, declaration: `${target} *${name}`, type: 'pointer' };
}

export function string(name: string): Parameter {
  return { ...pointer('const char', name), input: { kind: 'string' } };
}

export function array(element: string, name: string, count: number | string, most?: number): Parameter {
  const target = element.endsWith('*') ? element : `const ${element}`;
  return { ...pointer(target, name), input: { kind: 'array', element, count, most } };
}

export function callback(name: string, parameters: string): Parameter {
  return { name, declaration: `void(CL_CALLBACK *${name})(${parameters})`, type: 'pointer' };
}
