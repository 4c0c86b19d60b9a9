/** `tsx main.ts FOLDER` puts the library there. */
import { buildLibraryIfPossible } from './compile';

buildLibraryIfPossible(process.argv[2]);
