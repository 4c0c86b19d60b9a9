export { describePredefinedMacros } from './preprocess/predefined';
export {
  type AtomicCapability,
  type LanguageTarget,
  languageExtensions,
  type TargetLanguage,
  targetLanguage,
} from './profile';
export { launchReflection } from './program-variables';
export { compileUnit, requestHeaders } from './translate';
