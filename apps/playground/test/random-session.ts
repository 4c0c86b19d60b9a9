/**
 * A seeded sequence of what a visitor might do in two tabs, with three things checked along the way:
 *
 * - The picture is what the job on show should give, worked out here from the kernels' formula.
 * - What is no change of the job (a renaming, a typo, a reload, another tab's work) leaves the picture as it was.
 * - No edit is lost. Each leaves a numbered mark in the source, and every mark must be found again in the end.
 */
import { type Random, seededRandom } from '@texelcl/test-support';
import { expect } from 'vitest';
import { filter } from './kernels';

export interface ShownStep {
  readonly kernel: string;
  /** The names of its images. */
  readonly input: string;
  readonly output: string;
  readonly amount: number;
}

export interface Shown {
  readonly steps: readonly ShownStep[];
  /** The file that each image starts with, if it has one. */
  readonly files: Readonly<Record<string, string>>;
}

/** Each method returns once the tab has settled. Saved projects are given by their place in the list. */
export interface Tab {
  source(): Promise<string>;
  shown(): Promise<Shown>;
  colour(): Promise<number[]>;
  create(source: string, colour: readonly number[]): Promise<void>;
  type(source: string): Promise<void>;
  /** Pastes an `image.png`, and gives the name that it is kept under. */
  paste(colour: readonly number[]): Promise<string>;
  setAmount(step: number, amount: number): Promise<void>;
  addStep(after: number): Promise<void>;
  removeStep(step: number): Promise<void>;
  setKernel(step: number, kernel: string): Promise<void>;
  rewire(step: number, port: 'input' | 'output', image: string): Promise<void>;
  renameImage(from: string, to: string): Promise<void>;
  /** `lastWords` is typed at the last moment, with no time left to save it. */
  reload(lastWords?: string): Promise<void>;
  viewLink(): Promise<void>;
  countSaved(): Promise<number>;
  openSaved(index: number): Promise<void>;
  duplicateSaved(index: number): Promise<void>;
  deleteSaved(index: number): Promise<void>;
}

/** Kernel number N halves the colour, and adds its amount to channel N. */
const KERNELS = ['1, 0, 0', '0, 1, 0', '0, 0, 1']
  .map((lanes, index) => filter(`k${index}`, `0.5f * c + amount * (float4)(${lanes}, 0)`, ', float amount'))
  .join('');
const MAX_STEPS = 4;

export async function randomSession(tabs: readonly [Tab, Tab], seed: number, length: number): Promise<void> {
  const session = new Session(seededRandom(seed));
  const done: string[] = [];
  try {
    let active = 0;
    const states = [await stateOf(tabs[0]), await stateOf(tabs[1])];
    for (let turn = 0; turn < length; turn++) {
      if (session.random.float() < 0.25) {
        active = 1 - active;
        expect(await stateOf(tabs[active]), 'the tab that was left alone').toEqual(states[active]);
      }
      const [name, act] = session.choose(states[active].shown !== undefined);
      done.push(`${'AB'[active]}: ${name}`);
      await act(tabs[active]);
      states[active] = await stateOf(tabs[active]);
      expectPictureOfJob(states[active]);
    }
    await session.expectEveryMark(tabs[active]);
  } catch (cause) {
    throw new Error(`seed ${seed}, after ${done.join('; ')}`, { cause });
  }
}

type Action = (tab: Tab) => Promise<void>;

class Session {
  private counter = 0;
  /** The marks that some project must still hold. */
  private readonly marks = new Set<string>();

  constructor(readonly random: Random) {}

  choose(hasProject: boolean): [string, Action] {
    const { random } = this;
    const { create, openSaved } = this.libraryActions;
    if (!hasProject) return random.pick(Object.entries({ create, openSaved }));
    const actions = random.float() < 0.3 ? this.libraryActions : random.float() < 0.5 ? this.renamings : this.jobEdits;
    return random.pick(Object.entries(actions));
  }

