/** The visitor's saved projects, at the top of the gallery. */
import { Copy, Download, FileCode2, FileWarning, Pencil, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { MAX_TITLE_LENGTH } from '../project/project';
import { reportAs } from '../state/notices';
import { library, libraryChanges, workspace } from '../state/workspace';
import type { Listing } from '../storage/library';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { download } from '../ui/download';
import { useAnswer } from '../ui/use-answer';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function ProjectList(): JSX.Element {
  const { value: listings = [], problem, stale } = useAnswer(() => library.list(), [libraryChanges.value]);
  return (
    <section class="projects" aria-label="Your projects" aria-busy={stale} hidden={listings.length === 0 && !problem}>
      <h2>Your projects</h2>
      {problem && <p class="bad">They cannot be listed: {problem}</p>}
      <ul>
        {listings.map((listing) => (
          <ProjectCard key={listing.id} {...listing} title={listing.title || 'Untitled'} />
        ))}
      </ul>
      <h2>Examples</h2>
    </section>
  );
}

function ProjectCard({ id, title, modified, kernels, thumbnail, damage }: Listing): JSX.Element {
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const act = (work: Promise<unknown>): void => {
    close();
    work.catch(reportAs(`“${title}” is as it was`));
  };
  const rename = (event: Event): void => {
    event.preventDefault();
    act(workspace.rename(id, String(new FormData(event.target as HTMLFormElement).get('title')).trim()));
  };
  return (
    <li aria-current={workspace.id.value === id ? 'true' : undefined}>
      <Thumbnail blob={thumbnail} isDamaged={damage !== undefined} />
      <div class="about">
        <button
          type="button"
          class="name"
          title={title}
          onClick={() => {
            location.hash = `#/project/${id}`;
          }}
        >
          {title}
        </button>
        {damage ? (
          <span class="bad" title={damage}>
            Damaged: {damage}
          </span>
        ) : (
          <time class="muted" dateTime={new Date(modified).toISOString()}>
            {DATE.format(modified)}
          </time>
        )}
        <div class="actions">
          <code>{kernels.join(', ')}</code>
          {damage ? (
            <Button
              label={`Download what is left of ${title}`}
              icon={Download}
              terse="always"
              onClick={() => act(library.rawText(id).then((text) => download('damaged-project.json', text)))}
            />
          ) : (
            <>
              <Button label={`Rename ${title}`} icon={Pencil} terse="always" onClick={() => setDialog('rename')} />
              <Button
                label={`Duplicate ${title}`}
                icon={Copy}
                terse="always"
                onClick={() => act(workspace.duplicate(id))}
              />
            </>
          )}
          <Button label={`Delete ${title}`} icon={Trash2} terse="always" onClick={() => setDialog('delete')} />
        </div>
      </div>
      {dialog === 'rename' && (
        <Dialog title="Rename" onClose={close}>
          <form class="line" onSubmit={rename}>
            <input type="text" name="title" aria-label="New title" maxLength={MAX_TITLE_LENGTH} defaultValue={title} />
            <button type="submit" class="button primary">
              Rename
            </button>
          </form>
        </Dialog>
      )}
      {dialog === 'delete' && (
        <Dialog title={`Delete “${title}”?`} onClose={close}>
          <div class="line">
            <p class="muted">Its source and pictures go for good.</p>
            <Button label="Keep it" onClick={close} />
            <Button label="Delete" primary onClick={() => act(workspace.remove(id))} />
          </div>
        </Dialog>
      )}
    </li>
  );
}

function Thumbnail({ blob, isDamaged }: { readonly blob?: Blob; readonly isDamaged: boolean }): JSX.Element {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = blob && URL.createObjectURL(blob);
    setUrl(made);
    return () => made && URL.revokeObjectURL(made);
  }, [blob]);
  const Icon = isDamaged ? FileWarning : FileCode2;
  return <div class="thumbnail">{url ? <img src={url} alt="" /> : <Icon size={22} aria-hidden />}</div>;
}
