/** The chosen step's program, kernel, sizes and build options. It needs no build, since it may be what mends one. */

import type { JSX } from 'preact';
import { withRepeat } from '../pipeline/edit-steps';
import { programOf } from '../project/project';
import { programsIn } from '../project/sources';
import { reportAs } from '../state/notices';
import { editJob, editStep, switchProgram } from '../state/program';
import { finished } from '../state/runner';
import { activeStep, files, job } from '../state/workspace';
import { Card, Row, Select, TextField } from '../ui/controls';
import { useComputedData } from '../ui/use-computed-data';
import { parseSize, sizeText } from './size-text';
import { KernelSelect, StepButtons } from './step-controls';

export function LaunchCard(): JSX.Element {
  const index = activeStep.value;
  const { steps } = job.value;
  const step = steps[index];
  const program = programOf(job.value, step);
  const programs = useComputedData(() => programsIn(files.value));
  const ranWith = useComputedData(() => sizeText(finished.value?.ranges[activeStep.value]?.slice()));
  // No file's name has a bar.
  const choices = [...new Set([...programs, program.sources].map((sources) => sources.join('|')))].sort();
  const setOptions = (text: string): void => {
    const next = { ...program, options: text || undefined };
    if (step.program) editStep(() => ({ program: next }));
    else editJob(() => ({ program: next }));
  };
  return (
    <Card name="Launch" type={steps.length > 1 ? `step ${index + 1} of ${steps.length}` : ''}>
      {choices.length > 1 && (
        <Row caption="program">
          <Select
            label="Program"
            value={program.sources.join('|')}
            options={choices.map((each) => [each, each.replaceAll('|', ' + ')] as const)}
            onChange={(each) =>
              void switchProgram(index, each.split('|')).catch(reportAs('This program cannot be used'))
            }
          />
        </Row>
      )}
      <Row caption="kernel">
        <KernelSelect label="Kernel" index={index} />
        <StepButtons index={index} name="this" />
      </Row>
      <Row caption="global">
        <TextField
          label="Global size"
          value={sizeText(step.global)}
          placeholder={ranWith && step.global === undefined ? `auto: ${ranWith}` : 'auto'}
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
      {step.offset !== undefined && (
        <Row caption="offset">
          <TextField
            label="Global offset"
            value={sizeText(step.offset)}
            onChange={(text) => editStep(() => ({ offset: parseSize(text) ?? 0 }))}
          />
        </Row>
      )}
      {step.loops?.map(({ id, repeat = 1, counter }) => (
        <Row key={id} caption={counter ? `repeat ${counter}` : 'repeat'}>
          <TextField
            label="Repeat"
            value={String(repeat)}
            onChange={(text) => editJob((job) => withRepeat(job, id, text || 1))}
          />
        </Row>
      ))}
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
