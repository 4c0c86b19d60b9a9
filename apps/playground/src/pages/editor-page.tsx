import { signal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { ArgumentsPanel } from '../arguments/arguments-panel';
import { PipelinePanel } from '../arguments/pipeline-panel';
import { CodePane } from '../editor/code-pane';
import { Messages } from '../editor/messages';
import { isNarrow, type Panel, panel } from '../state/page';
import { stepProblems } from '../state/program';
import { pickedPixel } from '../state/viewer';
import { opening } from '../state/workspace';
import { Boundary } from '../ui/boundary';
import { Tabs } from '../ui/controls';
import { Divider } from '../ui/divider';
import { PixelPanel } from '../viewer/pixel-panel';
import { Viewer } from '../viewer/viewer';

const showWgsl = signal(false);
const codeShare = signal(0.44);
const viewerShare = signal(0.645);

export function EditorPage({ hidden }: { readonly hidden: boolean }): JSX.Element {
  useSignalEffect(() => {
    codeShare.value = showWgsl.value ? 0.64 : 0.44;
  });
  return (
    <main
      class="workbench"
      aria-label="Editor"
      tabIndex={-1}
      hidden={hidden}
      data-panel={panel.value}
      style={{ '--code': codeShare.value, '--viewer': viewerShare.value }}
    >
      <div class="panel code-column">
        <Boundary>
          <CodePane showWgsl={showWgsl} />
        </Boundary>
        <Boundary>
          <Messages />
        </Boundary>
      </div>
      <Divider label="Width of the editor" orientation="vertical" share={codeShare} />
      <div class="result-column">
        <Boundary>
          <Viewer />
        </Boundary>
        <Divider label="Height of the viewer" orientation="horizontal" share={viewerShare} />
        <Inspector />
      </div>
    </main>
  );
}

function Inspector(): JSX.Element {
  const texel = pickedPixel.value?.texel;
  const shown = panel.value === 'code' && !isNarrow.value ? 'arguments' : panel.value;
  const problems = stepProblems.value;
  const tabs = [
    ...(isNarrow.value ? [{ id: 'code', text: 'Code' } as const] : []),
    { id: 'arguments', text: 'Arguments' },
    {
      id: 'pipeline',
      text: 'Pipeline',
      badge: problems.length,
      alarm: problems.some(({ severity }) => severity === 'error'),
    },
    { id: 'pixel', text: texel && !isNarrow.value ? `Pixel ${texel.join(', ')}` : 'Pixel' },
  ] as const;
  return (
    <section class="panel inspector" aria-label="Arguments and pixel">
      <div class="bar">
        <Tabs<Panel>
          label="Panel"
          value={shown}
          tabs={tabs}
          onChange={(id) => {
            panel.value = id;
          }}
        />
        <span class="spacer" />
        {!texel && <span class="muted hint">Click a pixel to see what made it</span>}
      </div>
      <Boundary key={`${opening.value}/${shown}`}>
        {shown === 'arguments' && <ArgumentsPanel />}
        {shown === 'pipeline' && <PipelinePanel />}
        {shown === 'pixel' && <PixelPanel />}
      </Boundary>
    </section>
  );
}
