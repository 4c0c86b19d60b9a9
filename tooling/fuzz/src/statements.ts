/**
 * The variables and statements of one random function. Everything is declared and set at the top, so a jump may land
 * anywhere, and every loop or `goto` either counts up to a limit or spends from a small store of fuel.
 */

import type { Random } from '@texelcl/test-support';
import { type Code, code, joined, reducible } from './code';
import { Expressions, type Place, type PureFunction } from './expressions';
import { arrayOf, type CType, declare, type IntegerType, integer, type RecordType, randomInteger, UINT } from './types';

export interface Procedure {
  readonly name: string;
  readonly result: CType;
  readonly parameters: readonly { readonly type: CType; readonly pointer?: Place['space'] }[];
}

/** What a program has defined so far. */
export interface Definitions {
  readonly records: RecordType[];
  readonly functions: PureFunction[];
  readonly procedures: Procedure[];
  readonly constants: Place[];
}

interface Context {
  readonly depth: number;
  readonly canBreak: boolean;
  readonly canContinue: boolean;
}

export class FunctionBody {
  readonly expressions: Expressions;
  readonly declarations: Code[] = ['int fuel = 6;\n'];
  /** The function's own objects, which make up its checksum. */
  readonly objects: { readonly type: CType; readonly name: string }[] = [];
  /** Statements that only some kinds of function can have. */
  readonly extras: (() => Code)[] = [];
  private count = 0;
  private remaining = 0;
  private unplacedLabels: string[] = [];
  private labels: string[] = [];

  constructor(
    private readonly random: Random,
    private readonly definitions: Definitions,
  ) {
    this.expressions = new Expressions(random, [...definitions.functions]);
    for (const place of definitions.constants) this.expressions.addPlace(place);
  }

  name(prefix: string): string {
    return `${prefix}${this.count++}`;
  }

  addObject(type: CType, text: string, traits: Partial<Place> = {}): void {
    this.expressions.addPlace({
      type,
      space: 'private',
      writable: true,
      addressable: true,
      text: () => text,
      ...traits,
    });
  }

  declareVariables(count: number): void {
    const { random } = this;
    for (let made = 0; made < count; made++) {
      const type = random.pick<CType>([
        randomInteger(random),
        randomInteger(random),
        randomInteger(random, 1),
        arrayOf(randomInteger(random, random.pick([1, 1, 2, 4])), random.pick([2, 4])),
        random.pick(this.definitions.records),
      ]);
      const name = this.name('v');
      this.declarations.push(code`${declare(type, name)} = ${this.initializer(type)};\n`);
      this.objects.push({ type, name });
      this.addObject(type, name);
    }
    for (let made = random.int(0, 2); made > 0; made--) this.declarePointer();
  }

  /** About `size` statements, with jumps that stay among them. */
  region(size: number): Code {
    this.labels = Array.from({ length: this.random.pick([0, 0, 1, 2, 3]) }, () => this.name('label'));
    this.unplacedLabels = [...this.labels];
    this.remaining = size;
    const statements: Code[] = [];
    while (this.remaining > 0) statements.push(this.list({ depth: 0, canBreak: false, canContinue: false }));
    return [statements, this.unplacedLabels.map((label) => `${label}:;\n`)];
  }

  /** A value of any type but an array. */
  value(type: CType): Code {
    if (type.kind === 'integer') return this.expressions.of(type, 2);
    const places = this.expressions.places.filter((place) => place.type === type);
    return places.length > 0 ? this.random.pick(places).text() : code`((${type.name})${this.initializer(type)})`;
  }

  private initializer(type: CType): Code {
    if (type.kind === 'integer') return this.expressions.of(type, this.random.int(0, 1));
    const all = type.kind === 'array' ? Array<CType>(type.length).fill(type.element) : type.fields;
    // The rest is zero.
    const given = all.slice(0, type.kind === 'union' ? 1 : this.random.int(1, 4));
    return code`{${joined(
      given.map((part) => this.initializer(part)),
      ', ',
    )}}`;
  }

  private targets(type?: CType, space?: Place['space']): Place[] {
    const fits = (place: Place): boolean => !type || (place.type.name === type.name && place.space === space);
    return this.expressions.places.filter(
      (each) => each.writable && each.addressable && each.type.kind !== 'array' && fits(each),
    );
  }

  private declarePointer(): void {
    const { random, expressions } = this;
    const all = this.targets();
    if (all.length === 0) return;
    const { type, space } = random.pick(all);
    const address = (choices = this.targets(type, space)): Code => code`&${random.pick(choices).text()}`;
    const name = this.name('p');
    const many = random.int(0, 2) === 0;
    const initial = many ? code`[2] = {${address()}, ${address()}}` : code` = ${address()}`;
    this.declarations.push(code`${space} ${type.name} *${name}${initial};\n`);
    const pointer = (): Code => (many ? code`${name}[${expressions.index(2)}]` : name);
    expressions.addPlace({ type, space, writable: true, addressable: true, text: () => code`(*${pointer()})` });
    expressions.pointerTests.push(() => code`(${pointer()} ${random.pick(['==', '!='])} ${address()})`);
    this.extras.push(() => code`${pointer()} = ${expressions.condition(1)} ? ${address()} : ${address()};\n`);
  }

