/** Controls for a step itself, which the Arguments and Pipeline panels share. */
import { batch } from '@preact/signals';
import { Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { insertStepAfter, rebind, rebindToNew, removeStep, switchKernel } from '../pipeline/edit-steps';
import { isSingle, kernelOf, type Port, suits } from '../pipeline/ports';
import { argumentsOf, own } from '../project/project';
import { editJob, hasBuilt, kernelsOf, ports } from '../state/program';
import { choose, job, reveal } from '../state/workspace';
import { Button, type Option, Select } from '../ui/controls';

/** No object's name has a slash. */
const NEW = 'new/';

export function showStep(step: number): void {
  const kernel = kernelOf(job.peek().steps[step], kernelsOf);
  batch(() => {
    choose({ step });
    if (kernel) reveal(kernel.place, { focus: false });
  });
}

export function KernelSelect({ label, index }: { readonly label: string; readonly index: number }): JSX.Element {
  const step = job.value.steps[index];
  const names = kernelsOf(step).map(({ name }) => name);
  const { kernel = '' } = step;
  const absent: Option<string> = [
    kernel,
    hasBuilt.value && kernel ? `${kernel} (missing)` : kernel || 'none yet',
    true,
  ];
  return (
    <Select
      label={label}
      value={kernel}
      options={names.includes(kernel) ? names : [absent, ...names]}
      onChange={(name) => editJob((job) => switchKernel(job, index, { kernel: name }, kernelsOf))}
    />
  );
}

/** `name` is how the buttons' labels speak of the step. */
export function StepButtons({ index, name }: { readonly index: number; readonly name: string }): JSX.Element {
  const add = (): void =>
    batch(() => {
      editJob((job) => insertStepAfter(job, index, kernelsOf));
      choose({ step: index + 1 });
    });
  return (
    <>
      <Button
        label={`Add a step after ${name}`}
        icon={Plus}
        terse="always"
        disabled={!kernelOf(job.value.steps[index], kernelsOf)}
        onClick={add}
      />
      {job.value.steps.length > 1 && (
        <Button
          label={name === 'this' ? 'Remove this step' : `Remove ${name}`}
          icon={Trash2}
          terse="always"
          onClick={() => editJob((job) => removeStep(job, index, kernelsOf))}
        />
      )}
    </>
  );
}

/** Chooses which of the job's images or buffers a port is given. */
export function ObjectSelect({ label, port }: { readonly label: string; readonly port: Port }): JSX.Element {
  const { parameter } = port;
  // As it is written, so a member of a list has its index.
  const object = String(own(argumentsOf(job.value.steps[port.step]), parameter.name) ?? '');
  const inUse = new Set(ports.value.map((each) => each.object));
  // An input that no step reads any more can be taken up again.
  const names = Object.entries({ ...job.value.images, ...job.value.buffers })
    .filter(([name, { file }]) => (inUse.has(name) || file !== undefined) && suits(job.value, name, parameter))
    .map(([name]) => name)
    .filter((name) => isSingle(job.value, name));
  const present: Option<string>[] = names.includes(object) ? [] : [[object, object || 'NULL']];
  return (
    <Select
      label={label}
      value={object}
      options={[...present, ...names, [NEW, `New ${parameter.kind}`]]}
      onChange={(name) =>
        editJob((job) => (name === NEW ? rebindToNew(job, port, kernelsOf) : rebind(job, port, name)))
      }
    />
  );
}
