import { writeLibraryFiles } from './library-files';

await writeLibraryFiles(process.argv[2]);
