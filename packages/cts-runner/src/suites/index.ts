import type { Suite } from '../suite';
import { bufferCopy, copy } from './copy';
import { errors } from './errors';
import { fill } from './fill';
import { mipmap } from './mipmap';
import { info, kernelQuery } from './queries';
import { read, samplerless } from './read';
import { map, transfer } from './transfer';
import { readWrite, write } from './write';

/** Every suite that needs nothing but a back end. */
export const IMAGE_SUITES: readonly Suite[] = [
  read,
  samplerless,
  write,
  readWrite,
  mipmap,
  kernelQuery,
  transfer,
  fill,
  copy,
  bufferCopy,
  map,
  info,
  errors,
];
