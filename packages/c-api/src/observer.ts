/** Lets a tool watch a program's launches and mistakes: the checker, a capture, a log. */
import type { KernelReflection, LanguageProfile } from '@texelcl/compiler';
import type { OpenClError } from '@texelcl/formats';
import type { Buffer, CheckReport, Image, Launch, LaunchArgument, ProgramRequest } from '@texelcl/runtime';

export interface Observer {
  /** Builds every program with the checker, whose findings go to `report`. */
  readonly check?: ProgramRequest['check'];
  report?(report: CheckReport, launch: ObservedLaunch): void;
  /**
   * Called when a launch's turn has come. No other command is issued until a promise resolves, so the observer can read
   * the arguments through `Session.carryOut`. `run` issues the launch, and resolves at its end.
   */
  launch?(launch: ObservedLaunch, run: () => Promise<void>): Promise<void> | undefined;
  /** A call returned an error. */
  refusal?(call: string, error: OpenClError): void;
}

export interface ObservedLaunch {
  /** Counts the program's launches from 1. */
  readonly number: number;
  readonly kernel: KernelReflection;
  readonly code: ProgramCode;
  readonly profile: LanguageProfile;
  readonly range: Pick<Launch, 'dimensions' | 'global' | 'local' | 'offset'>;
  /** One for each parameter. */
  readonly args: readonly ObservedArgument[];
}

export interface ObservedArgument {
  readonly bound: LaunchArgument;
  readonly memory?: Buffer | Image;
}

/** All that a program was made from. */
export interface ProgramCode {
  /** One, or one for each `clCompileProgram` that was linked. */
  readonly units: readonly CodeUnit[];
  /** The text of each file that `#include` read, by its path. */
  readonly files: Readonly<Record<string, string>>;
}

export interface CodeUnit {
  readonly source: string;
  readonly options: string;
  /** Those given to `clCompileProgram`, by name. */
  readonly headers: Readonly<Record<string, string>>;
}
