/** The sampler lab: one read, explained by the reference and made by the visitor's device. */
import { signal } from '@preact/signals';
import { parseFormat, type SamplerState, samplerState } from '@texelcl/formats';
import {
  explainRead,
  explanationText,
  findCauses,
  type HostImage,
  type ImageRead,
  type ReadExplanation,
} from '@texelcl/sampler-reference';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { FormatSelect } from '../arguments/format-select';
import { SamplerControl } from '../arguments/sampler-control';
import type { DeviceKind } from '../engine/protocol';
import { adapterKind } from '../state/device';
import { ask } from '../state/engine-client';
import { cssColor } from '../ui/colors';
import { Row, Segmented, Slider, TextField } from '../ui/controls';
import { percent, shortNumber } from '../ui/numbers';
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

const set = (change: Partial<Lab>): void => {
  lab.value = { ...lab.value, ...change };
};

export function SamplerPage(): JSX.Element {
  const { format, sampler, point, detail, lod, gradients } = lab.value;
  const image = useMemo(() => labImage(parseFormat(format)), [format]);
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
  return (
    <main class="page">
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
            onChange={(detail) => set({ detail })}
          />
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
                point={point}
                onMove={(point) => set({ point })}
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
        <Answers image={image} read={read} explanation={explanation} />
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
  return (
    <Row caption={label}>
      <Slider label={label} step={0.001} onChange={onChange} {...range} />
      <TextField
        class="number"
        label={`${label} value`}
        value={shortNumber(range.value, 5)}
        onChange={(text) => Number.isFinite(Number(text)) && onChange(Number(text))}
      />
    </Row>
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
  const {
    value: answer,
    problem,
    stale,
  } = useAnswer(async () => {
    const { deviceName, value } = await ask((engine) => engine.probe(device, image, read));
    return { deviceName, value, diagnosis: findCauses(image, [{ read, got: value }]) };
  }, [device, image, read]);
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
          {[...'RGBA'].slice(0, answer?.value.length).map((name, component) => (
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
      {adapterKind.value === 'none' && <p class="muted">No WebGPU in this browser, so the CPU answers.</p>}
      <h2>Texels</h2>
      <TapTable explanation={explanation} />
    </section>
  );
}
