import type { Diagnostics } from '../../diagnostics/diagnostics';
import type { Token } from '../preprocess/token';
import type { VariableSymbol } from '../tree';

interface Suspect {
  /** How many loops enclose its declaration. */
  readonly loops: number;
  firstRead?: Token;
}

/**
 * Finds the private variables that are read where no path can have set them, as a function is read from top to bottom.
 *
 *     float sum; for (...) sum += v;                             // surely unset
 *     float last; for (...) { if (i > 0) f(last); last = v; }    // an earlier trip may have set it
 */
export class UnsetVariables {
  private readonly suspects = new Map<VariableSymbol, Suspect>();
  /** The suspects that have been read in a loop, whose rest may yet set them. */
  private readonly undecided = new Set<VariableSymbol>();
  private readonly found = new Map<VariableSymbol, Token>();
  private loops = 0;

  declare(variable: VariableSymbol): void {
    this.suspects.set(variable, { loops: this.loops });
  }

  read(variable: VariableSymbol | undefined, at: Token): void {
    const suspect = variable && this.suspects.get(variable);
    if (!variable || !suspect) return;
    suspect.firstRead ??= at;
    this.undecided.add(variable);
    this.decide(variable);
  }

  /** Some part of it gets a value that does not come from the old one, or its address is taken. */
  set(variable: VariableSymbol | undefined): void {
    if (!variable) return;
    this.suspects.delete(variable);
    this.undecided.delete(variable);
  }

  forgetAll(): void {
    this.suspects.clear();
    this.undecided.clear();
  }

  insideLoop<T>(read: () => T): T {
    this.loops++;
    try {
      return read();
    } finally {
      this.loops--;
      for (const variable of this.undecided) this.decide(variable);
    }
  }

  /** Only for a function without labels, since a `goto` can make a loop of anything. */
  warn(diagnostics: Diagnostics): void {
    for (const [{ name, at }, read] of this.found) {
      diagnostics.warning('uninitialized', read, `'${name}' is used before anything sets it`, {
        notes: [{ span: at, message: `'${name}' is declared here` }],
        help: 'give it an initialiser: here it starts as zero, but on other devices it need not',
      });
    }
  }

  private decide(variable: VariableSymbol): void {
    const { loops, firstRead } = this.suspects.get(variable) as Suspect;
    if (loops < this.loops) return;
    this.found.set(variable, firstRead as Token);
    this.set(variable);
  }
}
