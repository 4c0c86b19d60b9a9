import type { Checker } from '../check/checker';
import { type Pragma, spell, type Token } from '../preprocess/token';

const PACK = /^pack\((?:(push|pop)(?:,[A-Za-z_]\w*)?)?,?(1|2|4|8|16)?\)$/;

/** Follows the pragmas that hold from where they stand. Unknown ones are passed over, as C requires. */
export class PragmaState {
  /** The largest alignment that `#pragma pack` lets a member have. */
  packing = Number.POSITIVE_INFINITY;
  private readonly pushedPackings: number[] = [];

  constructor(private readonly checker: Checker) {}

  /** Takes in the pragmas before a token. */
  apply(token: Token): void {
    for (const pragma of token.pragmas ?? []) {
      if (pragma[0]?.text === 'pack') this.pack(pragma);
      else if (pragma[0]?.text === 'OPENCL' && pragma[1]?.text === 'EXTENSION') this.extension(pragma);
      else if (pragma[1]?.text === 'FP_CONTRACT' && /^(OPENCL|STDC)$/.test(pragma[0].text)) {
        this.checker.mayContract = pragma[2]?.text !== 'OFF';
      }
    }
  }

  private pack(pragma: Pragma): void {
    const [valid, action, bytes] = PACK.exec(spell(pragma).replaceAll(' ', '')) ?? [];
    if (!valid) {
      this.checker.error('invalid-directive', pragma[0], "#pragma pack takes 'push', 'pop', or 1, 2, 4, 8 or 16");
      return;
    }
    if (action === 'push') this.pushedPackings.push(this.packing);
    else this.packing = (action && this.pushedPackings.pop()) || Number.POSITIVE_INFINITY;
    if (bytes) this.packing = Number(bytes);
  }

  private extension([, , name, , state]: Pragma): void {
    const { checker } = this;
    const enable = state?.text === 'enable';
    if (!name || (!enable && state?.text !== 'disable')) return;
    if (name.text === 'cl_khr_fp16' || name.text === 'all') checker.halfEnabled = enable;
    // `double` works on a device that does not report it too.
    else if (enable && name.text !== 'cl_khr_fp64' && !checker.dialect.profile.extensions.includes(name.text)) {
      checker.diagnostics.warning('unknown-extension', name, `this device has no extension '${name.text}'`);
    }
  }
}
