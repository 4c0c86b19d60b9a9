import { fileURLToPath } from 'node:url';

// In this repository the packages are taken from their source. An application that installs them needs no alias.
const packages = fileURLToPath(new URL('../../packages', import.meta.url));

export default {
  resolve: { alias: [{ find: /^@texelcl\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
};
