import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/workbench.css';
import './styles/code.css';
import './styles/pages.css';
import { render } from 'preact';
import { App } from './app';
import { chooseDevice } from './state/device';
import { listPictures } from './state/dropped-files';
import { followAddress } from './state/route';
import { startRunning } from './state/runner';
import { watchTheme } from './state/theme';
import { showResult, watchViewer } from './state/viewer';
import { restore } from './state/workspace';

async function start(): Promise<void> {
  watchTheme();
  // This first call also starts the worker, which then loads while the page is set up.
  void listPictures();
  const choosing = chooseDevice();
  await restore();
  await followAddress();
  addEventListener('hashchange', followAddress);
  render(<App />, document.body);
  await choosing;
  watchViewer();
  startRunning(showResult);
}

void start();
