/** What only texelcl's own packages share. Any release may change it. */
export type { BackendProgram, ProgramUnit } from './backend';
