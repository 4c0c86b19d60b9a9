/** What made a pixel: each read of its work-item, with the texels and weights drawn on the input. */
import { useSignal } from '@preact/signals';
import type { TracedAccess, TracedBufferAccess, TracedRead } from '@texelcl/diagnose';
import { formatName, type ImageFormat, samplerName } from '@texelcl/formats';
import type { ReadExplanation } from '@texelcl/sampler-reference';
import { CircleAlert, Loader, MousePointerClick } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Access, PixelTrace } from '../engine/protocol';
import { ask } from '../state/engine-client';
import { bottomUp, inspection, pickedPixel } from '../state/viewer';
import { reveal } from '../state/workspace';
import { cssColor } from '../ui/colors';
import { Button, Empty, Segmented } from '../ui/controls';
import { counted, floatNumber, percent, shortVector, texelNumber } from '../ui/numbers';
import { SourceLink } from '../ui/source-link';
import { useAnswer } from '../ui/use-answer';
import type { Camera, Mark } from './paint';
import { TapTable, weightedTexels } from './tap-table';
import { TexelCanvas } from './texel-canvas';

const PAGE = 100;

export function PixelPanel(): JSX.Element {
  const pixel = pickedPixel.value;
  const { trace, problem } = inspection.value;
  if (!pixel) {
    return (
      <Empty icon={MousePointerClick} title="Click a pixel of the result">
        You will see each read that made it: its line of source, its texels and their weights.
      </Empty>
    );
  }
  const { texel, level, slice } = pixel;
  const place = `(${texel.join(', ')})${slice > 0 ? ` of slice ${slice}` : ''}${level > 0 ? ` at level ${level}` : ''}`;
  if (problem)
    return (
      <Empty icon={CircleAlert} title={`Pixel ${place} cannot be traced`}>
        {problem}
      </Empty>
    );
  if (!trace) return <Empty icon={Loader} title={`Tracing pixel ${place}…`} />;
  return <Accesses place={place} trace={trace} />;
}

function Accesses({ place, trace }: { readonly place: string; readonly trace: PixelTrace }): JSX.Element {
  const { accesses, truncated } = trace;
  const [index, setIndex] = useState(0);
  const [listed, setListed] = useState(PAGE);
  const access = accesses[Math.min(index, accesses.length - 1)];
  const reads = accesses.filter(({ kind }) => kind === 'read' || kind === 'load').length;
  // Only a choice moves the editor's cursor. A new trace of the same pixel comes while the visitor types.
  useEffect(() => reveal(access.place, { focus: false }), [index]);
  return (
    <div class="pixel">
      <div class="scroll accesses">
        <p class="muted">
          Work-item ({trace.workItem.join(', ')}) of {trace.kernel} writes {place}, with {truncated && 'at least '}
          {counted(reads, 'read')}.
        </p>
        <ol aria-label="Reads and writes">
          {accesses.slice(0, listed).map((each, at) => (
            <li key={at}>
              <button type="button" aria-pressed={each === access} onClick={() => setIndex(at)}>
                <i class="swatch" style={{ background: colorOf(each) }} />
                <span class="text">
                  {each.kind} <b>{'buffer' in each ? each.buffer : each.image}</b> {whereText(each)}
                </span>
                <span class="muted">:{each.place.line}</span>
              </button>
            </li>
          ))}
        </ol>
        {listed < accesses.length && (
          <Button
            label={`Show ${Math.min(PAGE, accesses.length - listed)} more`}
            onClick={() => setListed(listed + PAGE)}
          />
        )}
      </div>
      {access.kind === 'read' && access.explanation && (
        <InputView trace={trace} access={access} explanation={access.explanation} />
      )}
      {'buffer' in access ? <BufferDetails access={access} /> : <Details access={access} />}
    </div>
  );
}

function formatOf(access: TracedAccess): ImageFormat | undefined {
  return access.kind === 'write' ? access.format : access.explanation?.image.format;
}

function whereText(access: Access): string {
  if ('buffer' in access) return access.element === undefined ? `at byte ${access.byteOffset}` : `[${access.element}]`;
  if (access.kind === 'read') return shortVector(access.read.coord);
  return shortVector(access.coord) + (access.level > 0 ? ` level ${access.level}` : '');
}

function colorOf(access: Access): string | undefined {
  if ('buffer' in access) return undefined;
  const format = formatOf(access);
  return format && cssColor(format, access.value);
}

