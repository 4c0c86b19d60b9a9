/** Runs the conformance suites in a worker of their own, so that the editor stays usable meanwhile. */
import {
  type CaseResult,
  glSuite,
  IMAGE_SUITES,
  type Report,
  renderHtml,
  runConformance,
  type Selection,
  selectCases,
} from '@texelcl/cts-runner';
import { createGlSharing, repackToRgba8 } from '@texelcl/gl-interop';
import { expose } from 'comlink';
import { createBackend } from './devices';
import type { DeviceKind } from './protocol';

const stopper = new AbortController();

const conformance = {
  /** `gl` is left out where the browser has no WebGL2. */
  suiteNames(): string[] {
    return suites().map(({ name }) => name);
  },
  /** Throws for a query that is not one, or that selects nothing. */
  check(queries: string[]): void {
    const [unmatched] = selectCases(suites(), { queries }).unmatched;
    if (unmatched !== undefined) throw new Error(`no case matches '${unmatched}'`);
  },
  run(
    device: DeviceKind,
    { queries, quick }: Selection,
    onResult: (result: CaseResult, total: number) => void,
  ): Promise<Report> {
    return runConformance({
      createBackend: () => createBackend(device),
      suites: suites(),
      queries,
      quick,
      signal: stopper.signal,
      onResult: (result, _done, total) => onResult(result, total),
    });
  },
  stop: (): void => stopper.abort(),
  renderHtml: (report: Report): string => renderHtml(report),
};

function suites(): typeof IMAGE_SUITES {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) return IMAGE_SUITES;
  return [...IMAGE_SUITES, glSuite(() => ({ gl, share: (context) => createGlSharing(context, gl), repackToRgba8 }))];
}

export type Conformance = typeof conformance;

expose(conformance);
