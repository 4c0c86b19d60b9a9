/** Packs the built packages, lints the tarballs, installs them with npm, and runs the command and each README's example. */

import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { filterProblems } from '@arethetypeswrong/core/problems';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { checkCExample } from './check-c-example';
import { checkTypes } from './check-types';
import { check, inEmptyProject, install, listDeviceThroughDriver, run, runMainJob } from './new-user';
import { type Manifest, publishedPackages, ROOT } from './workspace';

const SWIFTSHADER = '/usr/lib/chromium/vk_swiftshader_icd.json';

async function lint(tarball: Uint8Array<ArrayBuffer>): Promise<void> {
  const { messages, pkg } = await publint({ pack: { tarball: tarball.buffer }, level: 'warning' });
  const faults = messages.map((message) => `publint: ${formatMessage(message, pkg)}`);
  const analysis = await checkPackage(createPackageFromTarballData(tarball));
  if (analysis.types) {
    // The packages are ES modules only, so what `require` makes of them does not count.
    const problems = (['node16-esm', 'bundler'] as const).flatMap((resolutionKind) =>
      filterProblems(analysis, { resolutionKind }),
    );
    faults.push(...problems.map((problem) => `are the types wrong: ${JSON.stringify(problem)}`));
  } else if (!pkg.bin) faults.push('it has no types');
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

/** Packages that are installed together find each other's dependencies, so compare what each imports with what it declares. */
function checkDependencies(folder: string, { dependencies = {}, peerDependencies }: Manifest): void {
  const files = readdirSync(join(folder, 'dist')).filter((name) => /\.(js|d\.ts)$/.test(name));
  const code = files.map((name) => readFileSync(join(folder, 'dist', name), 'utf8')).join('\n');
  const statements = code.matchAll(
    /(?:^(?:import|export|\}).* from |\bimport\()["']((?:@[\w-]+\/)?\w[\w.-]*)(?:\/[^"']*)?["']/gm,
  );
  const imported = new Set([...statements].map(([, name]) => name));
  const declared = { ...dependencies, ...peerDependencies };
  const missing = [...imported].filter((name) => !(name in declared));
  const unused = Object.keys(dependencies).filter((name) => !imported.has(name) && !code.includes(`"${name}"`));
  if (missing.length + unused.length > 0)
    throw new Error(`not declared: ${missing.join(', ') || 'none'}; not used: ${unused.join(', ') || 'none'}`);
}

function runReadmeExample(project: string, folder: string, { name, bin }: Manifest): void {
  const readme = readFileSync(join(folder, 'README.md'), 'utf8');
  const example = (bin ? /^```sh\n(.*?)^```/ms : /^```js\n(.*?)^```/ms).exec(readme)?.[1];
  if (!example) throw new Error('its README has no example');
  const file = `${name.replace('@texelcl/', '')}.${bin ? 'sh' : 'js'}`;
  writeFileSync(join(project, file), example);
  if (bin) run(project, 'sh', '-e', file);
  else run(project, process.execPath, file);
}

/** Saves the guide's kernel and program, and runs its commands, less the first, which installs from the registry. */
function followPortingGuide(project: string): void {
  const guide = readFileSync(join(ROOT, 'docs/porting.md'), 'utf8');
  copyFileSync(join(ROOT, 'examples/landscape.jpg'), join(project, 'photo.jpg'));
  for (const [, name, text] of guide.matchAll(/as\s`([\w.]+)`:\n\n```\w+\n(.*?)^```/gms))
    writeFileSync(join(project, name), text);
  const [, ...commands] = [...guide.matchAll(/^```sh\n(.*?)^```/gms)].map(([, text]) => text);
  run(project, 'sh', '-ec', commands.join(''));
}

// Examples that ask for WebGPU get Chromium's software driver, unless another has been chosen.
if (existsSync(SWIFTSHADER)) process.env.VK_ICD_FILENAMES ??= SWIFTSHADER;

await inEmptyProject(async (project) => {
  const packages = publishedPackages();
  const tarballOf = ({ name, version }: Manifest): string =>
    join(project, `${name.slice(1).replace('/', '-')}-${version}.tgz`);
  await check('pnpm packs the packages', () =>
    run(
      ROOT,
      'pnpm',
      ...packages.flatMap(({ manifest }) => ['--filter', manifest.name]),
      'pack',
      '--pack-destination',
      project,
    ),
  );
  await check('npm installs the tarballs', () =>
    // Vite is one of the plugin's optional peers, and the one that its example uses.
    install(project, 'vite@8', ...packages.map(({ manifest }) => tarballOf(manifest))),
  );
  await check('the installed texelcl runs the main job', () => runMainJob(project));
  await check('its driver shows clinfo a device', () => listDeviceThroughDriver(project));
  await check('the porting guide can be followed', () => followPortingGuide(project));
  await checkCExample(project);
  const manifests = packages.map(({ manifest }) => manifest);
  await check('the types check in Node alone', () => checkTypes(project, manifests, 'node'));
  await check('the types check in a page alone', () => checkTypes(project, manifests, 'page'));
  for (const manifest of manifests) {
    const installed = join(project, 'node_modules', manifest.name);
    await check(`${manifest.name}: publint, types, dependencies and the README's example`, async () => {
      await lint(new Uint8Array(readFileSync(tarballOf(manifest))));
      checkDependencies(installed, manifest);
      // A package with only an internal entry point has nothing to show.
      if (manifest.bin || manifest.exports?.['.']) runReadmeExample(project, installed, manifest);
    });
  }
});
