/** `cl_mem_flags`. */
import { OpenClError } from '@texelcl/formats';
import type { Access, HostAccess } from '@texelcl/runtime';
import { CL } from './constants';
import { hasOtherBits, hex } from './host-values';

const ACCESS = new Map<number, Access>([
  [0, 'read_write'],
  [CL.MEM_READ_WRITE, 'read_write'],
  [CL.MEM_READ_ONLY, 'read_only'],
  [CL.MEM_WRITE_ONLY, 'write_only'],
]);

const HOST_ACCESS = new Map<number, HostAccess>([
  [0, 'read_write'],
  [CL.MEM_HOST_READ_ONLY, 'read_only'],
  [CL.MEM_HOST_WRITE_ONLY, 'write_only'],
  [CL.MEM_HOST_NO_ACCESS, 'none'],
]);

const ACCESS_BITS = CL.MEM_READ_WRITE | CL.MEM_READ_ONLY | CL.MEM_WRITE_ONLY;
const HOST_ACCESS_BITS = CL.MEM_HOST_READ_ONLY | CL.MEM_HOST_WRITE_ONLY | CL.MEM_HOST_NO_ACCESS;
const STORAGE_BITS = CL.MEM_USE_HOST_PTR | CL.MEM_ALLOC_HOST_PTR | CL.MEM_COPY_HOST_PTR;

export function rightsOf(flags: number): { access: Access; hostAccess: HostAccess } {
  const access = ACCESS.get(flags & ACCESS_BITS);
  const hostAccess = HOST_ACCESS.get(flags & HOST_ACCESS_BITS);
  const storageClashes = flags & CL.MEM_USE_HOST_PTR && (flags & STORAGE_BITS) !== CL.MEM_USE_HOST_PTR;
  const isUnknown = hasOtherBits(flags, ACCESS_BITS | HOST_ACCESS_BITS | STORAGE_BITS | CL.MEM_KERNEL_READ_AND_WRITE);
  if (access && hostAccess && !storageClashes && !isUnknown) return { access, hostAccess };
  throw new OpenClError('CL_INVALID_VALUE', `the memory flags ${hex(flags)} are unknown, or exclude each other`);
}

/** The flags of an object that shares its parent's storage. What they leave unsaid is the parent's. */
export function inheritFlags(flags: number, parentFlags: number): number {
  rightsOf(flags);
  if (flags & STORAGE_BITS)
    throw new OpenClError('CL_INVALID_VALUE', 'an object over another takes no flag about a host pointer');
  const inherited = [ACCESS_BITS, HOST_ACCESS_BITS, STORAGE_BITS].filter((bits) => (flags & bits) === 0);
  return inherited.reduce((all, bits) => all | (parentFlags & bits), flags);
}

export function assertHostPointer(flags: number, pointer: number): void {
  const isWanted = (flags & (CL.MEM_USE_HOST_PTR | CL.MEM_COPY_HOST_PTR)) !== 0;
  if (isWanted === (pointer !== 0)) return;
  throw new OpenClError(
    'CL_INVALID_HOST_PTR',
    `host_ptr is ${hex(pointer)}, and goes with CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR`,
  );
}
