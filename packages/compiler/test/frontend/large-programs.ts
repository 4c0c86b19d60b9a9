const times = (count: number, piece: (index: number) => string, separator = ' '): string =>
  Array.from({ length: count }, (_, index) => piece(index)).join(separator);
const kernel = (body: string): string => `kernel void k(global int *o, int x) { ${body} }`;

/** Valid programs of any length, each long in one way. */
export const LONG_PROGRAMS: Record<string, (count: number) => string> = {
  statements: (n) => kernel(times(n, (i) => `int v${i} = x * ${i}; o[${i}] = v${i};`)),
  'else if': (n) => kernel(`${times(n, (i) => `if (x == ${i}) *o = ${i}; else`)} *o = 0;`),
  sum: (n) => kernel(`*o = ${times(n, (i) => `o[${i}]`, ' + ')};`),
  'logical chain': (n) => kernel(`*o = ${times(n, (i) => `o[${i}]`, ' && ')};`),
  'conditional chain': (n) => kernel(`*o = ${times(n, (i) => `x == ${i} ? o[${i}] :`)} 0;`),
  'conditional chain of constants': (n) => kernel(`*o = ${times(n, (i) => `x == ${i} ? ${i} :`)} 0;`),
  'comma chain': (n) => kernel(`${times(n, () => 'x++', ', ')};`),
  'pointer chain': (n) => kernel(`*o = ${times(n, () => 'o - o', ' + ')};`),
  'pointer comparisons': (n) => kernel(`*o = o ${times(n, () => '+ 1')} > o;`),
  cases: (n) => kernel(`switch (x) { ${times(n, (i) => `case ${i}: *o = ${i}; break;`)} }`),
  'falling cases': (n) => kernel(`switch (x) { ${times(n, (i) => `case ${i}: ++*o;`)} }`),
  labels: (n) => kernel(times(n, (i) => `l${i}: if (o[${i}]) goto l${(i * 7) % n};`)),
  initialiser: (n) => `constant float t[] = {${times(n * 10, (i) => `${i}.5f`, ',')}}; ${kernel('*o = t[x];')}`,
  members: (n) =>
    `struct S { ${times(n, (i) => `int m${i};`)} }; ${kernel(`struct S s = {${times(n, (i) => `.m${i} = x`, ',')}};`)}`,
  functions: (n) =>
    `${times(n, (i) => `int f${i}(int a) { return max(a, ${i}); }`)} ${kernel(times(n, (i) => `*o += f${i}(x);`))}`,
  kernels: (n) => times(n, (i) => `kernel void k${i || ''}(global int *o) { *o = ${i}; }`),
  macros: (n) => `#define M0 1\n${times(n, (i) => `#define M${i + 1} M${i}\n`)} ${kernel(`*o = M${n};`)}`,
  conditionals: (n) => `${times(n, () => '#if 1\n')} ${kernel('')}\n${times(n, () => '#endif\n')}`,
  splices: (n) => `#define A ${times(n, () => 'x + \\\n')} 1\n${kernel('*o = A;')}`,
  parameters: (n) => `kernel void k(${times(n, (i) => `int p${i}`, ',')}) {}`,
};

const nest = (n: number, open: string, middle: string, close = ''): string => open.repeat(n) + middle + close.repeat(n);

/** Valid programs of any depth, each deep in one way. */
export const DEEP_PROGRAMS: Record<string, (depth: number) => string> = {
  parentheses: (n) => kernel(`*o = ${nest(n, 'x || x && x | x ^ x & x == x < x << x + x * (', 'x', ')')};`),
  blocks: (n) => kernel(nest(n, '{', '', '}')),
  ifs: (n) => kernel(nest(n, 'if (x) x++; else if (o[1]) x--; else if (o[2]) x--; else for (;;)', ';')),
  prefixes: (n) => kernel(`*o = ${nest(n, '- ', 'x')};`),
  casts: (n) => kernel(`*o = ${nest(n, '(int)', 'x')};`),
  calls: (n) => kernel(`*o = ${nest(n, 'abs(', 'x', ')')};`),
  assignments: (n) => kernel(`${nest(n, '*o = ', 'x')};`),
  swizzles: (n) => kernel(`int2 v = x; v = v${'.yx'.repeat(n)};`),
  declarators: (n) => kernel(`int ${nest(n, '(', 'a', ')')};`),
  pointers: (n) => kernel(`int ${nest(n, '*', 'a')};`),
  braces: (n) => kernel(`int a = ${nest(n, '{', 'x', '}')};`),
  structs: (n) => kernel(nest(n, 'struct {', 'int a;', '} a;')),
  typedefs: (n) =>
    `typedef int T0; ${times(n, (i) => `typedef struct { T${i} a; } T${i + 1};`)} ${kernel(`T${n} a = {x}, b = a;`)}`,
  'macro calls': (n) => `#define F(a) a\n${kernel(`*o = ${nest(n, 'F(', 'x', ')')};`)}`,
  functions: (n) => `void f0(void) {} ${times(n, (i) => `void f${i + 1}(void) { f${i}(); }`)} ${kernel(`f${n}();`)}`,
};
