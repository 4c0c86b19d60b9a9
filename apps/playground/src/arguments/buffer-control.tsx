/** Controls for the buffer that a port is given. It belongs to the job, and other steps may have it too. */
import type { BufferSpec } from '@texelcl/jobs';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { DEFAULT_COUNT, hasSides } from '../pipeline/fit-job';
import { type BufferParameter, type Port, pixelFormatOf, reads } from '../pipeline/ports';
import { isHeaderless, SAMPLE_PICTURE } from '../project/inputs';
import { own } from '../project/project';
import { ask } from '../state/engine-client';
import { reportAs } from '../state/notices';
import { editJob } from '../state/program';
import { finished, isCurrent, outcome } from '../state/runner';
import { job } from '../state/workspace';
import { Button, Row, TextField } from '../ui/controls';
import { download } from '../ui/download';
import { parseSize, sizeText } from './size-text';
import { SourceRow } from './source-row';
import { ObjectSelect } from './step-controls';
import { parseValues } from './value-control';

export function BufferControl({
  port,
  parameter,
}: {
  readonly port: Port;
  readonly parameter: BufferParameter;
}): JSX.Element {
  const { name: label, element } = parameter;
  const name = port.object ?? '';
  const spec = own(job.value.buffers, name);
  const edit = (change: BufferSpec): void => {
    const next = { ...spec, ...change };
    const isEmpty = Object.values(next).every((value) => value === undefined);
    editJob(({ buffers }) => ({ buffers: { ...buffers, [name]: isEmpty ? { size: DEFAULT_COUNT } : next } }));
  };
  // A count that was never typed gives way to the length of a list that is.
  const setValues = (text: string): void =>
    edit({
      values: text ? parseValues(text) : undefined,
      ...(text && spec?.size === DEFAULT_COUNT && { size: undefined }),
    });
  const isPicture = hasSides(job.value, name);
  const isList = element.kind === 'number' || !spec?.values?.flat(8).some((value) => typeof value === 'object');
  return (
    <>
      {reads(port) && spec ? (
        <SourceRow
          port={port}
          builtIn={pixelFormatOf(element) ? [[SAMPLE_PICTURE, 'Sample landscape']] : []}
          blank="These values"
        />
      ) : (
        <Row caption="buffer">
          <ObjectSelect label={`${label} buffer`} port={port} />
        </Row>
      )}
      {spec && (spec.file === undefined || isHeaderless(spec.file)) && (
        <>
          {spec.file === undefined && !isPicture && isList && (
            <Row caption="values">
              <TextField
                label={`${label} values`}
                value={spec.values?.flat(8).join(', ') ?? ''}
                placeholder="zeros"
                onChange={setValues}
              />
            </Row>
          )}
          <Row caption={isPicture ? 'size' : 'count'}>
            <TextField
              label={`${label} count`}
              value={sizeText(spec.size)}
              placeholder={spec.values ? 'as many as the values' : 'auto'}
              onChange={(text) => edit({ size: parseSize(text), bytes: undefined })}
            />
          </Row>
        </>
      )}
      {!isPicture && <Contents label={label} name={name} />}
    </>
  );
}

function Contents({ label, name }: { readonly label: string; readonly name: string }): JSX.Element | null {
  const contents = own(finished.value?.buffers, name);
  if (contents === undefined) return null;
  const save = async (): Promise<void> => download(`${name}.npy`, await ask((engine) => engine.saveBuffer(name)));
  const isStale = !isCurrent.value || outcome.value !== 'finished';
  return (
    <Row caption="result">
      <samp
        class="contents"
        data-buffer={label}
        data-stale={isStale}
        title={isStale ? 'From an earlier run' : undefined}
      >
        {contents}
      </samp>
      <Button
        label={`Save ${label}`}
        icon={Download}
        terse="always"
        onClick={() => void save().catch(reportAs('The buffer was not saved'))}
      />
    </Row>
  );
}
