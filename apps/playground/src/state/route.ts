/** The part of the address after `#` chooses the page, and may open an example or a link. */
import { signal } from '@preact/signals';
import { findExample } from '../project/gallery';
import { messageOf } from '../project/project';
import { notify } from './notices';
import { openProject } from './workspace';

export const PAGES = {
  editor: 'Editor',
  gallery: 'Gallery',
  sampler: 'Sampler lab',
  conformance: 'Conformance',
} as const;
export type Page = keyof typeof PAGES;

export const page = signal<Page>('editor');

export async function followAddress(): Promise<void> {
  const [, head = '', rest = ''] = /^#\/?([^/]*)\/?(.*)$/s.exec(location.hash) ?? [];
  if (Object.hasOwn(PAGES, head) || head === '') {
    page.value = (head || 'editor') as Page;
    return;
  }
  // What the address opened is the visitor's work from here on, and a reload must not put it back as it was.
  history.replaceState(null, '', '#/editor');
  try {
    if (head === 'link') openProject((await import('../project/link')).decodeLink(rest), { isEdited: true });
    else if (head === 'example') openProject(findExample(rest).project);
    else throw new Error('it names no page of the playground');
  } catch (error) {
    notify({
      kind: 'error',
      title: 'This link cannot be opened',
      detail: `${messageOf(error)}. Your own work is as you left it.`,
    });
  }
  page.value = 'editor';
}
