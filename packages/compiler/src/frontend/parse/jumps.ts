import type { Constant } from '../../ir/nodes';
import type { Checker } from '../check/checker';
import type { Token } from '../preprocess/token';
import type { Statement } from '../tree';
import type { Type } from '../types';

export interface OpenSwitch {
  readonly type: Type;
  readonly cases: Map<number, Constant | undefined>;
  /** Where each value, or `undefined` for `default`, was first seen. */
  readonly seen: Map<bigint | undefined, Token>;
  /** GNU's `case 1 ... 5`. Its label has the first value. */
  readonly ranges: { readonly first: bigint; readonly last: bigint; readonly at: Token }[];
}

/** A function's body, or a statement expression in it. */
interface Region {
  readonly outer: Region | undefined;
}

interface NamedLabel {
  /** 0 until it is defined. */
  id: number;
  at?: Token;
  region?: Region;
}

/** What may be jumped to from the current point of a function. */
export class Jumps {
  loops = 0;
  breakTargets = 0;
  switch: OpenSwitch | undefined;
  /** How many named labels have been defined in the current region. */
  namedCount = 0;
  private count = 0;
  private region: Region = { outer: undefined };
  private readonly labels = new Map<string, NamedLabel>();
  private readonly gotos: { name: Token; region: Region }[] = [];

  constructor(private readonly checker: Checker) {}

  /** The next label, whether named or a `case`. */
  nextLabel(): Statement & { kind: 'label' } {
    this.count++;
    return { kind: 'label', labels: { first: this.count, last: this.count } };
  }

  define(name: Token): Statement {
    const label = this.named(name);
    const statement = this.nextLabel();
    if (label.id) this.checker.redefinition(name, `there is already a label '${name.text}'`, label.at);
    else Object.assign(label, { id: this.count, at: name, region: this.region });
    this.namedCount++;
    return statement;
  }

  goto(name: Token): Statement {
    this.gotos.push({ name, region: this.region });
    return { kind: 'goto', target: this.named(name) };
  }

  /** Reads code that may be left by a jump, but not entered by one. */
  sealed<T>(read: () => T): T {
    const { region, switch: open, namedCount } = this;
    this.region = { outer: region };
    this.switch = undefined;
    try {
      return read();
    } finally {
      Object.assign(this, { region, switch: open, namedCount });
    }
  }

  /** Reads the body of a loop or, given `open`, of a switch. */
  within<T>(open: OpenSwitch | undefined, read: () => T): T {
    const { loops, breakTargets, switch: outer } = this;
    this.breakTargets++;
    if (open) this.switch = open;
    else this.loops++;
    try {
      return read();
    } finally {
      Object.assign(this, { loops, breakTargets, switch: outer });
    }
  }

  /** At the end of the function. */
  checkGotos(): void {
    for (const { name, region } of this.gotos) {
      const label = this.named(name);
      let from: Region | undefined = region;
      while (from && from !== label.region) from = from.outer;
      if (!label.id) this.checker.error('undeclared', name, `there is no label '${name.text}' in this function`);
      else if (!from) this.checker.error('invalid-jump', name, 'a goto cannot enter a statement expression');
    }
  }

  private named(name: Token): NamedLabel {
    const label = this.labels.get(name.text) ?? { id: 0 };
    this.labels.set(name.text, label);
    return label;
  }
}