  private list(context: Context): Code {
    return Array.from({ length: this.random.int(1, 3) }, () => {
      const label = this.random.int(0, 4) === 0 && this.unplacedLabels.pop();
      const before = [...this.unplacedLabels];
      const statement = this.statement(context);
      // What remains of a statement has to keep the labels in it.
      const kept = before.slice(this.unplacedLabels.length).map((inner) => `${inner}:;\n`);
      return [label ? `${label}:;\n` : '', reducible(statement, kept.join(''))];
    });
  }

  private statement(context: Context): Code {
    const { random, expressions } = this;
    this.remaining--;
    const when = (action: Code): Code => code`if (${expressions.condition(1)}) ${action}\n`;
    const choices: (() => Code)[] = Array(6).fill(() => this.assignment());
    if (this.extras.length > 0) choices.push(...Array(2).fill(() => random.pick(this.extras)()));
    if (this.definitions.procedures.length > 0) choices.push(() => this.call());
    if (context.canBreak) choices.push(() => when('break;'));
    if (context.canContinue) choices.push(() => when('continue;'));
    if (this.labels.length > 0) {
      choices.push(() => code`if (${expressions.condition(1)} && fuel-- > 0) goto ${random.pick(this.labels)};\n`);
    }
    if (context.depth < 3 && this.remaining > 0) {
      const inner = { ...context, depth: context.depth + 1 };
      choices.push(
        () => when(code`{\n${this.list(inner)}}`),
        () => when(code`{\n${this.list(inner)}} else {\n${this.list(inner)}}`),
        () => this.loop({ ...inner, canBreak: true, canContinue: true }),
        () => this.loop({ ...inner, canBreak: true, canContinue: true }),
        () => this.switch({ ...inner, canBreak: true }),
      );
    }
    return random.pick(choices)();
  }

  private assignment(): Code {
    const { random, expressions } = this;
    const place = random.pick(expressions.places.filter((each) => each.writable && each.type.kind !== 'array'));
    if (place.type.kind !== 'integer') return code`${place.text()} = ${this.value(place.type)};\n`;
    let type: IntegerType = place.type;
    let target = place.text();
    if (type.lanes > 1 && random.int(0, 1)) {
      const count = random.pick([1, 2, 3, 4, 8].filter((lanes) => lanes <= type.lanes));
      target = code`${target}${expressions.lanes(type.lanes, count)}`;
      type = integer(type.bits, type.signed, count);
    }
    const wraps = !type.signed || (type.lanes === 1 && type.bits < 32);
    const operator = random.pick(['=', '=', '=', '^=', '^=', '>>=', ...(wraps ? ['+=', '-=', '++'] : [])]);
    const effect =
      operator === '++' ? code`${target}++` : code`${target} ${operator} ${expressions.of(type, random.int(1, 3))}`;
    return random.int(0, 9) === 0 ? code`${expressions.condition(0)} && (${effect}, 1);\n` : code`${effect};\n`;
  }

  private call(): Code {
    const { name, result, parameters } = this.random.pick(this.definitions.procedures);
    const args: Code[] = [];
    for (const { type, pointer } of parameters) {
      const targets = pointer && this.targets(type, pointer);
      if (targets?.length === 0) return this.assignment();
      args.push(targets ? code`&${this.random.pick(targets).text()}` : this.value(type));
    }
    // Through a temporary, since the call could change what an index of the target reads.
    const targets = this.targets(result, 'private');
    const keep = targets.length > 0 ? code` ${this.random.pick(targets).text()} = result;` : '';
    return code`{ ${result.name} result = ${name}(${joined(args, ', ')});${keep} }\n`;
  }

  private loop(context: Context): Code {
    const { random, expressions } = this;
    const counter = this.name('i');
    this.declarations.push(`int ${counter} = 0;\n`);
    this.addObject(integer(32, true), counter, { writable: false, addressable: false });
    const limit = random.int(0, 1) ? random.int(1, 4) : code`(int)(${expressions.of(UINT, 1)} & 3)`;
    const body = this.list(context);
    return random.pick([
      () => code`for (${counter} = 0; ${counter} < ${limit}; ${counter}++) {\n${body}}\n`,
      () => code`for (${counter} = 0; ${counter} < ${limit}; ${counter}++) {\n${body}}\n`,
      () => code`for (${counter} = ${limit}; ${counter} >= 0; ${counter} -= 2) {\n${body}}\n`,
      () => code`while (${expressions.condition(1)} && ${counter}++ < 4) {\n${body}}\n`,
      () => code`do {\n${body}} while (++${counter} < ${limit});\n`,
    ])();
  }

  private switch(context: Context): Code {
    const { random } = this;
    const labels = ['default', ...[0, 1, 2, 3, -1].map((value) => `case ${value}`)];
    const arms = Array.from({ length: random.int(1, 4) }, () => {
      const [label] = labels.splice(random.int(0, labels.length - 1), 1);
      return code`${label}:;\n${random.int(0, 4) ? this.list(context) : ''}${random.int(0, 2) ? 'break;\n' : ''}`;
    });
    return code`switch (${this.expressions.of(integer(random.pick([8, 32, 32, 64]), true), 1)} % 4) {\n${arms}}\n`;
  }
}
