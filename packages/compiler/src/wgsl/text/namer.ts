/** Every identifier that comes from the program passes through here. */

/** WGSL, "Keyword Summary" and "Reserved Words". */
const RESERVED = `alias break case const const_assert continue continuing default diagnostic discard else enable false fn
for if let loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm
asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield coherent
column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype
delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough filter final
finally friend from fxgroup get goto groupshared highp impl implements import inline instanceof interface layout lowp
macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation
non_coherent noncoherent noperspective null nullptr of operator package packoffset partition pass patch pixelfragment
precise precision premerge priv protected pub public readonly ref regardless register reinterpret_cast require resource
restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target template this
thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying
virtual volatile wgsl where with writeonly yield`;

/** What earlier drafts reserved, and some versions of naga still do. */
const ONCE_RESERVED = `CompileShader ComputeShader DomainShader GeometryShader Hullshader handle inout ptr
sampler_comparison signed`;

/** The predeclared names that generated code uses, and a declaration would hide. */
const PREDECLARED = `bool array arrayLength sampler function private workgroup uniform storage read write read_write abs
bitcast ceil clamp cos countLeadingZeros countOneBits countTrailingZeros exp2 floor fma inverseSqrt log2 max min round
select sin sqrt trunc workgroupBarrier storageBarrier workgroupUniformLoad`;

const TAKEN = new Set(`${RESERVED} ${ONCE_RESERVED} ${PREDECLARED}`.split(/\s+/));

/** Our helpers, and whole families of predeclared names: types (naga has `u64` too), functions and texel formats. */
const TAKEN_FORMS = /^(cl_|[iuf](8|16|32|64)$|vec\d|mat\d|atomic|texture|(r|rg|rgba|bgra|rgb)\d+\w*(norm|int|float)$)/;

const MAX_LENGTH = 64;

export class Namer {
  private readonly used = new Set<string>();
  private readonly counts = new Map<string, number>();

  /** A function's namer has the module's as its parent. */
  constructor(private readonly parent?: Namer) {}

  /** A valid identifier, as near to the hint as is still free. */
  name(hint: string): string {
    let base = hint.slice(0, MAX_LENGTH).replace(/\W/g, '_').replace(/^_+/, '');
    if (!/^[a-z]/i.test(base) || TAKEN_FORMS.test(base)) base = `v_${base}`;
    if (TAKEN.has(base)) base += '_';
    return this.isFree(base) ? this.take(base) : this.numbered(base.endsWith('_') ? base : `${base}_`);
  }

  /** The next of `t1`, `t2` and so on. */
  temporary(): string {
    return this.numbered('t');
  }

  private numbered(prefix: string): string {
    let count = this.counts.get(prefix) ?? 0;
    do count++;
    while (!this.isFree(prefix + count));
    this.counts.set(prefix, count);
    return this.take(prefix + count);
  }

  private isFree(name: string): boolean {
    return !this.used.has(name) && (this.parent?.isFree(name) ?? true);
  }

  private take(name: string): string {
    this.used.add(name);
    return name;
  }
}