  async expectEveryMark(tab: Tab): Promise<void> {
    const found = new Set<string>();
    for (let index = (await tab.countSaved()) - 1; index >= 0; index--) {
      await tab.openSaved(index);
      const state = await stateOf(tab);
      expectPictureOfJob(state);
      for (const mark of marksIn(state.source)) found.add(mark);
    }
    expect([...this.marks].filter((mark) => !found.has(mark))).toEqual([]);
  }

  private readonly libraryActions = {
    create: (tab: Tab): Promise<void> => {
      const colour = this.colour();
      return tab.create(this.marked(`${KERNELS}// image.png=${colour}`), colour);
    },
    openSaved: async (tab: Tab): Promise<void> => {
      if ((await tab.countSaved()) > 0) await tab.openSaved(await this.anySaved(tab));
    },
    viewLink: (tab: Tab): Promise<void> => tab.viewLink(),
    duplicate: async (tab: Tab): Promise<void> => {
      if ((await tab.countSaved()) > 0) await tab.duplicateSaved(await this.anySaved(tab));
    },
    delete: async (tab: Tab): Promise<void> => {
      if ((await tab.countSaved()) < 3) return;
      const index = await this.anySaved(tab);
      await tab.openSaved(index);
      for (const mark of marksIn(await tab.source())) this.marks.delete(mark);
      await tab.deleteSaved(index);
    },
    reload: async (tab: Tab): Promise<void> => {
      const before = await stateOf(tab);
      await tab.reload();
      const after = await stateOf(tab);
      // The other tab may have gone on with the same project, or deleted it.
      expect(marksIn(after.source)).toEqual(
        expect.arrayContaining(marksIn(before.source).filter((mark) => this.marks.has(mark) && after.shown)),
      );
      if (after.source === before.source) expect(after).toEqual(before);
    },
    typeAndReload: async (tab: Tab): Promise<void> => {
      // The first edit settles any clash with the other tab, and saves the pictures.
      await tab.type(this.marked(await tab.source()));
      const before = await stateOf(tab);
      const source = this.marked(before.source);
      await tab.reload(source);
      expect(await stateOf(tab)).toEqual({ ...before, source });
    },
  };

