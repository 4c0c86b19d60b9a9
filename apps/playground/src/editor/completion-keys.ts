/** The keys of the completion list. Enter is a new line unless the visitor plainly means the completion. */
import {
  acceptCompletion,
  completionKeymap,
  currentCompletions,
  selectedCompletion,
  selectedCompletionIndex,
} from '@codemirror/autocomplete';
import { type Extension, Prec } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';

export const COMPLETION_KEYS: Extension = Prec.highest(
  keymap.of([
    ...completionKeymap.filter(({ key }) => key !== 'Enter'),
    { key: 'Enter', run: (view) => isMeant(view) && acceptCompletion(view) },
    { key: 'Tab', run: acceptCompletion },
  ]),
);

/** It was chosen with the arrow keys, or it continues a word that is not one yet. */
function isMeant({ state }: EditorView): boolean {
  if (selectedCompletionIndex(state)) return true;
  const { head } = state.selection.main;
  const typed = state.sliceDoc(state.wordAt(head)?.from ?? head, head);
  const isWhole = currentCompletions(state).some(({ label }) => label === typed);
  return !isWhole && (selectedCompletion(state)?.label.startsWith(typed) ?? false);
}