/** A read may take texels from two levels, and from two slices of each. One is drawn at a time. */
function InputView({
  trace,
  access,
  explanation,
}: {
  readonly trace: PixelTrace;
  readonly access: TracedRead;
  readonly explanation: ReadExplanation;
}): JSX.Element {
  const camera = useSignal<Camera | undefined>(undefined);
  const [chosen, setChosen] = useState('');
  const texels = weightedTexels(explanation);
  const nameOf = ({ level, slice }: (typeof texels)[number]): string =>
    [explanation.lod && `level ${level}`, explanation.image.type === '3d' && `z ${slice}`].filter(Boolean).join(', ');
  const names = [...new Set(texels.map(nameOf))];
  const name = names.includes(chosen) ? chosen : nameOf(texels.toSorted((a, b) => b.weight - a.weight)[0]);
  const taps = texels.filter((each) => nameOf(each) === name);
  const { level, slice, position } = taps[0];
  const image = trace.images[access.image];
  const { value: plane, stale } = useAnswer(
    () => ask((engine) => engine.view({ image, traced: true, level, slice, channels: 'RGB', exposure: 0 })),
    [trace, image, level, slice],
  );
  useLayoutEffect(() => {
    const near = taps.some(({ x, y }) => Math.hypot(x - position[0], y - position[1]) < 3);
    const [x, y] = near ? position : [taps[0].x + 0.5, taps[0].y + 0.5];
    camera.value = { x, y, scale: camera.value?.scale ?? 48 };
  }, [access, name]);
  const others = new Map<string, Mark>();
  for (const each of trace.accesses) {
    if (each.kind !== 'read' || each.image !== access.image || !each.explanation) continue;
    for (const tap of weightedTexels(each.explanation)) {
      if (tap.level === level && tap.slice === slice) others.set(`${tap.x},${tap.y}`, { texel: [tap.x, tap.y] });
    }
  }
  const marks = [
    ...others.values(),
    ...taps.map(({ x, y, weight }): Mark => ({ texel: [x, y], label: percent(weight) })),
  ];
  return (
    <div class="stage">
      {plane && !stale && (
        <TexelCanvas
          label="Texels read"
          plane={plane}
          bottomUp={bottomUp.value}
          camera={camera}
          marks={marks}
          point={position}
        />
      )}
      <div class="overlay top">
        <span class="chip">{image}</span>
        {names.length > 1 && (
          <Segmented label="Level or slice drawn" value={name} options={names} onChange={setChosen} />
        )}
      </div>
    </div>
  );
}

function SourceLine({ access: { place, sourceLine } }: { readonly access: Access }): JSX.Element {
  return (
    <p class="call">
      <SourceLink place={place} /> <code title={sourceLine}>{sourceLine}</code>
    </p>
  );
}

function BufferDetails({ access }: { readonly access: TracedBufferAccess }): JSX.Element {
  return (
    <section class="scroll details" aria-label="Explanation">
      <SourceLine access={access} />
      <dl>
        <dt>{access.kind === 'store' ? 'Stored' : 'Found'}</dt>
        <dd>({access.value.map(floatNumber).join(', ')})</dd>
        <dt>At</dt>
        <dd>
          byte {access.byteOffset} of {access.buffer}
        </dd>
      </dl>
      {access.isOutside && <p class="wary">Undefined by OpenCL: this is outside the buffer.</p>}
    </section>
  );
}

function Details({ access }: { readonly access: TracedAccess }): JSX.Element {
  const explanation = access.kind === 'read' ? access.explanation : undefined;
  const diagnosis = access.kind === 'read' ? access.diagnosis : undefined;
  const vector = (values: readonly number[]): string =>
    `(${values.map((each) => texelNumber(each, formatOf(access))).join(', ')})`;
  const hex = (bytes: readonly number[]): string => bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(' ');
  return (
    <section class="scroll details" aria-label="Explanation">
      <SourceLine access={access} />
      {explanation && <TapTable explanation={explanation} />}
      <dl>
        <dt>{access.kind === 'read' ? 'Result' : 'Colour'}</dt>
        <dd>{vector(access.value)}</dd>
        {access.kind === 'write' ? (
          <>
            <dt>Stored</dt>
            <dd>
              {access.bytes
                ? `${hex(access.bytes)} as ${formatName(access.format)}`
                : 'nothing: this is outside the image'}
            </dd>
          </>
        ) : (
          <>
            <dt>At</dt>
            <dd>({access.read.coord.map(floatNumber).join(', ')})</dd>
            <dt>Sampler</dt>
            <dd>
              {access.read.sampler && explanation ? samplerName(explanation.sampler).replaceAll(',', ', ') : 'none'}
            </dd>
          </>
        )}
        {explanation?.lod && (
          <>
            <dt>LOD</dt>
            <dd>{explanation.lod.clamped.toFixed(3)}</dd>
          </>
        )}
      </dl>
      {explanation?.undefinedBehavior.map(({ kind, message }) => (
        <p key={kind} class="wary">
          Undefined by OpenCL: {message}
        </p>
      ))}
      {diagnosis?.verdict === 'legal' && (
        <p class="muted">The device’s value differs from the exact one, within what OpenCL allows.</p>
      )}
      {diagnosis?.verdict === 'wrong' && (
        <p class="bad">
          The exact value is {vector(explanation?.value ?? [])}. {diagnosis.causes[0]?.message}
        </p>
      )}
    </section>
  );
}
