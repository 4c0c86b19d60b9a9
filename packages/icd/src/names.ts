/** Names that the library, the server and the commands must agree on. */

export const LIBRARY_FILE = `libtexelcl-${process.platform}-${process.arch}.so`;
/** Beside the library. */
export const SERVER_FILE = 'driver-server.js';
/** Beside the link through which the loader opens the library. */
export const SETTINGS_FILE = 'settings';
/** Set in the server's environment, where the library then shows no platform. */
export const INSIDE_SERVER_VARIABLE = 'TEXELCL_INSIDE_DRIVER';
/** The extensions that the library itself provides. */
export const LIBRARY_EXTENSIONS = ['cl_khr_icd'];
