import { CompileError, compileProgram, type SourceKernel } from '@texelcl/compiler';
import { type Random, seededRandom } from '@texelcl/test-support';

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const PIECE = /\s+|[\w.]*\d[\w.]*|\w+|[-+<>&|=!#]{2}|./gs;

/** Pieces of one group can often replace one another and leave a valid program, which then tests the later stages. */
const GROUPS = [
  'void bool char uchar short int uint long ulong half float double int2 uchar3 float4 long8 half16 size_t sampler_t image2d_t',
  'global local constant private const volatile static extern typedef kernel inline read_only write_only struct union enum',
  'if else for while do switch case default goto break continue return sizeof vec_step',
  '+ - * / % << >> & | ^ && || == != < >= = += <<= , ++ -- ! ~',
  '( ) [ ] { } ; : ? . -> ... # ## ({ }) (void) [0] .x .hi .s01 = {0} {}',
  '0 1 -1 3 32 255 0x7fffffff 0xffffffffffffffff 1u 1L 0.5f 1e40 0x1p-149f 1.0h NAN true "s" \'c\'',
  '" \' /* \\ \0 \ufeff \u{1f600} \n#define \n#if \n#else \n#endif \n#include \n#line _Pragma __attribute__((packed))',
].map((group) => group.split(' '));

/** One of the sources with a few random edits. The same seed gives the same text. */
export function mutatedSource(sources: readonly string[], seed: number): string {
  const random = seededRandom(seed);
  const pieces = random.pick(sources).replace(COMMENT, ' ').match(PIECE) ?? [];
  for (let edits = random.pick([1, 1, 1, 2, 2, 4, 12]); edits > 0; edits--) edit(pieces, random);
  return pieces.join('');
}

function edit(pieces: string[], random: Random): void {
  const solid = pieces.flatMap((piece, index) => (piece.trim() ? [index] : []));
  const [at, other] = [random.pick(solid) ?? 0, random.pick(solid) ?? 0];
  const piece = pieces[at] ?? '';
  const statementAround = (index: number): string[] =>
    pieces.slice(pieces.lastIndexOf(';', index - 1) + 1, pieces.indexOf(';', index) + 1);
  const alike = (): string => {
    const group = /^\d/.test(piece) ? GROUPS[5] : GROUPS.find((each) => each.includes(piece));
    return random.pick(group ?? pieces.slice(Math.max(0, at - 60), at + 60).filter((each) => /^[a-z_]/i.test(each)));
  };
  const replace = (): unknown => pieces.splice(at, 1, ` ${alike() ?? ''} `);
  random.pick<() => unknown>([
    replace,
    replace,
    replace,
    replace,
    () => pieces.splice(at, random.pick([1, 1, 3, 20])),
    () => pieces.splice(at, 0, ` ${random.pick(random.pick(GROUPS))} `),
    () => pieces.splice(at, random.int(0, 1), ...pieces.slice(other, other + random.int(1, 12))),
    () => pieces.splice(pieces.indexOf(';', at) + 1, 0, ...statementAround(other)),
    () => pieces.splice(at, 0, ...new Array<string>(random.pick([1, 2, 300])).fill(`${piece} `)),
    () => pieces.splice(random.int(0, 3) === 0 ? at : pieces.length),
  ])();
}

/**
 * Builds a source and hands each kernel to `inspect`. Returns whether it was accepted. Whatever it throws is a fault
 * of the compiler.
 */
export function build(source: string, inspect: (kernel: SourceKernel) => void, doubles = false): boolean {
  try {
    const program = compileProgram(source, { doubles });
    for (const { name } of program.reflection.kernels) inspect(program.kernel(name));
    return true;
  } catch (error) {
    const placed =
      error instanceof CompileError && error.diagnostics.some((each) => each.severity === 'error' && each.line >= 0);
    if (placed) return false;
    throw error;
  }
}
