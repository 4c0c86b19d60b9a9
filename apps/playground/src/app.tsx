import { signal, useSignalEffect } from '@preact/signals';
import { CircleAlert, ImageUp, Info, Link, Loader, Moon, PackageOpen, Sun, TriangleAlert, X } from 'lucide-preact';
import type { ComponentType, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { EditorPage } from './pages/editor-page';
import { GalleryPage } from './pages/gallery-page';
import { ExportDialog, ShareDialog } from './pages/share-dialogs';
import { MAX_TITLE_LENGTH } from './project/project';
import { takeFiles } from './state/dropped-files';
import { dismiss, notices } from './state/notices';
import { PAGES, page } from './state/page';
import { theme, toggleTheme } from './state/theme';
import { opening, project, workspace } from './state/workspace';
import { Boundary } from './ui/boundary';
import { Button, Empty } from './ui/controls';
import { droppedFiles } from './ui/given-files';
import { useAnswer } from './ui/use-answer';

const dialog = signal<'share' | 'export' | undefined>(undefined);
const showDialog = (name: typeof dialog.value) => (): void => {
  dialog.value = name;
};

const SAVE_STATES = { unedited: '', saving: 'Saving…', saved: 'Saved', failed: 'Not saved' } as const;

export function App(): JSX.Element {
  useSignalEffect(() => {
    document.title = `${page.value === 'editor' ? project.value.title || 'Untitled' : PAGES[page.value]} · texelcl`;
  });
  useFocusOnPage(page.value, opening.value);
  return (
    <>
      <Header />
      <EditorPage hidden={page.value !== 'editor'} />
      <Boundary key={page.value}>
        {page.value === 'gallery' && <GalleryPage />}
        {page.value === 'sampler' && <LazyPage load={async () => (await import('./pages/sampler-page')).SamplerPage} />}
        {page.value === 'conformance' && (
          <LazyPage load={async () => (await import('./pages/conformance-page')).ConformancePage} />
        )}
      </Boundary>
      <Boundary key={dialog.value}>
        {dialog.value === 'share' && <ShareDialog onClose={showDialog(undefined)} />}
        {dialog.value === 'export' && <ExportDialog onClose={showDialog(undefined)} />}
      </Boundary>
      <DropZone />
      <Notices />
    </>
  );
}

/** A link or button that opens a page goes with its own, and would take the keyboard's focus with it. */
function useFocusOnPage(...place: readonly unknown[]): void {
  const isFirst = useRef(true);
  useEffect(() => {
    const isLost = document.activeElement === document.body;
    if (isLost && !isFirst.current) document.querySelector<HTMLElement>('main:not([hidden])')?.focus();
    isFirst.current = false;
  }, place);
}

function Header(): JSX.Element {
  return (
    <header class="masthead">
      <a class="brand" href="#/editor" aria-label="texelcl playground">
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>texelcl</span>
      </a>
      <nav aria-label="Pages">
        {Object.entries(PAGES).map(([id, text]) => (
          <a key={id} href={`#/${id}`} aria-current={page.value === id ? 'page' : undefined}>
            {text}
          </a>
        ))}
      </nav>
      <span class="spacer" />
      {page.value === 'editor' && (
        <>
          <input
            type="text"
            class="title"
            aria-label="Title"
            placeholder="Untitled"
            maxLength={MAX_TITLE_LENGTH}
            spellcheck={false}
            value={project.value.title}
            onInput={({ currentTarget }) => workspace.edit({ title: currentTarget.value })}
          />
          <span class="save-state" data-state={workspace.saveState.value}>
            {SAVE_STATES[workspace.saveState.value]}
          </span>
          <Button label="Export" icon={PackageOpen} terse="narrow" onClick={showDialog('export')} />
          <Button label="Share" icon={Link} terse="narrow" primary onClick={showDialog('share')} />
        </>
      )}
      <Button
        label={theme.value === 'dark' ? 'Use the light theme' : 'Use the dark theme'}
        icon={theme.value === 'dark' ? Sun : Moon}
        terse="always"
        onClick={toggleTheme}
      />
    </header>
  );
}

function LazyPage({ load }: { readonly load: () => Promise<ComponentType> }): JSX.Element {
  const { value: Page, problem } = useAnswer(load, []);
  if (Page) return <Page />;
  return (
    <main class="page">
      {problem ? (
        <Empty icon={CircleAlert} title="This page did not load">
          {problem}
        </Empty>
      ) : (
        <Empty icon={Loader} title="Loading…" />
      )}
    </main>
  );
}

/** Files may be dropped or pasted anywhere. The listeners capture, or the editor would insert a file's bytes. */
function DropZone(): JSX.Element | null {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stopper = new AbortController();
    const options = { capture: true, signal: stopper.signal };
    const take = (event: Event, data: DataTransfer | null): void => {
      setOver(false);
      if (!data?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      void takeFiles(droppedFiles(data));
    };
    addEventListener(
      'dragover',
      (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setOver(true);
      },
      options,
    );
    addEventListener('dragleave', (event) => event.relatedTarget || setOver(false), options);
    addEventListener('drop', (event) => take(event, event.dataTransfer), options);
    // Some programs copy a picture of text along with the text.
    addEventListener(
      'paste',
      (event) =>
        (event.clipboardData?.getData('text/plain') &&
          event.target instanceof Element &&
          event.target.closest('.cm-editor, input')) ||
        take(event, event.clipboardData),
      options,
    );
    return () => stopper.abort();
  }, []);
  if (!over) return null;
  return (
    <div class="drop-zone">
      <Empty icon={ImageUp} title="Drop a picture, .cl files, or a folder of sources or of a job">
        It stays in your browser.
      </Empty>
    </div>
  );
}

function Notices(): JSX.Element {
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <div key={notice} class="notice" role={notice.kind === 'error' ? 'alert' : 'status'}>
          {notice.kind === 'error' && <CircleAlert size={17} class="bad" aria-hidden />}
          {notice.kind === 'warning' && <TriangleAlert size={17} class="wary" aria-hidden />}
          {notice.kind === 'info' && <Info size={17} aria-hidden />}
          <div>
            <strong>{notice.title}</strong>
            {notice.detail && <p>{notice.detail}</p>}
          </div>
          <Button label="Dismiss" icon={X} terse="always" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
