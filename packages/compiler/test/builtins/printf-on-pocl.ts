// A driver prints to the process's own output, so this runs as a child.
import { openContext } from '@texelcl/test-support';
import { PRINTF_SOURCE } from './printf-cases';

const context = await openContext('pocl');
await context.queue.run((await context.buildProgram(PRINTF_SOURCE)).kernel(), [], { global: 1 }).done;
await context.dispose();
