/** A kernel with the variants that its launches have needed. */
import type { KernelReflection, Optimization } from '@texelcl/compiler';
import type { OptimizationSwitches } from '@texelcl/compiler/internal';
import { type KernelUsage, type LaunchLayout, launchLayout, ScalarPinner } from '@texelcl/compiler/internal';
import type { Launch } from '@texelcl/runtime';
import QuickLru from 'quick-lru';
import type { ProgramSource } from './program-source';
import { sameData } from './same-data';
import type { CompileRequest, Target } from './target';

/** The fields of a variant that are the same for all launches of a program. */
export interface BuildSettings extends OptimizationSwitches {
  readonly filtering: 'fast' | 'exact';
  readonly checked: boolean;
}

/** The cache keeps at least this many, and at most twice as many. */
const VARIANTS_PER_KERNEL = 64;
const NONE: readonly number[] = [];

/** One request's place in the cache. Nothing is compiled until `load` is called. */
export class CachedVariant<Loaded> {
  /** Present once it has loaded. */
  loaded: Loaded | undefined;
  private loading: Promise<Loaded> | undefined;

  constructor(private readonly compileAndLoad: () => Promise<Loaded>) {}

  /** A variant that has failed goes on failing, without another attempt. */
  load(): Promise<Loaded> {
    this.loading ??= this.compileAndLoad().then((loaded) => {
      this.loaded = loaded;
      return loaded;
    });
    return this.loading;
  }
}

export class LaunchKernel<Options, Loaded> {
  readonly layout: LaunchLayout;
  // A program may have many kernels that never run, so these are made on first use.
  private variants: QuickLru<string, CachedVariant<Loaded>> | undefined;
  private latest: { readonly request: CompileRequest<Options>; readonly cached: CachedVariant<Loaded> } | undefined;
  private knownUsage: KernelUsage | undefined;
  private pinner: ScalarPinner | undefined;

  constructor(
    /** Its parameters are those of a launch, and so begin with the buffer of program-scope variables if it has one. */
    readonly reflection: KernelReflection,
    readonly settings: BuildSettings,
    private readonly source: ProgramSource,
    private readonly target: Target<Options, unknown, Loaded>,
  ) {
    this.layout = launchLayout(reflection);
  }

  get usage(): KernelUsage {
    this.knownUsage ??= this.source.usageOf(this.reflection.name);
    return this.knownUsage;
  }

  allows(optimization: Optimization): boolean {
    return !this.settings.disabled.includes(optimization);
  }

  /** The indices of the scalar arguments to compile in. The choice depends on the launches before this one. */
  pinScalars({ args, global }: Launch): readonly number[] {
    if (this.pinner === undefined) {
      if (this.settings.checked || !this.allows('specialize-scalars')) return NONE;
      this.pinner = new ScalarPinner(this.usage);
    }
    return this.pinner.choose(args, this.settings.forced ? Infinity : global[0] * global[1] * global[2]);
  }

  /** Gives the same object for equal requests, for as long as it is among the recently used. */
  variant(request: CompileRequest<Options>): CachedVariant<Loaded> {
    if (this.latest && sameData(this.latest.request, request)) return this.latest.cached;
    const { source, target, reflection } = this;
    const key = JSON.stringify(request);
    this.variants ??= new QuickLru({ maxSize: VARIANTS_PER_KERNEL });
    let cached = this.variants.get(key);
    if (!cached) {
      cached = new CachedVariant(async () =>
        target.load(source.compile(target, reflection.name, request), request, reflection.name),
      );
      this.variants.set(key, cached);
    }
    this.latest = { request, cached };
    return cached;
  }

  dropVariants(): void {
    this.variants = undefined;
    this.latest = undefined;
  }
}
