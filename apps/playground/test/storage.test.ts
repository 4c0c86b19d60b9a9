/** Saved work and links: two tabs, damage, failure, and what earlier versions stored. */
import 'fake-indexeddb/auto';
import type { Context } from '@texelcl/runtime';
import { openContext } from '@texelcl/test-support';
import { openDB } from 'idb';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { FIRST_EXAMPLE, isExample } from '../src/project/gallery';
import { decodeLink, encodeLink } from '../src/project/link';
import { randomId } from '../src/project/project';
import { migrate } from '../src/storage/migrate';
import RECORD from './data/version-2.json';
import { HeadlessTab } from './headless-tab';
import { COPY, SCALE_AND_LIFT, solid } from './kernels';
import { RELEASED, RELEASED_COLOURS, RELEASED_TITLES } from './released';

let context: Context;
let database: string;
let tab: HeadlessTab;
beforeAll(async () => {
  context = await openContext('cpu');
});
beforeEach(() => {
  database = randomId();
  tab = new HeadlessTab(context, database);
});
afterAll(() => context.dispose());

async function titles(): Promise<string[]> {
  await tab.workspace.saved();
  return (await tab.library.list()).map(({ title }) => title);
}

async function openTitled(title: string): Promise<void> {
  await tab.workspace.openSaved((await tab.library.list()).find((each) => each.title === title)?.id ?? '');
  expect(await tab.build()).toBe(true);
}

async function secondTab(): Promise<HeadlessTab> {
  await tab.workspace.saved();
  const second = new HeadlessTab(context, database);
  await second.workspace.restore();
  return second;
}

async function putRecord(record: object): Promise<void> {
  await tab.library.list();
  await (await openDB(database)).put('projects', record);
}

describe('saved work', () => {
  it('keeps both versions, each with its picture, when two tabs edit one project', async () => {
    await tab.create(COPY, await solid([1, 2, 3]));
    const second = await secondTab();
    await tab.type(`${COPY}// first`);
    await tab.workspace.saved();
    await second.type(`${COPY}// second`);
    await second.workspace.saved();
    expect(second.notices).toEqual(['copied as main (copy)']);
    await Promise.all([tab.reload(), second.reload()]);
    expect([tab.source, second.source]).toEqual([`${COPY}// first`, `${COPY}// second`]);
    await tab.workspace.remove(tab.workspace.id.value ?? '');
    await second.reload();
    expect(await second.colour()).toEqual([1, 2, 3]);
  });

  it('takes a title that another tab gave, and makes no copy for it', async () => {
    await tab.create(COPY);
    await (await secondTab()).workspace.rename(tab.workspace.id.value ?? '', 'Renamed');
    await tab.type(`${COPY}// more`);
    expect(await titles()).toEqual(['Renamed']);
    expect(tab.workspace.project.value.title).toBe('Renamed');
  });

  it('saves again a project that another tab deleted, if it is edited', async () => {
    await tab.create(COPY, await solid([1, 2, 3]));
    await (await secondTab()).workspace.remove(tab.workspace.id.value ?? '');
    await tab.type(`${COPY}// more`);
    await tab.workspace.saved();
    await tab.reload();
    expect(await tab.colour()).toEqual([1, 2, 3]);
  });

  it('says when it cannot save, and saves everything once it can', async () => {
    const save = vi.spyOn(tab.library, 'save').mockRejectedValue(new Error('the disk is full'));
    await tab.create(COPY);
    await tab.workspace.saved();
    expect(tab.workspace.saveState.value).toBe('failed');
    expect(tab.notices).toContain('saving: Error: the disk is full');
    save.mockRestore();
    await tab.create(SCALE_AND_LIFT);
    expect(await titles()).toEqual(['main', 'main']);
    expect(tab.workspace.saveState.value).toBe('saved');
  });

  it('comes back whole in a tab that was discarded without notice', async () => {
    await tab.create(COPY);
    await tab.type(`${COPY}// more`);
    await tab.workspace.saved();
    vi.spyOn(tab.workspace, 'remember').mockReturnValueOnce();
    await tab.reload();
    expect(tab.source).toBe(`${COPY}// more`);
    expect(await titles()).toEqual(['main']);
  });

  it('opens a record of version 2, and lists a later or damaged one with the cause', async () => {
    await putRecord(RECORD);
    await putRecord({ ...RECORD, id: 'later', modified: 2, version: 3 });
    await putRecord({ ...RECORD, id: 'damaged', modified: 1, project: { ...RECORD.project, files: 7 } });
    expect((await tab.library.list()).map(({ damage }) => damage)).toEqual([
      undefined,
      expect.stringContaining('it is of version 3'),
      expect.stringContaining('files: '),
    ]);
    await openTitled('Grey');
    expect(await tab.colour()).toEqual([51, 51, 51]);
  });
});

describe('what version 1 stored', () => {
  const storage = (texts: Record<string, string>) => ({ getItem: (key: string) => texts[key] ?? null });
  beforeAll(async () => {
    const old = await openDB('keyval-store', 1, { upgrade: (made) => made.createObjectStore('keyval') });
    for (const [key, base64] of Object.entries(RELEASED.pictures)) {
      await old.put('keyval', new Uint8Array(Buffer.from(base64, 'base64')), key);
    }
  });

  it('becomes projects that give the same pictures', async () => {
    await migrate(tab.library, storage(RELEASED.localStorage), isExample);
    expect(await titles()).toEqual(RELEASED_TITLES);
    for (const [title, colour] of Object.entries(RELEASED_COLOURS)) {
      await openTitled(title);
      expect(await tab.colour(), title).toEqual(colour);
    }
  });

  it('is taken once, by two tabs at a time and after a deletion', async () => {
    const take = ({ library }: HeadlessTab) => migrate(library, storage(RELEASED.localStorage), isExample);
    await Promise.all([take(tab), take(new HeadlessTab(context, database))]);
    await tab.workspace.remove((await tab.library.latestId()) ?? '');
    await take(tab);
    expect(await titles()).toEqual(RELEASED_TITLES.slice(1));
  });

  it('is taken whole when the open project is damaged, whose text can be rescued', async () => {
    await migrate(tab.library, storage({ ...RELEASED.localStorage, 'texelcl.work': '{"cut sh' }), isExample);
    expect(await titles()).toEqual(['Damaged project', ...RELEASED_TITLES.slice(1)]);
    expect(await tab.library.rawText((await tab.library.latestId()) ?? '')).toBe('{"cut sh');
  });

  it('keeps a link that was on show, but not an example', async () => {
    for (const project of [FIRST_EXAMPLE.project, { ...FIRST_EXAMPLE.project, title: 'Sent to me' }]) {
      const work = JSON.stringify({ version: 1, edited: false, project });
      await migrate(tab.library, storage({ 'texelcl.work': work }), isExample);
    }
    expect(await titles()).toEqual(['Sent to me']);
  });

  it.each([
    ['twoSteps', RELEASED_COLOURS.flat],
    ['untouched', RELEASED_COLOURS.raw],
  ] as const)('opens from the link %s, and from a new link to that', async (name, colour) => {
    let link: string = RELEASED.links[name];
    for (let time = 0; time < 2; time++) {
      tab.workspace.view(decodeLink(link.replace('#/link/', '')));
      await tab.build();
      expect(await tab.colour()).toEqual(colour);
      link = encodeLink(tab.workspace.project.value);
    }
    expect(await titles()).toEqual([]);
  });
});
