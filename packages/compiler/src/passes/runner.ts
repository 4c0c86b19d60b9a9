/** Runs a pipeline, which is a plain list of named passes, and shows the IR after each to whoever is watching. */

import type { Body, IrFunction, Parameter } from '../ir/nodes';
import { VOID } from '../ir/types';

/** `State` is what the passes change, such as a `Body`. `Context` is what they only read. */
export interface Pass<State, Context = void> {
  readonly name: string;
  /** Whether the pass runs. Without this, it always does. */
  readonly when?: (context: Context, state: State) => boolean;
  readonly run: (state: State, context: Context) => State;
}

export interface Pipeline<State, Context = void> {
  readonly name: string;
  readonly passes: readonly Pass<State, Context>[];
  /** The IR that a state holds. It is called only while someone is watching. */
  readonly functions: (state: State, context: Context) => readonly IrFunction[];
  /** Values that the target gives to every function, besides its own parameters. */
  readonly implicitParameters?: readonly Parameter[];
}

/** The IR as one pass has left it. */
export interface PassResult {
  readonly pipeline: string;
  readonly pass: string;
  readonly functions: readonly IrFunction[];
  readonly implicitParameters?: readonly Parameter[];
  /** Whether it gave back the very state that it got, having found nothing to do. */
  readonly skipped: boolean;
}

export type PassWatcher = (result: PassResult) => void;

const watchers = new Set<PassWatcher>();

export function runPipeline<State, Context>(pipeline: Pipeline<State, Context>, input: State, context: Context): State {
  let state = input;
  for (const pass of pipeline.passes) {
    if (pass.when && !pass.when(context, state)) continue;
    const before = state;
    state = pass.run(before, context);
    for (const watcher of watchers) {
      watcher({
        pipeline: pipeline.name,
        pass: pass.name,
        functions: pipeline.functions(state, context),
        implicitParameters: pipeline.implicitParameters,
        skipped: state === before,
      });
    }
  }
  return state;
}

/**
 * Calls `watcher` after every pass that this thread runs, until the function that it returns is called. So a test sees
 * the very variants that a back end compiles. What the watcher throws fails the compilation.
 */
export function watchPasses(watcher: PassWatcher): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** A kernel's body as a function, for `Pipeline.functions`. */
export function entryFunction(name: string, body: Body): IrFunction {
  return { name, parameters: [], result: VOID, body, library: false };
}
