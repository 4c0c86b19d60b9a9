/** Kernels that once gave a wrong result or were refused, whichever stage was at fault, to be run on every device. */
import type { Case } from './case';

export const LANGUAGE_CASES: Record<string, Case> = {
  'constant stores after an early exit are conditional': {
    declarations: 'void weights(int *t, int strong) { t[0] = 1; t[1] = 2; if (!strong) return; t[0] = 10; t[1] = 20; }',
    body: 'int t[81]; weights(t, id >= 2); o[id] = t[id & 1];',
    global: 4,
    expected: [1, 2, 10, 20],
  },
  "a call is not run ahead of its loop's test": {
    declarations: `int steps(int n) { int c = 0; while (n != 1) { n = n & 1 ? 3 * n + 1 : n / 2; c++; }
      return (int)(pow((float)c, 0.9f) + 0.5f) & 31; }`,
    body: 'for (int j = n[5]; j > 0; j--) { int at = 32 * id + steps(j); if (at < 16) o[at] += 1; }',
    global: 256,
    // 1 to 5 take 0, 1, 7, 2 and 5 steps.
    expected: [1, 1, 1, 0, 1, 0, 1],
  },
  'an async copy of a 3-vector moves four lanes': {
    body: `local uchar4 from; from = (uchar4)(1, 2, 3, 4); barrier(CLK_LOCAL_MEM_FENCE);
      event_t copied = async_work_group_copy((global uchar3 *)o, (local uchar3 *)&from, 1, 0); wait_group_events(1, &copied);`,
    expected: [0x04030201],
  },
  "clang's extensions": {
    declarations: 'struct S { char c; int i; };',
    body: `o[0] = __builtin_offsetof(struct S, i); o[1] = __builtin_astype(1.0f, int); o[2] = _Generic(1.0f, float: 7, default: 8);
      o[3] = n[0] ?: n[9]; switch (n[3]) { case 1 ... 5: o[4] = 1; }`,
    expected: [4, 0x3f800000, 7, 9, 1],
  },
  'a function that nothing calls may use double': {
    declarations: 'double spare(double d) { return d * d; }',
    body: 'o[0] = 1.5f * n[2];',
    expected: [3],
  },
};
