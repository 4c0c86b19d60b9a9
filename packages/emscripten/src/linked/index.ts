/** `texelcl.js`, which is linked into the program. `files/library.js` finds these in the variable `texelclLibrary`. */
export { Binding } from './binding';
export { suspendingWhenNeeded } from './jspi';
