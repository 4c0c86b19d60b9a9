/** Below the picture: run and stop, the device, and the time that a run took. */
import { batch } from '@preact/signals';
import { Pause, Play, RotateCw, Square } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DeviceKind } from '../engine/protocol';
import { adapterKind, checking, chosenDevice, device } from '../state/device';
import { isLive } from '../state/program';
import { busy, finished, isCurrent, outcome, playing, run, setPlaying, stop } from '../state/runner';
import { Button, Segmented } from '../ui/controls';

/** A run shorter than this does not flash the Stop button. */
const SLOW_MS = 500;
/** Nor does a slow frame take the place of Pause. */
const SLOW_FRAME_MS = 3000;

export function RunBar(): JSX.Element {
  const [slow, setSlow] = useState(false);
  const last = finished.value;
  useEffect(() => {
    setSlow(false);
    const timer = setTimeout(() => setSlow(busy.value), isLive.value && playing.value ? SLOW_FRAME_MS : SLOW_MS);
    return () => clearTimeout(timer);
  }, [busy.value, last]);
  const choose = (kind: DeviceKind): void =>
    batch(() => {
      chosenDevice.value = kind;
      if (kind === 'webgpu') checking.value = false;
    });
  return (
    <div class="bar run-bar" data-state={busy.value || !isCurrent.value ? 'running' : outcome.value}>
      {slow && busy.value ? (
        <Button label="Stop" icon={Square} primary onClick={stop} />
      ) : isLive.value ? (
        <Button
          label={playing.value ? 'Pause' : 'Play'}
          icon={playing.value ? Pause : Play}
          onClick={() => setPlaying(!playing.value)}
        />
      ) : (
        <Button label="Run" icon={RotateCw} hint="Run again (Ctrl+Enter)" onClick={run} />
      )}
      <DeviceChoice value={device.value} onChange={choose} />
      <span class="muted device-name">
        {adapterKind.value === 'none' ? 'No WebGPU in this browser, so kernels run on the CPU' : last?.deviceName}
      </span>
      <span class="spacer" />
      {last && (
        <output
          class="timing"
          data-stale={!isCurrent.value}
          aria-label="Time per run"
          aria-live="off"
          title="The kernels’ own time on the device"
        >
          <b>{last.milliseconds.toFixed(last.milliseconds < 1 ? 3 : last.milliseconds < 100 ? 1 : 0)}</b> ms
        </output>
      )}
    </div>
  );
}

export function DeviceChoice({
  value,
  onChange,
}: {
  readonly value: DeviceKind;
  readonly onChange: (kind: DeviceKind) => void;
}): JSX.Element {
  return (
    <Segmented<DeviceKind>
      label="Device"
      value={value}
      options={[
        ['webgpu', 'WebGPU', adapterKind.value === 'none'],
        ['cpu', 'CPU'],
      ]}
      onChange={onChange}
    />
  );
}
