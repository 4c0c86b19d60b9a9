export { type CApi, type CallResult, createCApi } from './api';
export type { Callback, HandleSpace, Host, HostBox, OutgoingPiece, Piece } from './host';
export type { PlatformOptions } from './platform';
export { ENTRY_POINTS, type EntryPoint, type EntryPointName } from './table/entry-points';
export type { Input, Parameter } from './table/parameters';
