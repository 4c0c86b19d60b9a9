/** What only texelcl's own packages share. Any release may change it. */
export { createNamedBackend, isNotFound, parseDeviceName } from './devices';
export { libraryPath } from './environment';
export { type CaptureRequest, type JournalEntry, WATCH_VARIABLE, type WatchRequest } from './watch/request';
