import type { Random } from '@texelcl/test-support';
import { type Code, code, reducible } from './code';
import { LOCAL_SIZE, RESULTS } from './sizes';
import type { FunctionBody } from './statements';
import { randomInteger, UINT } from './types';

/** Regions of private work between barriers, under control flow that is the same for a whole group. */
export class Phases {
  private readonly type;
  private remaining: number;

  constructor(
    private readonly random: Random,
    private readonly body: FunctionBody,
    private readonly returnsEarly: boolean,
  ) {
    this.type = randomInteger(random, random.pick([1, 1, 1, 2, 4]));
    this.remaining = random.int(2, 6);
    body.declarations.push(`local ${this.type.name} shared[${LOCAL_SIZE}]; local uint agreed[4];\n`);
    body.declarations.push(`const uint lid = get_local_id(0); ${this.type.name} received = 0;\n`);
    body.addObject(this.type, 'received');
    body.objects.push({ type: this.type, name: 'received' });
  }

  all(): Code {
    const phases: Code[] = [
      'shared[lid] = 0; if (lid < 4) agreed[lid] = input[get_group_id(0) * 4 + lid];\nbarrier(CLK_LOCAL_MEM_FENCE);\n',
    ];
    while (this.remaining > 0) phases.push(this.list(0, false));
    return phases;
  }

  private list(depth: number, inLoop: boolean): Code {
    return Array.from({ length: this.random.int(1, 3) }, () => reducible(this.phase(depth, inLoop)));
  }

  /** A small number that a group agrees on, whether or not a compiler can tell. */
  private agreed(): string {
    const slot = this.random.int(0, 3);
    return `(${this.random.pick([`agreed[${slot}]`, `agreed[${slot}]`, `input[get_group_id(0) + ${slot}]`, `scalar >> ${slot}`])} & 3)`;
  }

  private phase(depth: number, inLoop: boolean): Code {
    const { random, body } = this;
    const { expressions } = body;
    this.remaining--;
    const exchange = (): Code => code`shared[lid] = ${expressions.of(this.type, 2)};
barrier(CLK_LOCAL_MEM_FENCE);
received ^= shared[(lid + ${expressions.index(LOCAL_SIZE)}) % ${LOCAL_SIZE}];
barrier(CLK_LOCAL_MEM_FENCE);\n`;
    const choices = [exchange, exchange, () => body.region(random.int(1, 4))];
    if (this.returnsEarly) {
      const leave = (): Code =>
        code`if ((id + ${expressions.of(UINT, 1)}) % 5 == 0) { results[id * ${RESULTS}] = mixed; return; }\n`;
      choices.push(leave, leave);
    }
    if (inLoop) choices.push(() => `if (${this.agreed()} == 1) ${random.pick(['break', 'continue'])};\n`);
    if (depth < 3 && this.remaining > 0) {
      const inner = (loop = inLoop): Code => this.list(depth + 1, loop);
      const counter = body.name('round');
      choices.push(
        () => code`if (${this.agreed()}) {\n${inner()}}\n`,
        () => code`if (${this.agreed()} > 1) {\n${inner()}} else {\n${inner()}}\n`,
        () => code`for (uint ${counter} = 0; ${counter} < ${this.agreed()}; ${counter}++) {\n${inner(true)}}\n`,
        () => code`switch (${this.agreed()}) {\ncase 1:;\n${inner(false)}case 2:;\n${inner(false)}}\n`,
      );
    }
    return random.pick(choices)();
  }
}
