/** The sampler lab: one read, explained by the reference and made by the visitor's device. */
import { signal } from '@preact/signals';
import { formatInfo, parseFormat, type SamplerState, samplerState } from '@texelcl/formats';
import {
  explainRead,
  explanationText,
  findCauses,
  type HostImage,
  type ImageRead,
  type ReadExplanation,
} from '@texelcl/sampler-reference';
import { Square } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { FormatSelect } from '../arguments/format-select';
import { SamplerControl } from '../arguments/sampler-control';
import type { DeviceKind } from '../engine/protocol';
import { adapterKind } from '../state/device';
import { EngineClient } from '../state/engine-client';
import { busy, stop } from '../state/runner';
import { Boundary } from '../ui/boundary';
import { cssColor } from '../ui/colors';
import { Button, Row, Segmented, Slider, TextField } from '../ui/controls';
import { parseNumber, percent, shortNumber } from '../ui/numbers';
import { useAnswer } from '../ui/use-answer';
import { DeviceChoice } from '../viewer/run-bar';
import { TapTable } from '../viewer/tap-table';
import { LabBoard, type Point, REACH } from './lab-board';
import { LAB_SIDE, labImage } from './lab-image';

interface Lab {
  readonly format: string;
  readonly sampler: SamplerState;
  readonly point: Point;
  readonly detail: 'none' | 'LOD' | 'gradients';
  readonly lod: number;
  readonly gradients: readonly [Point, Point];
  readonly device?: DeviceKind;
}

const lab = signal<Lab>({
  format: 'RGBA/UNORM_INT8',
  sampler: samplerState({ normalized: true, addressing: 'repeat', filter: 'linear', mipFilter: 'linear' }),
  point: [0.6, 0.345],
  detail: 'none',
  lod: 0.6,
  gradients: [
    [0.2, 0.05],
    [-0.03, 0.15],
  ],
});

/** A worker of its own, so that no read waits for the editor's kernel. */
const labEngine = new EngineClient();

const set = (change: Partial<Lab>): void => {
  lab.value = { ...lab.value, ...change };
};

export function SamplerPage(): JSX.Element {
  const { format, sampler, point, lod, gradients } = lab.value;
  const image = useMemo(() => labImage(parseFormat(format)), [format]);
  const isMipmapped = image.descriptor.numMipLevels > 1;
  const detail = isMipmapped ? lab.value.detail : 'none';
  const scale = sampler.normalized ? 1 : LAB_SIDE;
  const read = useMemo(
    (): ImageRead => ({
      coord: point.map((coordinate) => Math.fround(scale * coordinate)),
      sampler,
      ...(detail === 'LOD' && { lod: Math.fround(lod) }),
      ...(detail === 'gradients' && { gradients }),
    }),
    [lab.value],
  );
  const explanation = explainRead(image, read);
  // Texel coordinates count the texels of the level that is read, whichever that is.
  const spanOf = (level: number): number => (sampler.normalized ? 1 : (LAB_SIDE >> level) / LAB_SIDE);
  return (
    <main class="page" tabIndex={-1}>
      <header class="page-head">
        <div>
          <h1>Sampler lab</h1>
          <p>Drag the point. The OpenCL specification’s answer stands beside this device’s.</p>
        </div>
      </header>
      <div class="lab">
        <section class="panel lab-controls" aria-label="The read">
          <h2>Image</h2>
          <Row caption="format">
            <FormatSelect label="Format" value={format} onChange={(format) => set({ format })} />
          </Row>
          <h2>Sampler</h2>
          <SamplerControl
            name="Sampler"
            state={sampler}
            mipmapped={detail !== 'none'}
            onChange={(sampler) => set({ sampler })}
          />
          <h2>Coordinate</h2>
          {['x', 'y'].map((name, axis) => (
            <NumberRow
              key={name}
              label={name}
              value={scale * point[axis]}
              min={-REACH * scale}
              max={(1 + REACH) * scale}
              onChange={(value) => set({ point: withAxis(point, axis, value / scale) })}
            />
          ))}
          <h2>Level of detail</h2>
          <Segmented
            label="Level of detail"
            value={detail}
            options={['none', 'LOD', 'gradients']}
            disabled={!isMipmapped}
            onChange={(detail) => set({ detail })}
          />
          {!isMipmapped && <p class="muted">An image of this format has no mip levels.</p>}
          {detail === 'LOD' && (
            <NumberRow label="lod" value={lod} min={-0.5} max={3.5} onChange={(lod) => set({ lod })} />
          )}
          {detail === 'gradients' &&
            ['du/dx', 'dv/dx', 'du/dy', 'dv/dy'].map((name, index) => {
              const [which, axis] = [index >> 1, index & 1];
              const change = (value: number): void =>
                set({
                  gradients: [0, 1].map((each) =>
                    each === which ? withAxis(gradients[each], axis, value) : gradients[each],
                  ) as [Point, Point],
                });
              return (
                <NumberRow key={name} label={name} value={gradients[which][axis]} min={-1} max={1} onChange={change} />
              );
            })}
        </section>
        <section class="boards" aria-label="The image">
          {explanation.levels.map(({ level, weight }, index) => (
            <figure key={index === 0 ? 'finer' : 'coarser'}>
              <LabBoard
                image={image}
                explanation={explanation}
                level={level}
                point={[point[0] / spanOf(level), point[1] / spanOf(level)]}
                onMove={([x, y]) => set({ point: [x * spanOf(level), y * spanOf(level)] })}
              />
              <figcaption>
                {LAB_SIDE >> level} × {LAB_SIDE >> level}
                {explanation.lod
                  ? `: level ${level}, ${percent(weight)} of the result`
                  : ', and around it what the addressing mode gives'}
              </figcaption>
            </figure>
          ))}
        </section>
        <Boundary key={format}>
          <Answers image={image} read={read} explanation={explanation} />
        </Boundary>
        <section class="panel lab-steps" aria-label="Step by step">
          <h2>Step by step</h2>
          <pre>{explanationText(explanation)}</pre>
        </section>
      </div>
    </main>
  );
}

