import { signal, useSignal } from '@preact/signals';
import { formatName, isArrayType, levelLayout } from '@texelcl/formats';
import {
  CircleAlert,
  Download,
  FileCode2,
  Image,
  Loader,
  Maximize,
  SquareSplitHorizontal,
  Sun,
  ZoomIn,
  ZoomOut,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { CHANNEL_VIEWS, type Plane, type View } from '../engine/protocol';
import { failure, finished, holdFrame, isCurrent, outcome } from '../state/runner';
import {
  before,
  beforeImage,
  bottomUp,
  comparing,
  pick,
  picked,
  plane,
  type Spot,
  settings,
  shownImage,
  texelAt,
  viewProblem,
} from '../state/viewer';
import { opening } from '../state/workspace';
import { cssColor } from '../ui/colors';
import { Button, Empty, Segmented, Select, Slider } from '../ui/controls';
import { clamp, counted, texelNumber } from '../ui/numbers';
import { type Camera, valueAt } from './paint';
import { RunBar } from './run-bar';
import { SaveDialog } from './save-dialog';
import { MAX_SCALE, TexelCanvas } from './texel-canvas';

const camera = signal<Camera | undefined>(undefined);
const fitScale = signal(1);
const cursor = signal<Spot | undefined>(undefined);

const setView = (change: Partial<View>): void => {
  settings.value = { ...settings.value, ...change };
};

export function Viewer(): JSX.Element {
  const split = useSignal(0.5);
  const shown = plane.value;
  useEffect(() => {
    camera.value = cursor.value = undefined;
  }, [opening.value, shown?.width, shown?.height]);
  const remark = {
    errors: 'The source has errors',
    broken: 'The pipeline has a problem',
    failed: 'The run failed',
    lost: 'The device was lost',
    stopped: 'Stopped',
    empty: 'There is no kernel',
    finished: '',
  }[outcome.value ?? 'finished'];
  return (
    <section class="viewer" aria-label="Viewer">
      <Toolbar />
      <div class="stage">
        {shown ? (
          <>
            <TexelCanvas
              label="Result"
              plane={shown}
              before={before.value}
              split={split.value}
              bottomUp={bottomUp.value}
              camera={camera}
              fitScale={fitScale}
              cursor={cursor}
              marks={picked.value && [{ texel: picked.value.texel, label: '' }]}
              showValues
              onPick={pick}
            />
            {before.value && (
              <div class="wipe" style={{ '--split': `${100 * split.value}%` }}>
                <span class="chip">before</span>
                <span class="chip">after</span>
                <Slider
                  label="Before and after"
                  min={0}
                  max={1}
                  step={0.005}
                  value={split.value}
                  onChange={(value) => {
                    split.value = value;
                  }}
                />
              </div>
            )}
            <div class="overlay top">
              {!isCurrent.value && <span class="chip working">Running… This is the last result.</span>}
              {remark && isCurrent.value && (
                <span class="chip alarm" role="status">
                  {remark}. This is the last result.
                </span>
              )}
              {shown.nanPixels > 0 && (
                <span class="chip">
                  <i class="swatch nan" /> NaN in {counted(shown.nanPixels, 'pixel')}
                </span>
              )}
            </div>
            <div class="overlay bottom">
              <Readout plane={shown} />
              <Zoom plane={shown} />
            </div>
          </>
        ) : (
          <NoPicture />
        )}
      </div>
      <RunBar />
    </section>
  );
}

function NoPicture(): JSX.Element {
  if (!isCurrent.value) return <Empty icon={Loader} title="Running…" />;
  const problem = failure.value || viewProblem.value;
  if (problem)
    return (
      <Empty icon={CircleAlert} title="There is nothing to show">
        {problem}
      </Empty>
    );
  if (outcome.value === 'errors')
    return (
      <Empty icon={CircleAlert} title="The source has errors">
        They are marked in the editor.
      </Empty>
    );
  if (outcome.value === 'broken')
    return (
      <Empty icon={CircleAlert} title="The pipeline has a problem">
        It is marked under Pipeline.
      </Empty>
    );
  if (outcome.value === 'empty')
    return (
      <Empty icon={FileCode2} title="There is no kernel">
        Write or paste a function that starts with <code>kernel void</code>.
      </Empty>
    );
  if (outcome.value === 'stopped') return <Empty icon={Image} title="Stopped" />;
  return (
    <Empty icon={Image} title="This kernel has no image">
      What it wrote to its buffers is under Arguments.
    </Empty>
  );
}

function Toolbar(): JSX.Element {
  const [saving, setSaving] = useState(false);
  const image = shownImage.value;
  const { channels, exposure } = settings.value;
  const levels = image?.descriptor.numMipLevels ?? 1;
  const level = Math.min(settings.value.level, levels - 1);
  const slices = image && image.descriptor.type !== '1d_array' ? levelLayout(image.descriptor, level).slices : 1;
  const slice = Math.min(settings.value.slice, slices - 1);
  const sliceName = image && isArrayType(image.descriptor.type) ? 'Layer' : 'Slice';
  const save = (): void => {
    holdFrame();
    setSaving(true);
  };
  return (
    <div class="bar wrapping">
      <Select
        label="Image shown"
        value={image?.name ?? ''}
        disabled={!image}
        options={finished.value?.images.map(({ name }) => name) ?? []}
        onChange={(name) => setView({ image: name, level: 0 })}
      />
      <Segmented
        label="Channels"
        value={channels}
        options={CHANNEL_VIEWS}
        onChange={(channels) => setView({ channels })}
      />
      <div class="tool" title="Exposure, in stops">
        <Sun size={15} aria-hidden />
        <Slider
          label="Exposure"
          min={-8}
          max={8}
          step={0.25}
          value={exposure}
          onChange={(exposure) => setView({ exposure })}
        />
        <output>{exposure > 0 ? `+${exposure}` : exposure}</output>
      </div>
      {levels > 1 && (
        <div class="tool">
          Mip
          <Slider
            label="Mip level"
            min={0}
            max={levels - 1}
            step={1}
            value={level}
            onChange={(level) => setView({ level })}
          />
          <output>{level}</output>
        </div>
      )}
      {slices > 1 && (
        <div class="tool">
          {sliceName}
          <Slider
            label={sliceName}
            min={0}
            max={slices - 1}
            step={1}
            value={slice}
            onChange={(slice) => setView({ slice })}
          />
          <output>{slice}</output>
        </div>
      )}
      <span class="spacer" />
      <Button
        label="Before / after"
        icon={SquareSplitHorizontal}
        terse="narrow"
        pressed={comparing.value}
        disabled={!beforeImage.value}
        onClick={() => {
          comparing.value = !comparing.value;
        }}
      />
      <Button label="Save" icon={Download} terse="narrow" disabled={!image} onClick={save} />
      {saving && image && (
        <SaveDialog image={image} plane={{ image: image.name, level, slice }} onClose={() => setSaving(false)} />
      )}
    </div>
  );
}

function Readout({ plane }: { readonly plane: Plane }): JSX.Element {
  const found = cursor.value && texelAt(cursor.value);
  if (!found) {
    return (
      <output class="chip" aria-label="Texel" aria-live="off">
        {plane.width} × {plane.height} <span class="faint">{formatName(plane.format)}</span>
      </output>
    );
  }
  const { format, image } = found.plane;
  const value = valueAt(found.plane, found.texel);
  return (
    <output class="chip" aria-label="Texel" aria-live="off">
      <span class="faint">
        {before.value && `${image} `}
        {found.texel.join(', ')}
      </span>{' '}
      <i class="swatch" style={{ background: cssColor(format, value) }} />{' '}
      {value.map((each) => texelNumber(each, format)).join('  ')}
    </output>
  );
}

function Zoom({ plane }: { readonly plane: Plane }): JSX.Element {
  const now = camera.value ?? { x: plane.width / 2, y: plane.height / 2, scale: fitScale.value };
  const zoom = (factor: number): void => {
    const texel = picked.value?.texel;
    const scale = clamp(2 ** Math.round(Math.log2(now.scale * factor)), 1 / 16, MAX_SCALE);
    camera.value = texel ? { x: texel[0] + 0.5, y: texel[1] + 0.5, scale } : { ...now, scale };
  };
  return (
    <div class="chip zoom">
      <Button label="Zoom out" icon={ZoomOut} terse="always" onClick={() => zoom(0.5)} />
      <output aria-label="Zoom">{Math.round(100 * now.scale)}%</output>
      <Button label="Zoom in" icon={ZoomIn} terse="always" onClick={() => zoom(2)} />
      <Button
        label="Fit"
        icon={Maximize}
        terse="always"
        onClick={() => {
          camera.value = undefined;
        }}
      />
    </div>
  );
}
