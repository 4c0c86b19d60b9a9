export { languageExtensions } from './preprocess/predefined';
