/** A card for each parameter of the chosen step's kernel, and one for the launch. */
import type { ParameterReflection } from '@texelcl/compiler';
import { parseSampler, samplerName } from '@texelcl/formats';
import { Link2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { fitJob, withArguments } from '../pipeline/fit-job';
import { isMemory, kernelOf } from '../pipeline/ports';
import { argumentsOf, own } from '../project/project';
import { editJob, kernelsOf, ports } from '../state/program';
import { activeStep, job } from '../state/workspace';
import { Card, Row, TextField } from '../ui/controls';
import { BufferControl } from './buffer-control';
import { ImageControl } from './image-control';
import { LaunchCard } from './launch-card';
import { usesText } from './pipeline-panel';
import { SamplerControl } from './sampler-control';
import { showStep } from './step-controls';
import { ValueControl } from './value-control';

/** What is dragged most comes first. */
const ORDER = ['value', 'sampler', 'image', 'buffer', 'local'];

export function ArgumentsPanel(): JSX.Element {
  const { steps } = job.value;
  const index = activeStep.value;
  const kernel = kernelOf(steps[index], kernelsOf);
  const parameters = kernel?.parameters ?? [];
  const scalars = parameters.filter(
    (each) => each.kind === 'value' && each.type.kind === 'number' && each.type.lanes === 1,
  );
  const others = parameters
    .filter((each) => !scalars.includes(each))
    .toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  return (
    <div class="scroll">
      {steps.length > 1 && (
        <ol class="steps" aria-label="Steps">
          {steps.map(({ kernel }, each) => (
            <li key={each}>
              <button type="button" aria-pressed={each === index} onClick={() => showStep(each)}>
                <b>{each + 1}</b> {kernel}
              </button>
            </li>
          ))}
        </ol>
      )}
      <div class="cards" key={index}>
        {scalars.length > 0 && (
          <div class="card scalars">
            {scalars.map((parameter) => (
              <div key={`${kernel?.name} ${parameter.declaration}`} class="row">
                <h3 title={parameter.declaration}>{parameter.name}</h3>
                <ParameterControl parameter={parameter} />
              </div>
            ))}
          </div>
        )}
        {others.map((parameter) => (
          <Card key={parameter.declaration} name={parameter.name} type={typeText(parameter)}>
            <ParameterControl parameter={parameter} />
            {isMemory(parameter) && <Sharing parameter={parameter} />}
          </Card>
        ))}
        <LaunchCard />
        {!kernel && <p class="muted unbuilt">Each parameter gets a control here, once the step’s kernel has built.</p>}
      </div>
    </div>
  );
}

function typeText({ declaration, name }: ParameterReflection): string {
  return declaration.endsWith(name) ? declaration.slice(0, -name.length).trim() : declaration;
}

function ParameterControl({ parameter }: { readonly parameter: ParameterReflection }): JSX.Element | null {
  const { name } = parameter;
  const value = own(argumentsOf(job.value.steps[activeStep.value]), name);
  const port = ports.value.find((each) => each.step === activeStep.value && each.parameter === parameter);
  // A field that is emptied goes back to its default.
  const set = (next: unknown): void =>
    editJob((job) => fitJob(withArguments(job, activeStep.peek(), { [name]: next }), kernelsOf));
  if (value === undefined) return null;
  switch (parameter.kind) {
    case 'value':
      return <ValueControl type={parameter.type} path={[name]} value={value} onChange={set} />;
    case 'sampler':
      return (
        <SamplerControl
          name={name}
          state={parseSampler(String(value))}
          mipmapped={Object.values(job.value.images ?? {}).some(({ mipmaps }) => mipmaps)}
          onChange={(state) => set(samplerName(state))}
        />
      );
    case 'image':
      return port ? <ImageControl port={port} parameter={parameter} /> : null;
    case 'buffer':
      return port ? <BufferControl port={port} parameter={parameter} /> : null;
    case 'local':
      return (
        <Row caption="bytes">
          <TextField
            label={`${name} bytes`}
            value={String(value)}
            onChange={(text) => set(Number(text) || text || undefined)}
          />
        </Row>
      );
  }
}

/** Says so if another step has the same image or buffer. */
function Sharing({ parameter }: { readonly parameter: ParameterReflection }): JSX.Element | null {
  const { object } = ports.value.find((each) => each.step === activeStep.value && each.parameter === parameter) ?? {};
  if (!object || !ports.value.some((each) => each.object === object && each.step !== activeStep.value)) return null;
  return (
    <p class="sharing">
      <Link2 size={13} aria-hidden />
      <span>
        <b>{object}</b> is {usesText(object)}
      </span>
    </p>
  );
}
