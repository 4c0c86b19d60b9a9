import { formatInfo, formatName } from '@texelcl/formats';
import { CircleCheck, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ImageSummary, PlaneAddress } from '../engine/protocol';
import { ask } from '../state/engine-client';
import { finished } from '../state/runner';
import { Button, Select } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { download } from '../ui/download';
import { useAnswer } from '../ui/use-answer';

const FILE_TYPES = [
  ['png', 'PNG'],
  ['png8', 'PNG, 8 bits'],
  ['jpg', 'JPEG'],
  ['tif', 'TIFF'],
  ['exr', 'OpenEXR, for floats'],
  ['ktx2', 'KTX2, with mip levels and layers'],
  ['npy', 'NumPy array'],
  ['raw', 'Raw bytes'],
] as const;

interface Props {
  readonly image: ImageSummary;
  readonly plane: PlaneAddress;
  readonly onClose: () => void;
}

/** The file is made before it is asked for, so that what it loses is known from the pixels themselves. */
export function SaveDialog({ image: { name, descriptor }, plane: { level, slice }, onClose }: Props): JSX.Element {
  const plain = descriptor.type === '2d' && descriptor.numMipLevels === 1;
  const [fileType, setFileType] = useState<string>(
    !plain ? 'ktx2' : formatInfo(descriptor.format).encoding === 'float' ? 'exr' : 'png',
  );
  const eightBit = fileType === 'png8';
  const request = { image: name, level, slice, eightBit, extension: eightBit ? 'png' : fileType };
  const answer = useAnswer(
    () => ask((engine) => engine.saveImage(request)),
    [fileType, name, level, slice, finished.value],
  );
  const { value: file, problem } = answer.stale ? { value: undefined, problem: undefined } : answer;
  const save = (): void => {
    if (file) download(file.name, file.bytes);
    onClose();
  };
  return (
    <Dialog title={`Save ${name}`} onClose={onClose}>
      <div class="line">
        <Select<string> label="Type of file" value={fileType} options={FILE_TYPES} onChange={setFileType} />
        <Button label="Download" primary disabled={!file} onClick={save} />
      </div>
      <div class="losses" role="status" aria-busy={answer.stale}>
        {file?.losses.map((loss) => (
          <p key={loss} class="wary">
            <TriangleAlert size={15} aria-label="Warning" /> {loss}.
          </p>
        ))}
        {file?.losses.length === 0 && (
          <p>
            <CircleCheck size={15} class="good" aria-hidden /> The {formatName(descriptor.format)} values are saved as
            they are.
          </p>
        )}
        <p class={problem ? 'bad' : 'muted'}>{problem ?? file?.holds ?? 'Making the file…'}</p>
      </div>
    </Dialog>
  );
}
