/**
 * Kernels and what they must compute. `o` is the result, `n` holds 0, 1, 2... so that the compiler cannot know a value,
 * and `put(x)` appends to the result. The values are worked out from C99 and OpenCL C, and a native driver runs them too.
 */
interface LanguageCase {
  readonly declarations?: string;
  readonly body: string;
  readonly expected: readonly number[];
}

export const LANGUAGE_CASES: Record<string, LanguageCase> = {
  'a float3 takes the room of four in a struct': {
    declarations: 'typedef struct { float3 dir; uint tag; } Ray;',
    body: 'put(sizeof(Ray)); put(((global const Ray *)n)[1].tag);',
    expected: [32, 12],
  },
  'packed, aligned and anonymous members': {
    declarations: `struct __attribute__((packed)) P { char c; int i; short s; };
      struct A { char c; int i __attribute__((aligned(16))); };
      struct N { char c; union { int i; struct { short lo, hi; }; }; };`,
    body: `struct P p = {1, n[2], 3}; struct N u = {.hi = 1, .lo = n[2]};
      put(sizeof p); put(p.i + p.s); put(sizeof(struct A)); put((size_t)&((struct A *)0)->i); put(u.i);
      put(((global const struct P *)n)[1].i); put(vec_step(int3)); put(__alignof__(long2));`,
    expected: [7, 5, 32, 16, 65538, 2, 4, 16],
  },
  'a typedef may lower the alignment of a vector': {
    declarations: 'typedef int4 loose __attribute__((aligned(4)));',
    body: 'int4 v = ((global const loose *)(n + n[1]))[1]; put(v.x); put(v.w); put(((global const int4 *)n)[n[2]].y);',
    expected: [5, 8, 9],
  },
  '#pragma pack': {
    declarations: `#define TWO 2
      #pragma pack(push, TWO)
      struct Two { char c; int i; };
      #pragma pack(push, 1)
      struct One { char c; int i; };
      #pragma pack(pop)
      struct Again { char c; long l; };
      #pragma pack()
      struct Natural { char c; int i; };
      #pragma pack(pop)`,
    body: `put(sizeof(struct Two)); put(sizeof(struct One)); put(sizeof(struct Again)); put(sizeof(struct Natural));
      put(((global const struct Two *)n)[1].i);`,
    expected: [6, 5, 10, 8, 2],
  },
  'integer promotions and the types of literals': {
    body: `uchar a = 199 + n[1]; char b = a; put(a + a); put(b); put(-n[1] < 1u); put(-n[1] < 1L);
      put(sizeof 2147483648); put(sizeof 0x80000000); put(n[1] << 33); put(a << n[8]); put(-n[7] / 2); put(-n[7] % 2);
      put('\\377'); put(010); put((ulong)-n[1] >> 60); a += 100; put(a); a >>= 1L; put(a);`,
    expected: [400, -56, 0, 1, 8, 4, 2, 51200, -3, -1, -1, 8, 15, 44, 22],
  },
  'constants fold as they would run': {
    declarations: `enum { A = 7 / -2, B, C = 1 << 4 | 1, D = sizeof(int[C]) > 60 ? 3 : 4 };
      constant float third = 1.0f / 3; constant float big = INFINITY; constant int cut = (int)2.9f + (char)200;
      constant float4 v = (float4)(1, 2, 3, 4) * 2;`,
    body: `const int count = 2 + 1; int a[count]; put(A); put(B); put(D); put(sizeof a); put(as_int(third));
      put(big > FLT_MAX); put(cut); put(v.z); put(as_int(0x1.8p1f)); put(0 && 1 / 0); put(as_int(-0.0f) < 0);`,
    expected: [-3, -2, 3, 12, 0x3eaaaaab, 1, -54, 6, 0x40400000, 0, 1],
  },
  'bool holds 0 or 1, also in memory': {
    body: `bool b = n[4], list[2] = {0.5f, 0}; bool *p = list; put(b); put(list[n[0]] + p[1]); b += 2; put(b);
      put(((int2)b).y); put(((int2)(b)).y); put(!n[0] + !n[3]); put((bool)(n[1] << 8));`,
    expected: [1, 1, 1, -1, 1, 1, 1],
  },
  'vector comparisons, logic and conditions': {
    body: `int4 v = vload4(0, n), m = v > 1; put(m.x); put(m.w); put((!v).x); put((v && m).y); put((v || m).y);
      put((v ? 5 : 6).w); put((-v ? 5 : 6).w); uchar4 c = (uchar4)(200); put((c + c).x); put((c << (uchar)9).x);
      put(sizeof(c == c)); v++; put(v.w);`,
    expected: [0, -1, -1, 0, -1, 6, 5, 144, 144, 4, 4],
  },
  'swizzles read and write': {
    body: `int8 v = vload8(0, n); put(v.hi.odd.y); put(v.s7310.z); v.even = v.odd; put(v.s2); v.lo.wx += (int2)(10, 20);
      put(v.s0); put(v.s3); int3 t = (int3)(v.s01, 9); t.hi = (int2)(4, 5); put(t.z); int16 w = (int16)(v, v); put(w.SF);
      put((int4)(1, 2, 3, 4).z); int4 q = 0; q[n[2]] = 8; put(q.z + q[n[2]]);
      global int4 *g = (global int4 *)(o + 12); *g = 1; g->wy = (int2)(2, 3); k = 16;`,
    expected: [7, 1, 3, 21, 13, 4, 7, 3, 16, 0, 0, 0, 1, 3, 1, 2],
  },
  'as_T keeps the bits across lane counts': {
    body: `put(as_uchar4(0x04030200 + n[1]).z); put(as_int((short2)(n[1], 2))); put(as_int3((float4)(n[1])).z);
      put(as_int2((long)n[5] << 32).y); put(as_int4((uint3)(n[6])).y); put(as_int(as_float(0x7fc00123)));`,
    expected: [3, 131073, 0x3f800000, 5, 6, 0x7fc00123],
  },
  'side effects happen once, and only where C evaluates them': {
    declarations: 'int bump(int *p) { return ++*p; }',
    body: `int i = 0, a[3] = {0}; a[i++] += 5; put(i); put(a[0]); put(n[0] && bump(&i)); put(n[1] || bump(&i)); put(i);
      put(n[1] ? bump(&i) : bump(a)); put((i = 7, i + 1)); put(sizeof(i++)); put(i--); int j = i = 3; put(i + j);
      n[0] ? (void)bump(&i) : (void)0; put(i);`,
    expected: [1, 5, 0, 1, 1, 2, 8, 4, 7, 6, 3],
  },
  'designators and elided braces': {
    declarations: `typedef struct { int a; int b[2]; struct { int c, d; } in; } S;
      constant S table[] = {1, 2, 3, 4, 5, [2] = {.in.d = 9, .a = 6, 7}, {8}};`,
    body: `put(sizeof table / sizeof *table); put(table[n[0]].in.c); put(table[n[1]].a); put(table[n[2]].b[0]);
      put(table[n[2]].in.d); put(table[n[3]].a); S s = {.b = {1, n[2]}, .b = {3}, n[4]}; put(s.b[1]); put(s.in.c);
      int m[][2] = {{1}, 2, 3, [3][1] = n[4]}; put(sizeof m); put(m[1][1] + m[3][1] + m[2][0]);
      union { float f; int i; } u = {.i = 3}, w = {1}; put(u.i); put(w.i); float2 f[2] = {{1, 2}, 3}; put(f[1].y);`,
    expected: [4, 4, 0, 7, 9, 8, 0, 4, 32, 7, 3, 0x3f800000, 3],
  },
  'strings and pointers in constant data': {
    declarations: `constant int numbers[] = {4, 5, 6}; constant char word[8] = "a\\x62" "c";
      constant int *constant middle = numbers + 1;
      constant struct { constant char *name; constant int *value; } rows[] = {{"one", &numbers[2]}, {word, 0}};`,
    body: `put(middle[-n[1]]); put(rows[n[0]].name[2]); put(*rows[n[0]].value); put(rows[n[1]].name[1]);
      put(rows[n[1]].value == 0); put(sizeof "é"); char own[] = "hi"; own[0]++; put(own[n[0]]); put("xyz"[n[1]]);`,
    expected: [4, 101, 6, 98, 1, 3, 105, 121],
  },
  'structs are passed, returned and assigned by value': {
    declarations: `typedef struct { char c; float2 v; int list[100]; } Big; typedef struct { int x, y; } P;
      P swap(P p) { int t = p.x; p.x = p.y; p.y = t; return p; }
      int spoil(Big b, Big *original) { original->list[99] = 1; return b.list[99]++; }`,
    body: `P a = {n[1], 2}, b = swap(a); put(a.x); put(b.x); a = swap(a); put(a.y); put((n[0] ? a : swap(a)).x);
      Big big = {0}; big.list[99] = n[7]; put(spoil(big, &big)); Big other; other = big; put(other.list[99]);
      put(swap((P){.y = n[9]}).x); put((int[]){1, n[5]}[n[1]]); a = b = (P){8, 9}; put(a.y);`,
    expected: [1, 2, 1, 1, 7, 1, 9, 5, 9],
  },
  'large tables in a function': {
    body: `int t[100] = {${Array.from({ length: 90 }, (_, i) => i * 3)}}; const short c[3] = {7, 8, 9};
      t[n[2]]++; put(t[2]); put(t[n[9] * 9]); put(t[n[9] * 11]); put(c[n[2]]);`,
    expected: [7, 243, 0, 9],
  },
  'pointer arithmetic, comparison and casts': {
    declarations: 'int sum(global const int (*rows)[3], int r) { return rows[r][0] + (*(rows + r))[2]; }',
    body: `global const int *p = n + 8, *q = &n[3]; put(p - q); put(q - p); put(p > q); put(*--p); put(2[q]); p -= 2u; put(*p);
      put(sum((global const int (*)[3])n, 2)); int a = 1, b = 2, *both[2] = {&a, &b}; *both[n[1]] = 7; put(b);
      put(((global const uchar *)n)[12]); put(*(n[1] ? q : p)); int *none = 0; put(!none); put(p ? 1 : 2);`,
    expected: [5, -5, 1, 7, 5, 5, 14, 7, 3, 3, 1, 1],
  },
  'switch falls through, and has its default anywhere': {
    declarations: `int f(int x) { int r = 0;
        switch (x) { r = 100; case 0: r += 1; case 1: case 2: r += 2; break; default: r += 4; case 4: { r += 8; break; }
          case 5: if (x) return -1; case 6: r = 6; } return r; }
      int wide(long x) { switch (x) { case 1L << 32: return 1; case 0: return 2; } return 3; }`,
    body: `for (int i = 0; i < 7; i++) put(f(n[i])); put(wide((long)n[1] << 32)); put(wide(n[0])); put(wide(n[1]));
      for (int i = 0; i < 3; i++) { switch (n[i]) { case 1: continue; case 2: break; } put(i); }`,
    expected: [3, 2, 2, 12, 8, -1, 6, 1, 2, 3, 0, 2],
  },
  "Duff's device": {
    declarations: `int duff(int count) { int r = 0, rounds = (count + 3) / 4;
      switch (count % 4) { case 0: do { r++; case 3: r++; case 2: r++; case 1: r++; } while (--rounds > 0); } return r; }`,
    body: 'for (int i = 1; i < 10; i += 3) put(duff(n[i]));',
    expected: [1, 4, 7],
  },
  'goto leaves loops, and makes them': {
    body: `int i = 0; again: put(i); if (++i < n[3]) goto again;
      for (int y = 0; ; y++) for (int x = 0; x < 4; x++) if (x * y == n[6]) { put(10 * y + x); goto out; }
      put(-1); out: if (n[1]) goto end; put(-2); end: ;`,
    expected: [0, 1, 2, 23],
  },
  'goto enters loops, branches and switches': {
    body: `int i = 1; if (n[1]) goto inside; for (i = 0; i < 3; i++) { put(10 + i); inside: put(20 + i); }
      if (n[1]) { put(1); goto other; } else if (n[0]) put(-1); else { put(-2); other: put(2); }
      goto arm; switch (n[0]) { case 0: put(-3); arm: put(3); case 1: put(4); break; default: put(-4); }
      i = 0; goto test; while (i < 2) { put(-5); test: if (++i < 2) continue; put(5); }`,
    expected: [21, 12, 22, 1, 2, 3, 4, -5, 5],
  },
  'irreducible flow': {
    declarations: `int walk(int x) { int r = 0; if (x & 1) goto b;
      a: r = r * 10 + 1; if (--x <= 0) return r;
      b: r = r * 10 + 2; if (--x > 0) goto a; return r; }`,
    body: 'put(walk(n[3])); put(walk(n[4]));',
    expected: [212, 1212],
  },
  'do, continue and statement expressions': {
    declarations: '#define MAX(a, b) ({ __typeof__(a) x_ = (a), y_ = (b); x_ > y_ ? x_ : y_; })',
    body: `int i = 0; do { if (++i == 2) continue; put(i); } while (i < n[3]); do { if (n[1]) break; put(-1); } while (0);
      put(MAX(i++, n[2])); put(i); for (;;) { int v = ({ if (i > 4) break; i++; }); put(v); }
      _Pragma("unroll") for (int j = 0; j < 2; j++) put(({ int s = 0; again: if (++s <= j) goto again; s; }));`,
    expected: [1, 3, 3, 4, 4, 1, 2],
  },
  'GNU conditionals, case ranges and range designators': {
    declarations: `int kind(long x) { switch (x) { case -9 ... -1: return 1; case 0: return 2; case 1 ... 5000000000: return 3; } return 4; }
      constant int table[] = {[1 ... 3] = 7, 8}; constant int first = 0 ?: 5;`,
    body: `int i = n[2]; put(i++ ?: 9); put(i); put(n[0] ?: n[0] ?: 6); put(*(n ?: n + 1)); put(first);
      put(kind(-n[9])); put(kind(n[0])); put(kind(5000000000L * n[1])); put(kind(-n[10]));
      switch (i++) { case 1 ... 3: put(i); case 4 ... 4: put(-1); }
      int2 pairs[3] = {[0 ... 2] = {1, 2}, [1] = 3}; put(sizeof table); put(table[n[3]] + table[n[4]]); put(pairs[n[2]].y);`,
    expected: [2, 3, 6, 0, 5, 1, 2, 3, 4, 4, -1, 20, 15, 2],
  },
  "_Generic, _Alignas and clang's built-in forms": {
    declarations: `struct S { char c; struct { short s[4]; } in[2]; _Alignas(16) char last; _Static_assert(1, ""); };
      int never(void); extern constant int nowhere[3];
      #if !__has_builtin(__builtin_astype) || __has_builtin(__builtin_nothing) || !__has_attribute(packed)
      #error
      #endif`,
    body: `put(_Generic(1.5f, int: never(), float: 2, default: never())); put(_Generic(n[1], default: abs(-n[3]), char: 1));
      put(__builtin_offsetof(struct S, in[1].s[2])); put(__builtin_offsetof(struct S, last));
      put(__builtin_astype((float)n[1], int)); put(__builtin_convertvector((float2)(n[3] + 0.5f), int2).y);
      put(__builtin_choose_expr(0, never(), 4)); put(__builtin_types_compatible_p(uint, unsigned)); put(__builtin_constant_p(n[0]));
      put(__builtin_clz(n[1])); put(__builtin_popcountl(-n[1])); put(__builtin_fmaxf(n[2], 1));
      __typeof__(never()) t = sizeof nowhere; put(t);`,
    expected: [2, 3, 14, 32, 0x3f800000, 3, 4, 1, 0, 31, 64, 2, 12],
  },
  'the words of a type may come in any order': {
    body: `signed long long int a = -n[1]; long int unsigned b = a; int short signed c = n[2]; char unsigned d = a;
      put(a < 0); put(b >> 60); put(sizeof c); put(d);`,
    expected: [1, 15, 2, 255],
  },
  'a float literal is rounded once': {
    // Each lies just beside a tie between two floats, which is the nearest double.
    body: `put(as_int(1.00000005960464477539062500001f)); put(as_int(1.00000017881393432617187499999f));
      put(as_int(0x1.00000100000000001p0f)); put(as_int(1.000000059604644775390625f));`,
    expected: [0x3f800001, 0x3f800001, 0x3f800001, 0x3f800000],
  },
  'long chains of else if and ?:': {
    body: `int x = n[9] * 4; ${Array.from({ length: 40 }, (_, i) => `if (x == ${i}) put(${i + 100}); else`).join(' ')} put(-1);
      put(${Array.from({ length: 40 }, (_, i) => `x == ${i} ? n[${i % 16}] :`).join(' ')} -1);`,
    expected: [136, 4],
  },
  'overloads, scopes and names that WGSL reserves': {
    declarations: `__attribute__((overloadable)) int kind(int x) { return 1; }
      __attribute__((overloadable)) int kind(float x) { return 2; }
      __attribute__((overloadable)) int kind(global const int *x) { return 3; }
      typedef unsigned int uint; typedef int T; int later(int);
      int (later)(int fn) { int let = fn, var = 1, loop = 2; return let + var + loop; }`,
    body: `put(kind((char)1)); put(kind(1.5f)); put(kind(n)); { T T = 2; put(T * T); } T min = 5; put(min);
      put(later(n[1])); put(clamp((int2)(n[9]), 0, 4).x);`,
    expected: [1, 2, 3, 4, 5, 4, 4],
  },
};

export function caseSource({ declarations = '', body }: LanguageCase): string {
  return `#define put(...) (o[k++] = (__VA_ARGS__))
${declarations}
kernel void test(global int *o, global const int *n) {
  int k = 0;
  ${body}
}`;
}