  private readonly renamings: Record<string, Action> = {
    renameKernel: this.keepingPicture((tab, lines, line) =>
      tab.type(lines.with(line, lines[line].replace(/void \w+/, `void ${this.newName()}`)).join('\n')),
    ),
    renameParameter: this.keepingPicture((tab, lines, line) => {
      const [, name] = this.random.pick([...lines[line].matchAll(/(?:image2d_t|float) (\w+)[,)]/g)]);
      const renamed = lines[line].replaceAll(new RegExp(`\\b${name}\\b`, 'g'), this.newName());
      return tab.type(lines.with(line, renamed).join('\n'));
    }),
    renameImage: this.keepingPicture(async (tab) =>
      tab.renameImage(this.random.pick(imagesOf(await tab.shown())), this.newName()),
    ),
    typo: this.keepingPicture(async (tab, lines, line) => {
      await tab.type(lines.with(line, lines[line].replace('void', 'vod')).join('\n'));
      await tab.type(lines.join('\n'));
    }),
    commentOut: this.keepingPicture(async (tab, lines, line) => {
      await tab.type(lines.with(line, `// ${lines[line]}`).join('\n'));
      await tab.type(lines.join('\n'));
    }),
  };

  private readonly jobEdits: Record<string, Action> = {
    setAmount: this.editing((tab, step) => tab.setAmount(step, this.random.int(1, 9) / 20)),
    addStep: this.editing(async (tab, step, { steps }) => {
      if (steps.length === MAX_STEPS) return;
      await tab.addStep(step);
      await tab.setAmount(step + 1, this.random.int(1, 9) / 20);
      const after = (await tab.shown()).steps;
      expect(after[step + 1].input).toBe(steps[step].output);
      if (steps[step + 1]?.input === steps[step].output) expect(after[step + 2].input).toBe(after[step + 1].output);
    }),
    removeStep: this.editing(async (tab, step, { steps }) => {
      if (steps.length === 1) return;
      await tab.removeStep(step);
      const next = (await tab.shown()).steps[step];
      if (steps[step + 1]?.input === steps[step].output) expect(next.input).toBe(steps[step].input);
    }),
    setKernel: this.editing(async (tab, step, { steps }) => {
      await tab.setKernel(step, this.random.pick(kernelsIn(await tab.source())));
      const wiring = ({ input, output }: ShownStep): string[] => [input, output];
      expect((await tab.shown()).steps.map(wiring)).toEqual(steps.map(wiring));
    }),
    rewire: this.editing((tab, step, shown) =>
      tab.rewire(step, this.random.pick(['input', 'output'] as const), this.random.pick(imagesOf(shown))),
    ),
    paste: this.editing(async (tab) => {
      const colour = this.colour();
      const name = await tab.paste(colour);
      await tab.type(`${await tab.source()} ${name}=${colour}`);
    }),
  };

  /** `act` is given the lines of the source, and the number of one that holds a kernel. */
  private keepingPicture(act: (tab: Tab, lines: string[], line: number) => Promise<void>): Action {
    return this.editing(async (tab) => {
      const before = await tab.colour();
      await act(tab, (await tab.source()).split('\n'), this.random.int(0, 2));
      expect(await tab.colour()).toEqual(before);
    });
  }

  private editing(act: (tab: Tab, step: number, shown: Shown) => Promise<void>): Action {
    return async (tab) => {
      await tab.type(this.marked(await tab.source()));
      const shown = await tab.shown();
      await act(tab, this.random.int(0, shown.steps.length - 1), shown);
    };
  }

  private marked(source: string): string {
    const mark = `#${++this.counter}`;
    this.marks.add(mark);
    return `${source} ${mark}`;
  }

  private async anySaved(tab: Tab): Promise<number> {
    return this.random.int(0, (await tab.countSaved()) - 1);
  }

  private newName(): string {
    return `name${++this.counter}`;
  }

  private colour(): number[] {
    return [...this.random.bytes(3)];
  }
}

/** A tab that shows a link or an example, and none of the session's projects, has only a source. */
interface State {
  readonly source: string;
  readonly shown?: Shown;
  readonly colour?: readonly number[];
}

async function stateOf(tab: Tab): Promise<State> {
  const source = await tab.source();
  return marksIn(source).length > 0 ? { source, shown: await tab.shown(), colour: await tab.colour() } : { source };
}

function expectPictureOfJob({ source, shown, colour }: State): void {
  if (!shown || !colour) return;
  const pictures = new Map(
    [...source.matchAll(/(\S+\.png)=(\S+)/g)].map(([, name, codes]) => [name, codes.split(',').map(Number)]),
  );
  const images = new Map(Object.entries(shown.files).map(([image, file]) => [image, pictures.get(file)]));
  let result: number[] = [];
  for (const { kernel, input, output, amount } of shown.steps) {
    const channel = kernelsIn(source).indexOf(kernel);
    result = (images.get(input) ?? [0, 0, 0]).map((code, at) =>
      Math.min(255, code / 2 + (at === channel ? 255 * amount : 0)),
    );
    images.set(output, result);
  }
  // Each step rounds by up to half a code, and halves the error of the steps before it.
  const isNear = result.length === 3 && result.every((code, at) => Math.abs(code - colour[at]) <= 1);
  expect(isNear, `${JSON.stringify(shown)} should give ${result}, not ${colour}`).toBe(true);
}

function marksIn(source: string): string[] {
  return source.match(/#\d+/g) ?? [];
}

function kernelsIn(source: string): string[] {
  return [...source.matchAll(/kernel void (\w+)/g)].map(([, name]) => name);
}

function imagesOf({ steps }: Shown): string[] {
  return [...new Set(steps.flatMap(({ input, output }) => [input, output]))];
}
