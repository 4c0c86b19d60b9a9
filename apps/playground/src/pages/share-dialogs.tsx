/** The two ways in which work leaves the page: as a link, and as files that run elsewhere. */
import { Copy, Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { isBuiltIn } from '../project/inputs';
import { ask } from '../state/engine-client';
import { isLive, plan } from '../state/program';
import { currentRequest, finished, holdFrame, isCurrent, outcome, playing } from '../state/runner';
import { shownImage } from '../state/viewer';
import { project } from '../state/workspace';
import { Button, Tabs } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { download } from '../ui/download';
import { useAnswer } from '../ui/use-answer';

interface Props {
  readonly onClose: () => void;
}

function CopyButton({ text, primary }: { readonly text: string | undefined; readonly primary?: boolean }): JSX.Element {
  const [done, setDone] = useState<{ text?: string; label: string }>();
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text ?? '');
  return (
    <Button
      label={done && done.text === text ? done.label : 'Copy'}
      icon={Copy}
      primary={primary}
      disabled={!text}
      onClick={() =>
        void copy().then(
          () => setDone({ text, label: 'Copied' }),
          () => setDone({ text, label: 'Select it and copy' }),
        )
      }
    />
  );
}

export function ShareDialog({ onClose }: Props): JSX.Element {
  const pausedAt = isLive.value && !playing.value ? (finished.value?.seconds ?? project.value.pausedAt) : undefined;
  const { value: link, problem } = useAnswer(
    async () =>
      new URL((await import('../project/link')).encodeLink({ ...project.value, pausedAt }), location.href).href,
    [pausedAt],
  );
  const own = Object.values({ ...plan.value.job.images, ...plan.value.job.buffers }).flatMap(({ file }) =>
    file && !isBuiltIn(file) ? [file] : [],
  );
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="line">
        <input
          type="text"
          aria-label="Link"
          readOnly
          value={link ?? ''}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <CopyButton text={link} primary />
      </div>
      <p class={problem ? 'bad' : 'muted'}>
        {problem ?? 'The link itself holds the source and the settings. Nothing is sent to a server.'}
      </p>
      {own.length > 0 && (
        <p class="wary">It does not hold {[...new Set(own)].join(' or ')}. Whoever opens it is asked for them.</p>
      )}
    </Dialog>
  );
}

export function ExportDialog({ onClose }: Props): JSX.Element {
  const [tab, setTab] = useState<'jobFile' | 'snippet'>('jobFile');
  useLayoutEffect(holdFrame, []);
  const runs = isCurrent.value && outcome.value === 'finished';
  const shown = shownImage.value?.name;
  const answer = useAnswer(
    () => ask((engine) => (runs ? engine.exportRun(shown) : engine.exportSource(currentRequest(), shown))),
    [runs, shown],
  );
  const { value, problem } = answer.stale ? { value: undefined, problem: undefined } : answer;
  const words = project.value.title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  const name = words?.join('-').slice(0, 60) ?? 'kernel';
  const tabs = [
    { id: 'jobFile', text: 'job.json' },
    { id: 'snippet', text: 'run.mts' },
  ] as const;
  return (
    <Dialog title="Export" wide onClose={onClose}>
      <div class="listing">
        <div class="bar">
          <Tabs<typeof tab> label="Exported file" value={tab} tabs={tabs} onChange={setTab} />
          <span class="spacer" />
          <CopyButton text={value?.[tab]} />
        </div>
        <pre class={problem ? 'bad' : undefined}>
          {problem ??
            (value ? (value[tab] ?? 'This program is written once the project has run.') : 'Gathering the files…')}
        </pre>
      </div>
      {!runs && <p class="wary">The project has not run as it stands. It is exported all the same, without run.mts.</p>}
      <div class="line wrapping">
        <p class="muted">
          The archive also has your source and inputs. Unpack it and run{' '}
          <code>{tab === 'jobFile' ? 'texelcl run job.json' : 'npx tsx run.mts'}</code>.
        </p>
        <Button
          label={`Download ${name}.zip`}
          icon={Download}
          primary
          disabled={!value}
          onClick={() => value && download(`${name}.zip`, value.archive)}
        />
      </div>
    </Dialog>
  );
}
