/** Highlighting for OpenCL C and WGSL, and completion of OpenCL's built-ins. */
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
  syntaxTree,
} from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import { withoutComments } from '../project/sources';
import { ask } from '../state/engine-client';

const words = (text: string): string[] => text.split(' ');
const table = (list: readonly string[]): Record<string, true> => Object.fromEntries(list.map((word) => [word, true]));

const QUALIFIERS = words('kernel global local constant private read_only write_only read_write');
const BLOCKS = words('if else for while do switch struct union enum');
const KEYWORDS = [
  ...QUALIFIERS,
  ...BLOCKS,
  ...words('break case const continue default extern goto inline restrict return sizeof static typedef volatile'),
];
const TYPES = [
  ...words('char uchar short ushort int uint long ulong half float double').flatMap((name) =>
    ['', 2, 3, 4, 8, 16].map((lanes) => `${name}${lanes}`),
  ),
  ...words('1d 1d_array 1d_buffer 2d 2d_array 2d_depth 2d_array_depth 2d_msaa 2d_array_msaa 2d_msaa_depth 3d').map(
    (kind) => `image${kind}_t`,
  ),
  ...words('void bool signed unsigned size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t'),
];

/** Any name before a bracket is shown as a function, and any in capitals as a constant. */
function language(config: Parameters<typeof clike>[0]): StreamLanguage<unknown> {
  const parser = clike(config);
  return StreamLanguage.define({
    ...parser,
    token(stream, state) {
      const style = parser.token(stream, state);
      if (style !== 'variable' && style !== 'def') return style;
      if (/^[A-Z][A-Z\d_]+$/.test(stream.current())) return 'atom';
      return stream.match(/^\s*\(/, false) ? 'variableName.function' : 'variableName';
    },
  });
}

const directive = (stream: StringStream): string | false => (stream.match(/^\s*\w+/) ? 'meta' : false);

const openCl = language({
  name: 'opencl',
  keywords: table([...KEYWORDS, ...QUALIFIERS.map((word) => `__${word}`), '__attribute__']),
  types: table(TYPES),
  blockKeywords: table(BLOCKS),
  atoms: table(words('true false')),
  hooks: { '#': directive },
});

export const OPENCL: Extension = [openCl, openCl.data.of({ autocomplete: complete })];

export const WGSL: Extension = language({
  name: 'wgsl',
  keywords: table(
    words(
      'alias break case const continue continuing default else enable fn for if let loop override return struct switch var while',
    ),
  ),
  types: table([
    ...words(
      'array atomic bool f16 f32 i32 ptr sampler u32 texture_2d texture_2d_array texture_3d texture_storage_2d texture_storage_3d',
    ),
    ...[2, 3, 4].flatMap((lanes) => ['', 'f', 'i', 'u'].map((kind) => `vec${lanes}${kind}`)),
  ]),
  atoms: table(words('true false')),
  hooks: { '@': directive },
});

export const HIGHLIGHTING: Extension = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: 'code-keyword' },
    { tag: tags.typeName, class: 'code-type' },
    { tag: tags.function(tags.variableName), class: 'code-function' },
    { tag: [tags.number, tags.atom], class: 'code-number' },
    { tag: tags.string, class: 'code-string' },
    { tag: tags.comment, class: 'code-comment' },
    { tag: tags.meta, class: 'code-meta' },
  ]),
);

const MAX_SIGNATURES = 5;
let builtins: readonly Completion[] | undefined;

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/\b[a-z_]\w*/i);
  const inText = /comment|string/i.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
  if (inText || (!context.explicit && (!word || word.text.length < 2))) return null;
  const from = word?.from ?? context.pos;
  if (context.state.sliceDoc(from - 1, from) === '.') return null;
  // A directive takes words of its own, but the body of a macro is code.
  const lineSoFar = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  if (!context.explicit && /^\s*#(?!\s*define\s+\w+(\(.*\)|\s))/.test(lineSoFar)) return null;
  builtins ??= await builtinCompletions();
  const known = new Set(builtins.map(({ label }) => label));
  const code = withoutComments(context.state.sliceDoc(0, from) + context.state.sliceDoc(context.pos));
  const names = [...new Set(code.match(/\b[a-z_]\w+/gi))].filter((name) => !known.has(name));
  return {
    from,
    options: [...builtins, ...names.map((label) => ({ label, type: 'variable', boost: 1 }))],
    validFor: /^\w*$/,
  };
}

async function builtinCompletions(): Promise<Completion[]> {
  const { functions, constants } = await ask((engine) => engine.builtinSymbols());
  return [
    ...functions.map((label) => ({ label, type: 'function', info: () => signatures(label) })),
    ...constants.map((label) => ({ label, type: 'constant' })),
    ...TYPES.map((label) => ({ label, type: 'type' })),
    ...KEYWORDS.map((label) => ({ label, type: 'keyword' })),
  ];
}

async function signatures(name: string): Promise<HTMLElement> {
  const all = await ask((engine) => engine.builtinSignatures(name));
  const rank = (text: string): number => Number(!text.includes('image2d_t')) + Number(!/^float4? /.test(text));
  const lines = all.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_SIGNATURES);
  if (all.length > lines.length) lines.push(`and ${all.length - lines.length} more`);
  return Object.assign(document.createElement('pre'), { textContent: lines.join('\n') });
}
