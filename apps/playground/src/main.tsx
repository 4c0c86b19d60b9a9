import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/workbench.css';
import './styles/pipeline.css';
import './styles/code.css';
import './styles/pages.css';
import './styles/phone.css';
import { render } from 'preact';
import { App } from './app';
import { chooseDevice } from './state/device';
import { editorEngine } from './state/engine-client';
import { followAddress } from './state/route';
import { startRunning } from './state/runner';
import { watchTheme } from './state/theme';
import { watchThumbnails } from './state/thumbnail';
import { refresh, watchViewer } from './state/viewer';
import { restore } from './state/workspace';
import { Boundary } from './ui/boundary';

async function start(): Promise<void> {
  watchTheme();
  // The worker loads while the page is set up.
  editorEngine.start();
  const choosing = chooseDevice();
  await restore();
  await followAddress();
  addEventListener('hashchange', followAddress);
  render(
    <Boundary>
      <App />
    </Boundary>,
    document.body,
  );
  await choosing;
  watchViewer();
  watchThumbnails();
  startRunning(refresh);
}

void start();
