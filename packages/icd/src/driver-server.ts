/** The process that the library starts, with the name of a device as its argument. It ends when the program does. */
import { availableParallelism } from 'node:os';
import { createCApi } from '@texelcl/c-api';
import { createContext } from '@texelcl/runtime';
import { createNamedBackend } from './devices';
import { restoreOtherDrivers } from './environment';
import { LIBRARY_EXTENSIONS } from './names';
import { NativeHost } from './server/native-host';
import { serve } from './server/serve';
import { exitAtOnce, SharedMemory } from './server/system';
import { WATCH_VARIABLE } from './watch/request';
import { ERRAND } from './wire';

/** On the CPU a piece is copied twice, and should still be in the cache the second time. Smaller ones cost more in messages. */
const CPU_PIECE_BYTES = 2 * 1024 * 1024;

const memory = new SharedMemory();
const host = new NativeHost(memory);

process.title = 'texelcl-driver';
process.on('uncaughtException', async (error) => {
  console.error(error);
  await host.service.send(ERRAND.FAIL, [], Buffer.from(`the driver has stopped: ${error.message.split('\n')[0]}`));
  exitAtOnce(1);
});

restoreOtherDrivers(process.env);
const context = createContext(await createNamedBackend(process.argv[2]));
if (context.device.backend === 'cpu') host.pieceBytes = CPU_PIECE_BYTES;

const isWatched = process.env.TEXELCL_DEBUG || process.env[WATCH_VARIABLE];
const api = createCApi(host, context, {
  fp64: process.env.TEXELCL_FP64 === '1',
  asGpu: process.env.TEXELCL_AS_GPU === '1',
  filtering: process.env.TEXELCL_FILTERING?.toLowerCase() === 'exact' ? 'exact' : 'fast',
  threads: availableParallelism(),
  extensions: LIBRARY_EXTENSIONS,
  observer: isWatched ? (await import('./watch/observer')).createObserver(context, process.env) : undefined,
});
serve(api, host, memory);
