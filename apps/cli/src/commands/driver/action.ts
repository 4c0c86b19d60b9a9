import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { registerDriver, unregisterDriver } from '@texelcl/icd';
import { libraryPath } from '@texelcl/icd/internal';
import { openDevice } from '../../devices';
import { fileError } from '../../errors';
import { inform, print } from '../../terminal';
import type { DRIVER_ACTIONS, DriverFlags } from './flags';

export async function driverCommand(action: (typeof DRIVER_ACTIONS)[number], { vendors }: DriverFlags): Promise<void> {
  if (action === 'uninstall') {
    changeFolder(vendors, () => unregisterDriver(vendors));
    inform(`texelcl is not registered in ${vendors} any more`);
    return;
  }
  const ownFolder = userFolder();
  const folder = action === 'path' ? ownFolder : vendors;
  const autoType = await typeOfAuto();
  changeFolder(folder, () => registerDriver(folder, autoType));
  if (action === 'path') print(folder);
  else
    inform(
      `texelcl is registered in ${folder}, with a ${autoType.toUpperCase()} device. Install it again if Node or texelcl moves, or the GPU changes.`,
    );
}

/** One for each installed copy of texelcl, so that two do not take each other's place. */
function userFolder(): string {
  const copy = createHash('sha256').update(libraryPath()).digest('hex').slice(0, 12);
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'texelcl', `vendors-${copy}`);
}

async function typeOfAuto(): Promise<'cpu' | 'gpu'> {
  const context = await openDevice('auto');
  await context.dispose();
  return context.device.type;
}

function changeFolder(folder: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    throw fileError('write', folder, error);
  }
}
