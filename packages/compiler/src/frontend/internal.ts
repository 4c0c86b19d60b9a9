export {
  type AtomicCapability,
  type LanguageTarget,
  languageExtensions,
  type TargetLanguage,
  targetLanguage,
} from './profile';
export { compileUnit, requestHeaders } from './translate';
