/** Installed packages' types check without `skipLibCheck`, in a project for Node alone and in one for a page alone. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nativeTsc } from '../../api/src/native-tsc';
import { runsInBrowser } from '../../architecture/src/import-rules';
import { type Manifest, ROOT } from './workspace';

const HOSTS = {
  node: { lib: ['ES2023'], types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')], module: 'NodeNext' },
  page: { lib: ['ES2023', 'DOM'], types: [], module: 'ESNext', moduleResolution: 'Bundler' },
};

/** A canvas is taken where there are canvases, and a number is not. */
const USE_IN_A_PAGE = `
declare const api: typeof runtime, image: runtime.Image;
api.drawToCanvas(image, document.createElement('canvas'));
api.frameFromPlanes([image], { format: 'I420', timestamp: 0 });
// @ts-expect-error
api.drawToCanvas(image, 1);
`;

export function checkTypes(project: string, manifests: readonly Manifest[], host: keyof typeof HOSTS): void {
  const names = manifests
    .filter(({ exports }) => exports?.['.'])
    .map(({ name }) => name.replace('@texelcl/', ''))
    // Vite's own types need both hosts'.
    .filter((name) => name !== 'vite-plugin' && (host === 'node' || runsInBrowser(name)));
  const imports = names.map((name) => `import type * as ${name.replaceAll('-', '_')} from '@texelcl/${name}';\n`);
  writeFileSync(join(project, `${host}.ts`), imports.join('') + (host === 'page' ? USE_IN_A_PAGE : ''));
  const compilerOptions = { ...HOSTS[host], strict: true, skipLibCheck: false, noEmit: true };
  writeFileSync(join(project, `tsconfig.${host}.json`), JSON.stringify({ compilerOptions, files: [`${host}.ts`] }));
  nativeTsc('--project', join(project, `tsconfig.${host}.json`));
}
