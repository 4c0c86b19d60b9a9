import { signal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { ArgumentsPanel } from '../arguments/arguments-panel';
import { CodePane } from '../editor/code-pane';
import { Messages } from '../editor/messages';
import { inspection, panel } from '../state/viewer';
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
    <main class="workbench" hidden={hidden} style={{ '--code': codeShare.value, '--viewer': viewerShare.value }}>
      <div class="panel code-column">
        <CodePane showWgsl={showWgsl} />
        <Messages />
      </div>
      <Divider label="Width of the editor" orientation="vertical" share={codeShare} />
      <div class="result-column">
        <Viewer />
        <Divider label="Height of the viewer" orientation="horizontal" share={viewerShare} />
        <Inspector />
      </div>
    </main>
  );
}

function Inspector(): JSX.Element {
  const texel = inspection.value?.texel;
  const tabs = [
    { id: 'arguments', text: 'Arguments' },
    { id: 'pixel', text: texel ? `Pixel ${texel.join(', ')}` : 'Pixel' },
  ] as const;
  return (
    <section class="panel inspector" aria-label="Arguments and pixel">
      <div class="bar">
        <Tabs<typeof panel.value>
          label="Panel"
          value={panel.value}
          tabs={tabs}
          onChange={(id) => {
            panel.value = id;
          }}
        />
        <span class="spacer" />
        {!texel && <span class="muted hint">Click a pixel to see what made it</span>}
      </div>
      {panel.value === 'arguments' ? <ArgumentsPanel /> : <PixelPanel />}
    </section>
  );
}
