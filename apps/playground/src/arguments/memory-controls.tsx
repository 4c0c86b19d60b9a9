/** Controls for the images and buffers that a step is given. They belong to the job, and steps may share them. */
import { useComputed } from '@preact/signals';
import { formatName } from '@texelcl/formats';
import type { BufferSpec, ImageSpec, Size } from '@texelcl/jobs';
import { Camera, Download, ImageUp, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { DEFAULT_SIZES, type ImageParameter } from '../project/fit-job';
import { isBuiltIn, LIVE_INPUTS, PATTERN, SAMPLE_PICTURE } from '../project/inputs';
import { argumentsOf, own } from '../project/project';
import { camera, startCamera, stopCamera } from '../state/camera';
import { listPictures, pictures, takePicture } from '../state/dropped-files';
import { ask } from '../state/engine-client';
import { reportAs } from '../state/notices';
import { editJob, editStep, fitted, stepIndex } from '../state/program';
import { finished, setPlaying } from '../state/runner';
import { Button, type Option, Row, Select, TextField } from '../ui/controls';
import { download } from '../ui/download';
import { FormatSelect } from './format-select';
import { parseNumbers } from './value-control';

/** Marks, among an image's sources, one that an earlier step wrote. No file's name has a slash. */
const EARLIER = 'step/';

export function sizeText(size: Size | undefined): string {
  return [size ?? []].flat().join(' × ');
}

/** What is not plainly whole numbers is left to the job, which reads `src.width` and explains mistakes. */
export function parseSize(text: string): Size | undefined {
  if (text === '') return undefined;
  const sides = text.split(/\s*[x×*,]\s*|\s+/i);
  return sides.length <= 3 && sides.every((side) => /^\d+$/.test(side)) ? sides.map(Number) : text;
}

export function ImageControl({
  parameter,
  name,
}: {
  readonly parameter: ImageParameter;
  readonly name: string;
}): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const { job, steps = [] } = fitted.value ?? {};
  const spec = own(job?.images, name) ?? {};
  // As text, so that the frames of a live project do not redraw the controls.
  const actual = useComputed(() =>
    JSON.stringify(finished.value?.images.map(({ name, descriptor }) => [name, descriptor]) ?? []),
  ).value;
  const descriptor = new Map<string, NonNullable<typeof finished.value>['images'][number]['descriptor']>(
    JSON.parse(actual),
  ).get(name);
  const edit = (change: ImageSpec): void =>
    editJob(({ images }) => ({ images: { ...images, [name]: { ...spec, ...change } } }));
  const live = LIVE_INPUTS.get(spec.file ?? '');
  const flat = parameter.imageType === '2d';

  const earlier = steps
    .slice(0, stepIndex.value)
    .flatMap(({ kernel }, index) =>
      kernel.parameters
        .filter(
          (each) => each.kind === 'image' && each.access !== 'read_only' && each.imageType === parameter.imageType,
        )
        .map((each) => String(job && argumentsOf(job.steps[index])[each.name])),
    );
  const source = earlier.includes(name) ? EARLIER + name : (spec.file ?? '');
  const files = new Set([...pictures.value, ...(spec.file && !isBuiltIn(spec.file) ? [spec.file] : [])]);
  const sources: Option<string>[] = [
    ...[...new Set(earlier)].map((image) => [EARLIER + image, `${image}, from an earlier step`] as const),
    ...(flat ? [[SAMPLE_PICTURE, 'Sample landscape'] as const] : []),
    [PATTERN, 'Test pattern'],
    ...(flat ? [...LIVE_INPUTS].map(([file, { label }]) => [file, label] as const) : []),
    ...[...files].map((file) => [file, file] as const),
    ...(parameter.access === 'read_write' ? [['', 'Zeros'] as const] : []),
  ];
  const choose = (choice: string): void => {
    const rebind = (image: string): void =>
      editStep((step) => ({ args: { ...argumentsOf(step), [parameter.name]: image } }));
    if (choice.startsWith(EARLIER)) {
      rebind(choice.slice(EARLIER.length));
      return;
    }
    const next: ImageSpec = {
      type: spec.type,
      mipmaps: spec.mipmaps,
      format: live?.format ? undefined : spec.format,
      file: choice || undefined,
      size: choice === PATTERN ? DEFAULT_SIZES[parameter.imageType] : undefined,
    };
    const image = earlier.includes(name) ? `${parameter.name}_${stepIndex.value + 1}` : name;
    editJob(({ images, steps }) => ({
      images: { ...images, [image]: next },
      steps: steps.map((step, index) =>
        index === stepIndex.value ? { ...step, args: { ...argumentsOf(step), [parameter.name]: image } } : step,
      ),
    }));
  };
  const toggleCamera = async (): Promise<void> => {
    if (camera.value) return stopCamera();
    if (live?.feed !== 'video') choose('video');
    await startCamera();
    setPlaying(true);
  };
  const forget = async (file: string): Promise<void> => {
    choose(flat ? SAMPLE_PICTURE : PATTERN);
    await ask((engine) => engine.removePicture(file));
    await listPictures();
  };
  const { width, height, depth, arraySize } = descriptor ?? {};
  const automaticSize = [width, ...[height, depth, arraySize].filter((side = 1) => side > 1)].join(' × ');

  return (
    <>
      {parameter.access !== 'write_only' && (
        <div class="row">
          <Select label={`${parameter.name} source`} value={source} options={sources} onChange={choose} />
          {files.has(source) && (
            <Button
              label="Forget this picture"
              icon={Trash2}
              terse="always"
              onClick={() => void forget(source).catch(reportAs('The picture was not removed'))}
            />
          )}
          {!earlier.includes(name) && (
            <Button
              label={`Choose a picture for ${parameter.name}`}
              icon={ImageUp}
              terse="always"
              onClick={() => chooser.current?.click()}
            />
          )}
          {flat && !earlier.includes(name) && live?.feed !== 'scene' && (
            <Button
              label="Use the camera"
              icon={Camera}
              terse="always"
              pressed={live?.feed === 'video' && camera.value !== undefined}
              onClick={() => void toggleCamera().catch(reportAs('The camera is not available'))}
            />
          )}
          <input
            type="file"
            hidden
            ref={chooser}
            onChange={({ currentTarget }) => {
              const [file] = currentTarget.files ?? [];
              if (file) void takePicture(file, name);
              currentTarget.value = '';
            }}
          />
        </div>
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
      {(spec.file === undefined || spec.file === PATTERN) && (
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

export function BufferControl({ label, name }: { readonly label: string; readonly name: string }): JSX.Element {
  const spec = own(fitted.value?.job.buffers, name) ?? {};
  const contents = own(finished.value?.buffers, name);
  const replace = (next: BufferSpec): void => editJob(({ buffers }) => ({ buffers: { ...buffers, [name]: next } }));
  const setValues = (text: string): void => replace(text ? { values: parseNumbers(text) } : { size: spec.size ?? 256 });
  const save = async (): Promise<void> =>
    download(`${name}.npy`, await ask((engine) => engine.encode(name, 'buffer.npy')));
  return (
    <>
      <Row caption="values">
        <TextField
          label={`${label} values`}
          value={spec.values?.flat().join(', ') ?? ''}
          placeholder="zeros"
          onChange={setValues}
        />
      </Row>
      <Row caption="count">
        <TextField
          label={`${label} count`}
          value={sizeText(spec.size)}
          placeholder="as many as the values"
          onChange={(text) => replace(text ? { size: parseSize(text) } : spec)}
        />
      </Row>
      {contents !== undefined && (
        <Row caption="result">
          <samp class="contents" data-buffer={label}>
            {contents}
          </samp>
          <Button
            label={`Save ${label}`}
            icon={Download}
            terse="always"
            onClick={() => void save().catch(reportAs('The buffer was not saved'))}
          />
        </Row>
      )}
    </>
  );
}
