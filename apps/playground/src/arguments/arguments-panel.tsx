/** A card for each parameter of the chosen step's kernel, and one for the launch. */
import type { ParameterReflection } from '@texelcl/compiler';
import { parseSampler, type SamplerState, samplerName, samplerState } from '@texelcl/formats';
import type { Job } from '@texelcl/jobs';
import { Plus, SlidersHorizontal, Trash2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { argumentsOf, programOf } from '../project/project';
import { editJob, editStep, fitted, stepIndex } from '../state/program';
import { activeStep, opening, reveal } from '../state/workspace';
import { Button, Empty, Row, Select, TextField } from '../ui/controls';
import { BufferControl, ImageControl, parseSize, sizeText } from './memory-controls';
import { SamplerControl } from './sampler-control';
import { ValueControl } from './value-control';

export function ArgumentsPanel(): JSX.Element {
  if (!fitted.value) {
    return (
      <Empty icon={SlidersHorizontal} title="No kernel yet">
        Each parameter of your kernel gets a control here.
      </Empty>
    );
  }
  const { job, steps } = fitted.value;
  const index = stepIndex.value;
  const { kernel } = steps[index];
  // What is dragged most comes first.
  const order = ['value', 'sampler', 'image', 'buffer', 'local'];
  const args = argumentsOf(job.steps[index]);
  const scalars = kernel.parameters.filter(
    (each) => each.kind === 'value' && each.type.kind === 'number' && each.type.lanes === 1,
  );
  const others = kernel.parameters
    .filter((each) => !scalars.includes(each))
    .toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  return (
    <div class="scroll">
      {steps.length > 1 && (
        <ol class="steps" aria-label="Steps">
          {steps.map(({ kernel }, each) => (
            <li key={each}>
              <button
                type="button"
                aria-pressed={each === index}
                onClick={() => {
                  activeStep.value = each;
                  reveal(kernel.place, { focus: false });
                }}
              >
                <b>{each + 1}</b> {kernel.name}
              </button>
            </li>
          ))}
        </ol>
      )}
      <div class="cards" key={`${opening.value}/${index}`}>
        {scalars.length > 0 && (
          <div class="card scalars">
            {scalars.map((parameter) => (
              <div key={parameter.declaration} class="row">
                <h3 title={parameter.declaration}>{parameter.name}</h3>
                <ParameterControl parameter={parameter} job={job} value={args[parameter.name]} />
              </div>
            ))}
          </div>
        )}
        {others.map((parameter) => (
          <Card key={parameter.declaration} name={parameter.name} type={typeText(parameter)}>
            <ParameterControl parameter={parameter} job={job} value={args[parameter.name]} />
          </Card>
        ))}
        <LaunchCard job={job} index={index} />
      </div>
    </div>
  );
}

function Card({
  name,
  type,
  children,
}: {
  readonly name: string;
  readonly type: string;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="card">
      <h3>
        <span>{name}</span> <small>{type}</small>
      </h3>
      {children}
    </div>
  );
}

function typeText({ declaration, name }: ParameterReflection): string {
  return declaration.endsWith(name) ? declaration.slice(0, -name.length).trim() : declaration;
}

function ParameterControl({
  parameter,
  job,
  value,
}: {
  readonly parameter: ParameterReflection;
  readonly job: Job;
  readonly value: unknown;
}): JSX.Element {
  const { name } = parameter;
  const set = (next: unknown): void => editStep((step) => ({ args: { ...argumentsOf(step), [name]: next } }));
  switch (parameter.kind) {
    case 'value':
      return <ValueControl type={parameter.type} path={[name]} value={value} onChange={set} />;
    case 'sampler': {
      const mipmapped = Object.values(job.images ?? {}).some(({ mipmaps }) => mipmaps);
      return (
        <SamplerControl
          name={name}
          state={samplerOf(String(value))}
          mipmapped={mipmapped}
          onChange={(state) => set(samplerName(state))}
        />
      );
    }
    case 'image':
      return <ImageControl parameter={parameter} name={String(value)} />;
    case 'buffer':
      return <BufferControl label={name} name={String(value)} />;
    case 'local':
      return (
        <Row caption="bytes">
          <TextField
            label={`${name} bytes`}
            value={String(value)}
            onChange={(text) => set(Number(text) || undefined)}
          />
        </Row>
      );
  }
}

/** A link may hold anything. The run explains what is wrong with it. */
function samplerOf(text: string): SamplerState {
  try {
    return parseSampler(text);
  } catch {
    return samplerState();
  }
}

function LaunchCard({ job, index }: { readonly job: Job; readonly index: number }): JSX.Element {
  const step = job.steps[index];
  const { kernel, choices = [] } = fitted.value?.steps[index] ?? {};
  const program = programOf(job, step);
  const setOptions = (text: string): void => {
    const next = { ...program, options: text || undefined };
    if (step.program) editStep(() => ({ program: next }));
    else editJob(() => ({ program: next }));
  };
  /** The new step takes the program's next kernel, and reads what this one writes. */
  const addStep = (): void => {
    const next = choices[(choices.findIndex(({ name }) => name === step.kernel) + 1) % choices.length];
    const written = kernel?.parameters.find((each) => each.kind === 'image' && each.access !== 'read_only');
    const input = next.parameters.find((each) => each.kind === 'image' && each.access === 'read_only');
    const args = written && input ? { [input.name]: argumentsOf(step)[written.name] } : {};
    editJob(({ steps }) => ({
      steps: steps.toSpliced(index + 1, 0, { program: step.program, kernel: next.name, args }),
    }));
    activeStep.value = index + 1;
  };
  return (
    <Card name="Launch" type={job.steps.length > 1 ? `step ${index + 1} of ${job.steps.length}` : ''}>
      <Row caption="kernel">
        <Select
          label="Kernel"
          value={step.kernel ?? ''}
          options={choices.map(({ name }) => name)}
          onChange={(name) => editStep(() => ({ kernel: name }))}
        />
        <Button label="Add a step after this" icon={Plus} terse="always" onClick={addStep} />
        {job.steps.length > 1 && (
          <Button
            label="Remove this step"
            icon={Trash2}
            terse="always"
            onClick={() => editJob(({ steps }) => ({ steps: steps.toSpliced(index, 1) }))}
          />
        )}
      </Row>
      <Row caption="global">
        <TextField
          label="Global size"
          value={sizeText(step.global)}
          placeholder="the output’s size"
          onChange={(text) => editStep(() => ({ global: parseSize(text) }))}
        />
      </Row>
      <Row caption="local">
        <TextField
          label="Local size"
          value={sizeText(step.local)}
          placeholder="auto"
          onChange={(text) => editStep(() => ({ local: parseSize(text) }))}
        />
      </Row>
      <Row caption="options">
        <TextField
          label="Build options"
          value={program.options ?? ''}
          placeholder="-D RADIUS=2"
          onChange={setOptions}
        />
      </Row>
    </Card>
  );
}
