/** The project's active file in CodeMirror. Each file keeps its own selection and history. */
import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { lintKeymap, type Diagnostic as Mark, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { computed, effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { diagnostics } from '../state/program';
import { finished, outcome, run } from '../state/runner';
import { activeFile, files, opening, revealed, writeFile } from '../state/workspace';
import { COMPLETION_KEYS } from './completion-keys';
import { HIGHLIGHTING, OPENCL, WGSL } from './languages';

const SHARED: Extension = [lineNumbers(), drawSelection(), bracketMatching(), HIGHLIGHTING];

const NO_REPORTS = [] as const;
const reports = computed(() =>
  outcome.value === 'finished' && finished.value?.reports.length ? finished.value.reports : NO_REPORTS,
);

export function Editor(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({ parent: parent.current ?? undefined });
    const states = new Map<string, EditorState>();
    let shown = '';
    const stops = [
      effect(() => {
        const name = activeFile.value;
        const key = `${opening.value}/${name}`;
        const text = files.value.find((file) => file.name === name)?.text ?? '';
        if (key !== shown) {
          states.set(shown, view.state);
          for (const old of states.keys()) if (!old.startsWith(`${opening.value}/`)) states.delete(old);
          view.setState(states.get(key) ?? stateFor(name, text));
          view.scrollDOM.scrollTo(
            0,
            view.lineBlockAt(view.state.selection.main.head).top - view.scrollDOM.clientHeight / 2,
          );
          shown = key;
        }
        // A dropped file may replace one that is open.
        if (!view.state.toText(text).eq(view.state.doc))
          view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      }),
      effect(() => view.dispatch(setDiagnostics(view.state, marksOf(activeFile.value, view.state.doc)))),
      effect(() => {
        if (!revealed.value) return;
        const { place, focus } = revealed.value;
        // A trace that arrives while the visitor types must not move the cursor.
        if (place.file !== activeFile.peek() || (!focus && view.hasFocus)) return;
        const anchor = offsetOf(view.state.doc, place.line, place.column);
        view.dispatch({ selection: { anchor } });
        view.scrollDOM.scrollTo({ top: view.lineBlockAt(anchor).top - view.scrollDOM.clientHeight / 2 });
        if (focus) view.focus();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      view.destroy();
    };
  }, []);
  return <div class="editor" ref={parent} />;
}

function stateFor(name: string, doc: string): EditorState {
  const runNow = (): boolean => {
    run();
    return true;
  };
  return EditorState.create({
    doc,
    extensions: [
      SHARED,
      OPENCL,
      history(),
      indentOnInput(),
      closeBrackets(),
      COMPLETION_KEYS,
      autocompletion({ icons: false, defaultKeymap: false, optionClass: ({ type }) => `code-${type}` }),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      keymap.of([
        { key: 'Mod-Enter', run: runNow },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        ...lintKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({
        'aria-label': 'OpenCL C source',
        'aria-description': 'Press Escape, then Tab, to leave the editor',
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        const text = docChanged ? state.doc.toString() : undefined;
        if (text !== undefined && text !== files.peek().find((file) => file.name === name)?.text)
          writeFile({ name, text });
      }),
    ],
  });
}

function marksOf(file: string, doc: Text): Mark[] {
  const compiled = diagnostics.value
    .filter((each) => each.file === file)
    .map(({ line, column, endLine, endColumn, severity, message, help }): Mark => {
      const from = offsetOf(doc, line, column);
      return {
        from,
        to: Math.max(from, offsetOf(doc, endLine, endColumn)),
        severity,
        message: help ? `${message}\n${help}` : message,
      };
    });
  const checked = reports.value.flatMap(({ location, severity, message, kind }): Mark[] => {
    if (location?.file !== file) return [];
    const from = offsetOf(doc, location.line, location.column);
    return [
      {
        from,
        to: from + (/^\w*/.exec(doc.sliceString(from, from + 80))?.[0].length ?? 0),
        severity,
        message,
        source: kind,
      },
    ];
  });
  return [...compiled, ...checked];
}

/** The text may have changed since the place was found. */
function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column - 1, 0), to);
}

export function WgslView({ code }: { readonly code: string }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  useLayoutEffect(() => {
    const extensions = [
      SHARED,
      WGSL,
      EditorState.readOnly.of(true),
      keymap.of(searchKeymap),
      EditorView.contentAttributes.of({ 'aria-label': 'Generated WGSL' }),
    ];
    view.current = new EditorView({ parent: parent.current ?? undefined, extensions });
    return () => view.current?.destroy();
  }, []);
  useEffect(
    () => view.current?.dispatch({ changes: { from: 0, to: view.current.state.doc.length, insert: code } }),
    [code],
  );
  return <div class="editor" ref={parent} />;
}
