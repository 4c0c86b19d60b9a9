/** The parts of a run, for tests that use the cases as a corpus. */

export { loadCase } from './case';
export { examplesFolder } from './examples-folder';
export { Noise } from './noise';
export { compareTrials } from './run-case';
export { CASE_FILE, type CaseSettings, START_SUFFIX } from './stored-case';
export { Trial } from './trial';
