/** CCITT's codes for fax machines, which in Node the libtiff inside sharp expands. */

import type { FileReader } from '../../file-reader';
import type { Raster } from '../../raster';
import { isNode } from '../platform';
import type { Page } from './page';

export function isFax({ compression }: Page): boolean {
  return compression === 'CCITT' && isNode();
}

export async function decodeFax(file: FileReader, { tags }: Page): Promise<Raster> {
  return (await import('../photos-in-node')).decodeBilevelPage(file.all(), tags.index);
}
