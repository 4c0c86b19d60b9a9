/** A link is `#/link/VERSION/DATA`, where the data is the project's JSON, compressed by zlib, in base64url. */
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { strFromU8, strToU8, Unzlib, zlibSync } from 'fflate';
import { nestJob } from './flat-job';
import { parseProject } from './parse-project';
import { messageOf, PROJECT_VERSION, type Project } from './project';

const MAX_BYTES = 2 ** 21;
const TOO_LARGE = 'a link holds at most 2 MiB of source and settings';

export function encodeLink(project: Project): string {
  const json = strToU8(JSON.stringify({ ...project, job: nestJob(project.job) }));
  if (json.length > MAX_BYTES) throw new Error(TOO_LARGE);
  return `#/link/${PROJECT_VERSION}/${toBase64url(zlibSync(json, { level: 9 }))}`;
}

/** `path` is what follows `#/link/`. */
export function decodeLink(path: string): Project {
  const [, version, data = ''] = /^(\d{1,9})\/(.*)$/s.exec(path) ?? [];
  if (version && Number(version) !== PROJECT_VERSION) {
    throw new Error(`it is of version ${version}, and this playground reads version ${PROJECT_VERSION}`);
  }
  let value: unknown;
  try {
    value = JSON.parse(inflate(fromBase64url(data)));
  } catch (cause) {
    throw messageOf(cause) === TOO_LARGE ? cause : new Error('it is damaged or was cut short', { cause });
  }
  return parseProject(value);
}

/** In pieces, so that a small link cannot take much memory. */
function inflate(bytes: Uint8Array): string {
  const text = new Uint8Array(MAX_BYTES);
  let length = 0;
  const stream = new Unzlib((piece) => {
    if (length + piece.length > MAX_BYTES) throw new Error(TOO_LARGE);
    text.set(piece, length);
    length += piece.length;
  });
  for (let at = 0; at < bytes.length; at += 1024) stream.push(bytes.subarray(at, at + 1024), at + 1024 >= bytes.length);
  return strFromU8(text.subarray(0, length));
}
