/** Random sessions on the page's modules, which is quick. `long-runs.test.ts` has one in a browser. */
import 'fake-indexeddb/auto';
import type { Context } from '@texelcl/runtime';
import { longRun, openContext } from '@texelcl/test-support';
import { afterAll, beforeAll, it, vi } from 'vitest';
import { insertStepAfter, rebind, removeStep, renameObject, switchKernel, withFile } from '../src/pipeline/edit-steps';
import { withArguments } from '../src/pipeline/fit-job';
import { kernelOf } from '../src/pipeline/ports';
import { BLANK_EXAMPLE } from '../src/project/gallery';
import { freeFileName } from '../src/project/inputs';
import { argumentsOf, randomId } from '../src/project/project';
import { attachment, HeadlessTab } from './headless-tab';
import { solid } from './kernels';
import { randomSession, type Tab } from './random-session';

const SEEDS = longRun.find() ? 6 : 2;

let context: Context;
beforeAll(async () => {
  context = await openContext('cpu');
});
afterAll(() => context.dispose());

it.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
  'loses no edit and shows the picture of its job, in random session %i',
  (seed) => {
    const database = randomId();
    return randomSession(
      [driver(new HeadlessTab(context, database)), driver(new HeadlessTab(context, database))],
      seed,
      80,
    );
  },
);

function driver(tab: HeadlessTab): Tab {
  const settle = async (): Promise<void> => {
    await tab.build();
    await tab.workspace.saved();
  };
  const edit = (change: Parameters<HeadlessTab['edit']>[0]): Promise<void> => {
    tab.edit(change);
    return settle();
  };
  const parametersOf = (step: number): string[] =>
    kernelOf(tab.job.steps[step], tab.kernelsOf)?.parameters.map(({ name }) => name) ?? [];
  const idAt = async (index: number): Promise<string> => (await tab.library.list())[index].id;
  return {
    source: async () => tab.source,
    colour: () => tab.colour(),
    async shown() {
      const { images = {}, steps } = tab.request().job;
      return {
        files: Object.fromEntries(Object.entries(images).flatMap(([name, { file }]) => (file ? [[name, file]] : []))),
        steps: steps.map((step, index) => {
          const [input, output, amount] = parametersOf(index).map((name) => String(argumentsOf(step)[name]));
          return { kernel: String(step.kernel), input, output, amount: Number(amount) };
        }),
      };
    },
    create: async (source, colour) => tab.create(source, await solid(colour)).then(settle),
    type: (source) => tab.type(source).then(settle),
    async paste(colour) {
      const attached = tab.workspace.attachments.value;
      const name = freeFileName(
        'image.png',
        attached.map((each) => each.name),
      );
      const [[input]] = Object.entries(tab.job.images ?? {}).filter(([, { file }]) => file);
      tab.workspace.edit({}, [...attached, attachment(name, await solid(colour))]);
      await edit((job) => withFile(job, input, name));
      return name;
    },
    setAmount: (step, amount) => edit((job) => withArguments(job, step, { [parametersOf(step)[2]]: amount })),
    addStep: (after) => edit((job, kernelsOf) => insertStepAfter(job, after, kernelsOf)),
    removeStep: (step) => edit((job, kernelsOf) => removeStep(job, step, kernelsOf)),
    setKernel: (step, kernel) => edit((job, kernelsOf) => switchKernel(job, step, { kernel }, kernelsOf)),
    rewire: (step, port, image) =>
      edit((job) => rebind(job, tab.port(step, parametersOf(step)[port === 'input' ? 0 : 1]), image)),
    renameImage: (from, to) => edit((job) => renameObject(job, from, to)),
    async reload(lastWords) {
      if (lastWords !== undefined) {
        vi.spyOn(tab.library, 'save').mockReturnValue(new Promise(() => {}));
        await tab.type(lastWords);
      }
      await tab.reload().then(settle);
    },
    viewLink: async () => tab.workspace.view(BLANK_EXAMPLE.project),
    countSaved: async () => (await tab.library.list()).length,
    openSaved: async (index) => tab.workspace.openSaved(await idAt(index)).then(settle),
    duplicateSaved: async (index) => tab.workspace.duplicate(await idAt(index)),
    deleteSaved: async (index) => tab.workspace.remove(await idAt(index)),
  };
}
