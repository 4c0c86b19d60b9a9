import { defineConfig } from 'tsup';
import { library } from '../../tooling/tsup.base';

export default defineConfig({ ...library, entry: ['src/{index,internal,driver-server}.ts'] });
