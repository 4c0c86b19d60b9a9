/** `npm install git+file://...` of the last commit gives a `texelcl` that works. */

import { pathToFileURL } from 'node:url';
import { check, inEmptyProject, install, runMainJob } from './new-user';
import { ROOT } from './workspace';

await inEmptyProject(async (folder) => {
  await check('npm installs the repository', () =>
    install(folder, `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`),
  );
  await check('its texelcl runs the main job', () => runMainJob(folder));
});
