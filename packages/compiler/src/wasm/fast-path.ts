import type { LoweredKernel } from '../ir/kernel';
import type { Body } from '../ir/nodes';
import type { FastPath } from './work-items';

export type SampleLaunch = DataView;

export function chooseFastPath(_body: Body, _kernel: LoweredKernel, _sample: SampleLaunch): FastPath | undefined {
  return undefined;
}
