/** What `#if __has_builtin(NAME)` and its kin answer. */
import { CLANG_FUNCTIONS } from './clang-functions';
import { KNOWN_ATTRIBUTES } from './parse/attributes';
import { SPECIAL_FORMS } from './parse/special-forms';

const C11_FEATURES = ['c_alignas', 'c_alignof', 'c_generic_selections', 'c_static_assert'];

export const COMPILER_QUERIES: ReadonlyMap<string, (name: string) => boolean> = new Map([
  ['__has_builtin', (name: string) => CLANG_FUNCTIONS.has(name) || SPECIAL_FORMS.has(name)],
  ['__has_attribute', (name: string) => KNOWN_ATTRIBUTES.has(name.replace(/^__(.*)__$/, '$1'))],
  ['__has_extension', (name: string) => C11_FEATURES.includes(name)],
  ['__has_feature', () => false],
]);
