/** Which page is on show, and which of the editor page's panels. */
import { signal } from '@preact/signals';

export const PAGES = {
  editor: 'Editor',
  gallery: 'Gallery',
  sampler: 'Sampler lab',
  conformance: 'Conformance',
} as const;
export type Page = keyof typeof PAGES;
/** The code is one of the panels only on a narrow screen. On a wide one `code` shows the arguments. */
export type Panel = 'code' | 'arguments' | 'pipeline' | 'pixel';

export const page = signal<Page>('editor');
export const panel = signal<Panel>('code');

/** The style sheets use the same width. */
const narrowScreen = matchMedia('(max-width: 860px)');
export const isNarrow = signal(narrowScreen.matches);
narrowScreen.addEventListener('change', ({ matches }) => {
  isNarrow.value = matches;
});
