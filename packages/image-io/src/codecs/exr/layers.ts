/** Which of a file's channels make up the image. A layer is the channels of one part whose names start alike: `beauty.R`, `beauty.G`. */

import { didYouMean } from '@texelcl/formats';
import { Refusal } from '../../errors';
import type { DecodeRequest } from '../../request';
import type { Channel, Part } from './header';

export interface Layer {
  readonly part: Part;
  /** One for each channel of the image. One that the file lacks, as green between `R` and `B`, is zero. */
  readonly channels: readonly (Channel | undefined)[];
  /** Whether the last is alpha. */
  readonly hasAlpha: boolean;
  /** Whether they are Y, RY and BY. */
  readonly isLuminanceChroma: boolean;
}

interface Candidate {
  readonly part: Part;
  readonly name: string;
  readonly channels: Channel[];
}

const LONG_NAMES = new Map([
  ['RED', 'R'],
  ['GREEN', 'G'],
  ['BLUE', 'B'],
  ['ALPHA', 'A'],
]);
const MAX_LISTED = 12;

export function chooseLayer(parts: readonly Part[], { part: wanted, warn }: DecodeRequest): Layer {
  const candidates = parts.flatMap(layersOf);
  const layer = arrange(wanted === undefined ? likeliest(candidates) : named(candidates, String(wanted)));
  if (wanted !== undefined) return layer;
  const others = candidates.flatMap(({ name, channels }) => {
    const left = channels.filter((channel) => !layer.channels.includes(channel));
    return left.length === channels.length && name ? [name] : left.map((channel) => channel.name);
  });
  if (others.length > 0) warn(`its other layers and channels were left out; 'part' chooses among ${listed(others)}`);
  return layer;
}

function layersOf(part: Part): Candidate[] {
  const layers = new Map<string, Candidate>();
  for (const channel of part.channels) {
    const name = channel.name.slice(0, Math.max(0, channel.name.lastIndexOf('.'))) || part.name;
    const layer = layers.get(name) ?? { part, name, channels: [] };
    layer.channels.push(channel);
    layers.set(name, layer);
  }
  return [...layers.values()];
}

/** In the first part: colour with no prefix, or the finished picture of a renderer, or any colour, or anything. */
function likeliest(candidates: readonly Candidate[]): Candidate {
  const first = candidates.filter(({ part }) => part === candidates[0].part);
  const hasPrefix = ({ channels }: Candidate): boolean => channels[0].name.includes('.');
  const colours = first.filter(({ channels }) =>
    channels.some((channel) => 'RGBY'.split('').includes(roleOf(channel))),
  );
  const isFinished = ({ name }: Candidate): boolean => /(^|\.)(rgba?|beauty|combined)$/i.test(name);
  return (
    colours.find((each) => !hasPrefix(each)) ??
    colours.find(isFinished) ??
    colours[0] ??
    first.find((each) => !hasPrefix(each)) ??
    first[0]
  );
}

/** A layer or a part by its name, or one channel by its own. */
function named(candidates: readonly Candidate[], name: string): Candidate {
  const layer = candidates.find((each) => each.name === name) ?? candidates.find(({ part }) => part.name === name);
  if (layer) return layer;
  for (const candidate of candidates) {
    const channel = candidate.channels.find((each) => each.name === name);
    if (channel) return { ...candidate, channels: [channel] };
  }
  const names = candidates.flatMap((each) => each.name || each.channels.map((channel) => channel.name));
  throw new Refusal(`it has no layer or channel '${name}'${didYouMean(name, names) || `; there are ${listed(names)}`}`);
}

function roleOf({ name }: Channel): string {
  const last = name.slice(name.lastIndexOf('.') + 1).toUpperCase();
  return LONG_NAMES.get(last) ?? last;
}

function arrange({ part, channels: all }: Candidate): Layer {
  const [r, g, b, a, x, y, z, ry, by] = ['R', 'G', 'B', 'A', 'X', 'Y', 'Z', 'RY', 'BY'].map((role) =>
    all.find((channel) => roleOf(channel) === role),
  );
  const layer = (colours: (Channel | undefined)[], isLuminanceChroma = false): Layer => ({
    part,
    channels: a ? [...colours, a] : colours,
    hasAlpha: Boolean(a),
    isLuminanceChroma,
  });
  const primaries = [r, g, b].filter(Boolean);
  if (primaries.length > 1) return layer(b || a ? [r, g, b] : [r, g]);
  if (y && ry && by) return layer([y, ry, by], true);
  if (x && y) return layer(z || a ? [x, y, z] : [x, y]);
  if (y || primaries.length === 1) return layer([y ?? primaries[0]]);
  return { part, channels: all.slice(0, 4), hasAlpha: false, isLuminanceChroma: false };
}

function listed(names: readonly string[]): string {
  const unique = [...new Set(names)];
  return (
    unique.slice(0, MAX_LISTED).join(', ') +
    (unique.length > MAX_LISTED ? ` and ${unique.length - MAX_LISTED} more` : '')
  );
}
