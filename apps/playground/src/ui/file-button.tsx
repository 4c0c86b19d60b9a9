import type { ComponentProps, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { OpenedFile } from '../project/opened-file';
import { Button } from './controls';
import { chosenFiles } from './given-files';

interface Props extends Omit<ComponentProps<typeof Button>, 'onClick'> {
  readonly takes: 'file' | 'files' | 'folder';
  readonly onChoose: (files: OpenedFile[]) => void;
}

/** Opens the system's chooser. */
export function FileButton({ takes, onChoose, ...button }: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const open = (): void => {
    if (!chooser.current) return;
    chooser.current.webkitdirectory = takes === 'folder';
    chooser.current.click();
  };
  return (
    <>
      <Button {...button} onClick={open} />
      <input
        type="file"
        hidden
        multiple={takes !== 'file'}
        ref={chooser}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onChoose(chosenFiles(currentTarget.files));
          currentTarget.value = '';
        }}
      />
    </>
  );
}
