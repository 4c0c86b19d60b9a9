import { formatInfo, formatName } from '@texelcl/formats';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ImageSummary } from '../engine/protocol';
import { messageOf } from '../project/project';
import { ask } from '../state/engine-client';
import { Button, Select } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { download } from '../ui/download';

const FILE_TYPES = [
  ['png', 'PNG'],
  ['jpg', 'JPEG'],
  ['tif', 'TIFF'],
  ['exr', 'OpenEXR, for floats'],
  ['ktx2', 'KTX2, with mip levels and layers'],
  ['npy', 'NumPy array'],
  ['raw', 'Raw bytes'],
] as const;

export function SaveDialog({
  image: { name, descriptor },
  onClose,
}: {
  readonly image: ImageSummary;
  readonly onClose: () => void;
}): JSX.Element {
  const plain = descriptor.type === '2d' && descriptor.numMipLevels === 1;
  const [extension, setExtension] = useState<string>(
    !plain ? 'ktx2' : formatInfo(descriptor.format).encoding === 'float' ? 'exr' : 'png',
  );
  const [problem, setProblem] = useState('');
  const save = async (): Promise<void> => {
    const fileName = `${name}.${extension}`;
    download(fileName, await ask((engine) => engine.encode(name, fileName)));
    onClose();
  };
  return (
    <Dialog title={`Save ${name}`} onClose={onClose}>
      <div class="line">
        <Select<string> label="Type of file" value={extension} options={FILE_TYPES} onChange={setExtension} />
        <Button label="Download" primary onClick={() => void save().catch((error) => setProblem(messageOf(error)))} />
      </div>
      <p class={problem ? 'bad' : 'muted'}>
        {problem || `The ${formatName(descriptor.format)} pixels are saved as they are, without the viewer’s exposure.`}
      </p>
    </Dialog>
  );
}
