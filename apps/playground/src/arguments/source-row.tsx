/** Chooses what an input holds: what an earlier step wrote, a built-in source, or a picture of the visitor's. */
import { ImageUp, Trash2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { rebind, withoutFile, withSource } from '../pipeline/edit-steps';
import { isSingle, type Port, suits, writes } from '../pipeline/ports';
import { isHeaderless } from '../project/inputs';
import { own } from '../project/project';
import { takePicture } from '../state/dropped-files';
import { editJob, kernelsOf, ports } from '../state/program';
import { attachments, job, workspace } from '../state/workspace';
import { Button, type Option, Select } from '../ui/controls';
import { FileButton } from '../ui/file-button';

/** Marks, among the sources, one that an earlier step wrote. No file's name starts with a slash. */
const EARLIER = '/';

interface Props {
  readonly port: Port;
  readonly builtIn: readonly Option<string>[];
  /** What to call having no file, where that is on offer. */
  readonly blank?: string;
  /** More buttons. */
  readonly children?: ComponentChildren;
}

export function setSource(port: Port, file: string | undefined): void {
  editJob((job) => withSource(job, port, file, kernelsOf));
}

export function SourceRow({ port, builtIn, blank, children }: Props): JSX.Element {
  const { parameter, object = '' } = port;
  const writers = ports.value.filter(
    (each) =>
      each.step < port.step &&
      writes(each) &&
      isSingle(job.value, each.object) &&
      suits(job.value, each.object, parameter),
  );
  const earlier = new Map(writers.map((each) => [each.object, each.step]));
  const { file = '' } = own(job.value.images, object) ?? own(job.value.buffers, object) ?? {};
  const source = earlier.has(object) ? EARLIER + object : file;
  const takesPictures = builtIn.length > 0;
  const pictures = attachments.value
    .map(({ name }) => name)
    .filter((name) => name === file || (takesPictures && !isHeaderless(name)));
  const options: Option<string>[] = [
    ...[...earlier].map(([name, step]) => [EARLIER + name, `${name}, from step ${step + 1}`] as const),
    ...builtIn,
    ...pictures.map((name) => [name, name] as const),
    ...(blank ? [['', blank] as const] : []),
  ];
  if (!options.some(([value]) => value === source)) options.push([source, source ? `${source} (missing)` : object]);
  const forget = (): void => {
    if (!confirm(`Remove ${source} from this project?`)) return;
    workspace.edit(
      { job: withoutFile(job.peek(), source) },
      attachments.peek().filter(({ name }) => name !== source),
    );
  };
  return (
    <div class="row">
      <Select
        label={`${parameter.name} source`}
        value={source}
        options={options}
        onChange={(choice) =>
          choice.startsWith(EARLIER)
            ? editJob((job) => rebind(job, port, choice.slice(EARLIER.length)))
            : setSource(port, choice || undefined)
        }
      />
      {pictures.includes(source) && (
        <Button label="Forget this picture" icon={Trash2} terse="always" onClick={forget} />
      )}
      {takesPictures && (
        <FileButton
          label={`Choose a picture for ${parameter.name}`}
          icon={ImageUp}
          terse="always"
          takes="file"
          onChoose={(files) => void takePicture(files[0], port)}
        />
      )}
      {children}
    </div>
  );
}
