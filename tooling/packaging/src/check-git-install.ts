/** `npm install git+file://...` of the last commit gives a `texelcl` that works. */

import { accessSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { check, inEmptyProject, install, listDeviceThroughDriver, run, runMainJob } from './new-user';
import { ROOT } from './workspace';

await inEmptyProject(async (folder) => {
  await check('npm installs the repository', () =>
    install(folder, `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`),
  );
  await check('its texelcl runs the main job', () => runMainJob(folder));
  await check('it has the files that it points emcc at', () => {
    const option = run(folder, 'node_modules/.bin/texelcl', 'emcc-flags', '--cmake').trim();
    accessSync(join(dirname(option.replace(/^[^=]*=/, '')), 'texelcl.js'));
  });
  await check('its driver shows clinfo a device', () => listDeviceThroughDriver(folder));
});
