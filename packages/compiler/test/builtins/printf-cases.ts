/** Each call with what it prints by C99 and OpenCL C's "printf". */
export const PRINTF_CASES = [
  ['"plain 100%% é"', 'plain 100% é'],
  ['"%d %i %u", -7, 7, 4000000000u', '-7 7 4000000000'],
  ['"%5d|%-5d|%05d|%+d|% d|%.3d", 42, 42, -42, 42, 42, 42', '   42|42   |-0042|+42| 42|042'],
  ['"%x %X %#x %o %#o", 255, 255, 255, 8, 8', 'ff FF 0xff 10 010'],
  ['"%hhd %hhu %hd %hu", (char)-3, (uchar)250, (short)-300, (ushort)65000', '-3 250 -300 65000'],
  [
    '"%ld %lu %lx", -5000000000L, 18446744073709551615UL, 0x123456789abL',
    '-5000000000 18446744073709551615 123456789ab',
  ],
  ['"%c%3c|%s|%6s|%-6s|%.2s", \'a\', \'b\', "one", "two", "six", "four"', 'a  b|one|   two|six   |fo'],
  ['"%f %.2f %8.3f %08.1f %+.0f", 1.5f, 3.14159f, -2.75f, -2.25f + 1, 3.25f', '1.500000 3.14   -2.750 -00001.2 +3'],
  ['"%e %.2E", 12345.0f, 0.00125f', '1.234500e+04 1.25E-03'],
  ['"%f %f %F", INFINITY, -INFINITY, INFINITY', 'inf -inf INF'],
  ['"%v4hld", (int4)(1, -2, 3, -4)', '1,-2,3,-4'],
  ['"%#v2hhx %v2hu", (uchar2)(0xfa, 0xfb), (ushort2)(1, 65535)', '0xfa,0xfb 1,65535'],
  ['"%2.2v4hlf", (float4)(1, 2, 3, 4.5f)', '1.00,2.00,3.00,4.50'],
  ['"%v2ld", (long2)(-1, 1L << 40)', '-1,1099511627776'],
  ['"%v8hd", (short8)(1, 2, 3, 4, 5, 6, 7, -8)', '1,2,3,4,5,6,7,-8'],
];

export const PRINTF_SOURCE = `kernel void f() {
${PRINTF_CASES.map(([args]) => `printf(${args.replace(/^"(.*?)"/, '"$1\\n"')});`).join('\n')}
}`;

export const PRINTF_TEXT = PRINTF_CASES.map(([, text]) => `${text}\n`).join('');
