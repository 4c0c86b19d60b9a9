/** Every step with the images and buffers that it reads and writes, to be seen at once and rewired. */
import { ArrowRight, CircleAlert, Eye, Repeat, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { renameObject } from '../pipeline/edit-steps';
import { type Port, reads, writes } from '../pipeline/ports';
import { type Loop, swappedPairs } from '../project/flat-job';
import { LIVE_INPUTS, PATTERN, SAMPLE_PICTURE } from '../project/inputs';
import { own } from '../project/project';
import { reportAs } from '../state/notices';
import { panel } from '../state/page';
import { editJob, ports, stepProblems } from '../state/program';
import { finished } from '../state/runner';
import { settings, shownImage } from '../state/viewer';
import { activeStep, job } from '../state/workspace';
import { Button, TextField } from '../ui/controls';
import { KernelSelect, ObjectSelect, StepButtons, showStep } from './step-controls';

export function PipelinePanel(): JSX.Element {
  const objects = [...new Set(ports.value.flatMap(({ object }) => object ?? []))];
  /** Steps of the golden angle keep any number of hues apart. */
  const colourOf = (object = ''): Record<string, number> => ({ '--hue': 265 + 137.5 * objects.indexOf(object) });
  const portList = (list: readonly Port[]): JSX.Element => (
    <div class="ports">
      {list.map((port) => (
        <span key={port.parameter.name} class="port" style={colourOf(port.object)} title={port.parameter.declaration}>
          <span class="caption">{port.parameter.name}</span>
          <ObjectSelect label={`Step ${port.step + 1} ${port.parameter.name}`} port={port} />
        </span>
      ))}
    </div>
  );
  return (
    <div class="scroll pipeline">
      <ol aria-label="Pipeline">
        {job.value.steps.map(({ loops }, index) => {
          const own = ports.value.filter(({ step }) => step === index);
          const open = (): void => {
            showStep(index);
            panel.value = 'arguments';
          };
          return (
            <li key={index} aria-current={index === activeStep.value ? 'step' : undefined}>
              <button type="button" class="step-number" title={`Arguments of step ${index + 1}`} onClick={open}>
                {index + 1}
              </button>
              {portList(own.filter(reads))}
              <div class="kernel">
                <ArrowRight size={14} aria-hidden />
                <KernelSelect label={`Step ${index + 1} kernel`} index={index} />
                <ArrowRight size={14} aria-hidden />
              </div>
              {portList(own.filter((port) => !reads(port)))}
              <div class="actions">
                <StepButtons index={index} name={`step ${index + 1}`} />
              </div>
              {loops?.map((loop) => (
                <p key={loop.id} class="muted">
                  <Repeat size={13} aria-hidden /> {loopText(loop)}
                </p>
              ))}
              {stepProblems.value.map(
                ({ step, severity, message }) =>
                  step === index && (
                    <p key={message} class={severity === 'error' ? 'bad' : 'wary'}>
                      {severity === 'error' ? (
                        <CircleAlert size={13} aria-hidden />
                      ) : (
                        <TriangleAlert size={13} aria-hidden />
                      )}
                      {message}
                    </p>
                  ),
              )}
            </li>
          );
        })}
      </ol>
      <ul aria-label="Images and buffers">
        {objects.map((name) => (
          <li key={name} style={colourOf(name)}>
            <ObjectRow name={name} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function loopText(loop: Loop): string {
  const numbers = job.value.steps.flatMap(({ loops }, index) =>
    loops?.some(({ id }) => id === loop.id) ? [index + 1] : [],
  );
  const subject = numbers.length > 1 ? `Steps ${numbers[0]} to ${numbers.at(-1)} run` : 'It runs';
  const counting = loop.counter ? `, counted by ${loop.counter}` : '';
  const swaps = swappedPairs(loop).map(([a, b]) => ` After each, ${a} and ${b} change places.`);
  return `${subject} ${loop.repeat ?? 1} times${counting}.${swaps.join('')}`;
}

/** Which steps write and read an object, in words. */
export function usesText(name: string): string {
  const steps = (test: (port: Port) => boolean): string => {
    const numbers = new Set(
      ports.value.filter((port) => port.object === name && test(port)).map(({ step }) => step + 1),
    );
    return numbers.size === 0 ? '' : `step${numbers.size > 1 ? 's' : ''} ${[...numbers].join(', ')}`;
  };
  return [steps(writes) && `written by ${steps(writes)}`, steps(reads) && `read by ${steps(reads)}`]
    .filter(Boolean)
    .join('; ');
}

function ObjectRow({ name }: { readonly name: string }): JSX.Element {
  const { file } = own(job.value.images, name) ?? own(job.value.buffers, name) ?? {};
  const source =
    file === SAMPLE_PICTURE
      ? 'Sample landscape'
      : file === PATTERN
        ? 'Test pattern'
        : (LIVE_INPUTS.get(file ?? '')?.label ?? file);
  const rename = (to: string): void => {
    try {
      editJob((job) => renameObject(job, name, to));
      if (settings.peek().image === name) settings.value = { ...settings.peek(), image: to };
    } catch (error) {
      reportAs(`'${name}' keeps its name`)(error);
    }
  };
  return (
    <>
      <TextField label={`Name of ${name}`} value={name} onChange={rename} />
      <span class="muted text">
        {[source ?? (own(job.value.images, name) ? 'Image' : 'Buffer'), usesText(name)].join(', ')}
      </span>
      {finished.value?.images.some((image) => image.name === name) && (
        <Button
          label={`Show ${name}`}
          icon={Eye}
          terse="always"
          pressed={shownImage.value?.name === name}
          onClick={() => {
            settings.value = { ...settings.value, image: name, level: 0 };
          }}
        />
      )}
    </>
  );
}
