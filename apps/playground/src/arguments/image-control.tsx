/** Controls for the image that a port is given. It belongs to the job, and other steps may have it too. */

import { formatName } from '@texelcl/formats';
import type { ImageSpec } from '@texelcl/jobs';
import { Camera } from 'lucide-preact';
import type { JSX } from 'preact';
import { DEFAULT_SIZES } from '../pipeline/fit-job';
import type { ImageParameter, Port } from '../pipeline/ports';
import { isHeaderless, LIVE_INPUTS, PATTERN, SAMPLE_PICTURE } from '../project/inputs';
import { own } from '../project/project';
import { camera, startCamera, stopCamera } from '../state/camera';
import { reportAs } from '../state/notices';
import { editJob } from '../state/program';
import { finished, setPlaying } from '../state/runner';
import { job } from '../state/workspace';
import { Button, type Option, Row, TextField } from '../ui/controls';
import { useComputedData } from '../ui/use-computed-data';
import { FormatSelect } from './format-select';
import { parseSize, sizeText } from './size-text';
import { SourceRow, setSource } from './source-row';
import { ObjectSelect } from './step-controls';

export function ImageControl({
  port,
  parameter,
}: {
  readonly port: Port;
  readonly parameter: ImageParameter;
}): JSX.Element {
  const name = port.object ?? '';
  const spec = own(job.value.images, name) ?? {};
  const images = useComputedData(() => finished.value?.images);
  const descriptor = images?.find((image) => image.name === name)?.descriptor;
  const edit = (change: ImageSpec): void =>
    editJob(({ images }) => ({ images: { ...images, [name]: { ...spec, ...change } } }));
  const live = LIVE_INPUTS.get(spec.file ?? '');
  const isFlat = parameter.imageType === '2d';
  const liveInputs = [...LIVE_INPUTS].filter(
    ([, { format }]) => (format?.startsWith('DEPTH') ?? false) === parameter.depth,
  );
  const builtIn: Option<string>[] = [
    ...(isFlat ? [[SAMPLE_PICTURE, 'Sample landscape'] as const] : []),
    [PATTERN, 'Test pattern'],
    ...(isFlat ? liveInputs.map(([file, { label }]) => [file, label] as const) : []),
  ];
  const toggleCamera = async (): Promise<void> => {
    if (camera.value) return stopCamera();
    await startCamera(() => live?.feed === 'video' || setSource(port, 'video'));
    setPlaying(true);
  };
  const { width, height, depth, arraySize } = descriptor ?? {};
  const automaticSize = [width, ...[height, depth, arraySize].filter((side = 1) => side > 1)].join(' × ');

  return (
    <>
      {port.role === 'output' ? (
        <Row caption="image">
          <ObjectSelect label={`${parameter.name} image`} port={port} />
        </Row>
      ) : (
        <SourceRow port={port} builtIn={builtIn} blank={port.role === 'both' ? 'Zeros' : undefined}>
          {isFlat && !parameter.depth && live?.feed !== 'scene' && (
            <Button
              label="Use the camera"
              icon={Camera}
              terse="always"
              pressed={live?.feed === 'video' && camera.value !== undefined}
              onClick={() => void toggleCamera().catch(reportAs('The camera is not available'))}
            />
          )}
        </SourceRow>
      )}
      <Row caption="format">
        <FormatSelect
          label={`${parameter.name} format`}
          value={live?.format ?? spec.format ?? ''}
          disabled={live?.format !== undefined}
          automatic={descriptor && !spec.format ? `auto: ${formatName(descriptor.format)}` : 'auto'}
          onChange={(format) => edit({ format: format || undefined })}
        />
      </Row>
      {(spec.file === undefined || spec.file === PATTERN || isHeaderless(spec.file)) && (
        <Row caption="size">
          <TextField
            label={`${parameter.name} size`}
            value={sizeText(spec.size)}
            placeholder={`auto: ${automaticSize}`}
            onChange={(text) => edit({ size: parseSize(text) ?? (spec.file && DEFAULT_SIZES[parameter.imageType]) })}
          />
        </Row>
      )}
      {!live && parameter.imageType !== '1d_buffer' && (
        <label class="row check">
          <input
            type="checkbox"
            aria-label={`${parameter.name} mipmaps`}
            checked={spec.mipmaps ?? false}
            onChange={({ currentTarget }) => edit({ mipmaps: currentTarget.checked || undefined })}
          />
          mip levels
        </label>
      )}
    </>
  );
}