function withAxis([x, y]: Point, axis: number, value: number): Point {
  return axis === 0 ? [value, y] : [x, value];
}

function NumberRow({
  label,
  onChange,
  ...range
}: {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}): JSX.Element {
  const [refused, setRefused] = useState<{ text: string; value: number }>();
  const enter = (text: string): void => {
    const value = parseNumber(text);
    setRefused(value === undefined ? { text, value: range.value } : undefined);
    if (value !== undefined) onChange(value);
  };
  return (
    <>
      <Row caption={label}>
        <Slider label={label} step={0.001} onChange={onChange} {...range} />
        <TextField class="number" label={`${label} value`} value={shortNumber(range.value, 5)} onChange={enter} />
      </Row>
      {refused && Object.is(refused.value, range.value) && (
        <p class="bad" role="alert">
          “{refused.text}” is not a number. Try 0.5, 1e-3, nan or inf.
        </p>
      )}
    </>
  );
}

const VERDICTS = {
  correct: ['good', 'The device gives the exact value.'],
  legal: ['good', 'The device differs, within what OpenCL allows.'],
  undefined: ['wary', 'OpenCL leaves this read undefined.'],
  wrong: ['bad', 'The device breaks the specification.'],
} as const;

function Answers({
  image,
  read,
  explanation,
}: {
  image: HostImage;
  read: ImageRead;
  explanation: ReadExplanation;
}): JSX.Element {
  const device = lab.value.device ?? (adapterKind.value === 'none' ? 'cpu' : 'webgpu');
  const latest = useAnswer(async () => {
    const { deviceName, value } = await labEngine.ask((engine) => engine.probe(device, image, read));
    return { deviceName, value, diagnosis: findCauses(image, [{ read, got: value }]) };
  }, [device, image, read]);
  const { stale } = latest;
  const { value: answer, problem } = stale ? { value: undefined, problem: undefined } : latest;
  const { format } = image.descriptor;
  const { undefinedBehavior, value, legal } = explanation;
  const [tone, verdict] = answer ? VERDICTS[undefinedBehavior.length > 0 ? 'undefined' : answer.diagnosis.verdict] : [];
  const swatch = (color: readonly number[] | undefined): JSX.Element => (
    <i class="swatch" style={{ background: color && cssColor(format, color) }} />
  );
  return (
    <section class="panel lab-answers" aria-label="Answers" aria-busy={stale}>
      <div class="line">
        <h2>Result</h2>
        <span class="spacer" />
        <DeviceChoice value={device} onChange={(device) => set({ device })} />
      </div>
      <table class="answers" aria-label="Reference and device">
        <thead>
          <tr>
            <td />
            <th>{swatch(value)} Reference</th>
            <th>{swatch(answer?.value)} Device</th>
            <th>Legal</th>
          </tr>
        </thead>
        <tbody>
          {[...(formatInfo(format).depth ? 'D' : 'RGBA')].map((name, component) => (
            <tr key={name}>
              <th>{name}</th>
              <td>{shortNumber(value[component], 6)}</td>
              <td>{answer ? shortNumber(answer.value[component], 6) : '…'}</td>
              <td class="muted">
                {undefinedBehavior.length > 0
                  ? 'any'
                  : `${shortNumber(legal.min[component], 3)}–${shortNumber(legal.max[component], 3)}`}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="verdict" role="status">
        <strong class={problem ? 'bad' : tone}>{problem ?? verdict ?? 'Asking the device…'}</strong>{' '}
        <span class="muted">
          {undefinedBehavior[0]?.message ?? answer?.diagnosis.causes[0]?.message ?? answer?.deviceName}
        </span>
      </p>
      {busy.value && (
        <div class="line">
          <p class="muted spacer">A kernel is still running in the editor, and shares the device.</p>
          <Button label="Stop" icon={Square} primary onClick={stop} />
        </div>
      )}
      {adapterKind.value === 'none' && <p class="muted">No WebGPU in this browser, so the CPU answers.</p>}
      <h2>Texels</h2>
      <TapTable explanation={explanation} />
    </section>
  );
}
