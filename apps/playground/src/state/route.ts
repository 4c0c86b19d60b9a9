/** The part of the address after `#` chooses the page, and may open an example, a link or a saved project. */
import { findExample } from '../project/gallery';
import { messageOf } from '../project/project';
import { notify } from './notices';
import { PAGES, type Page, page } from './page';
import { workspace } from './workspace';

export async function followAddress(): Promise<void> {
  const [, head = '', rest = ''] = /^#\/?([^/]*)\/?(.*)$/s.exec(location.hash) ?? [];
  if (Object.hasOwn(PAGES, head) || head === '') {
    page.value = (head || 'editor') as Page;
    return;
  }
  // What the address opened may be edited from here on, and a reload must not put it back as it was.
  history.replaceState(null, '', '#/editor');
  try {
    if (head === 'link') workspace.view((await import('../project/link')).decodeLink(rest));
    else if (head === 'example') workspace.view(findExample(rest).project);
    else if (head === 'project') await workspace.openSaved(rest);
    else throw new Error('it names no page of the playground');
  } catch (error) {
    notify({
      kind: 'error',
      title: `This ${head === 'project' ? head : 'link'} cannot be opened`,
      detail: `${messageOf(error)}. Your own work is as you left it.`,
    });
  }
  page.value = 'editor';
}
