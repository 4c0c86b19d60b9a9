import { type Signal, useComputed } from '@preact/signals';
import { Braces, CircleAlert, Columns2, FolderOpen, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isFileName, programOf } from '../project/project';
import { lacksFile, SOURCE_ENDING, withSources } from '../project/sources';
import { takeFiles } from '../state/dropped-files';
import { ask } from '../state/engine-client';
import { diagnostics, isLive, plan } from '../state/program';
import { finished, playing } from '../state/runner';
import { activeFile, activeStep, choose, job, project, workspace } from '../state/workspace';
import { Button, Empty, Tabs } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { FileButton } from '../ui/file-button';
import { useAnswer } from '../ui/use-answer';
import { Editor, WgslView } from './editor';

export function CodePane({ showWgsl }: { readonly showWgsl: Signal<boolean> }): JSX.Element {
  const [naming, setNaming] = useState(false);
  const { files } = project.value;
  const isSource = job.value.steps.some((step) => programOf(job.value, step).sources.includes(activeFile.value));
  const tabs = files.map(({ name }) => ({
    id: name,
    text: name,
    alarm: true,
    badge: diagnostics.value.filter(({ file, severity }) => file === name && severity === 'error').length,
  }));
  const remove = (): void => {
    const name = activeFile.value;
    if (files.some((file) => file.name === name && file.text.trim()) && !confirm(`Delete ${name}?`)) return;
    workspace.edit({ files: files.filter((file) => file.name !== name) });
  };
  return (
    <div class="code-pane">
      <section class="source" aria-label="Source">
        <div class="bar">
          <Tabs label="Files" value={activeFile.value} tabs={tabs} onChange={(file) => choose({ file })} />
          <Button label="Add a file" icon={Plus} terse="always" onClick={() => setNaming(true)} />
          {!isSource && files.length > 1 && (
            <Button label="Delete this file" icon={Trash2} terse="always" onClick={remove} />
          )}
          <span class="spacer" />
          <Button
            label="WGSL"
            icon={Columns2}
            hint="Show the generated WGSL"
            pressed={showWgsl.value}
            onClick={() => {
              showWgsl.value = !showWgsl.value;
            }}
          />
        </div>
        <Editor />
      </section>
      {showWgsl.value && <WgslPane />}
      {naming && <NewFileDialog onClose={() => setNaming(false)} />}
    </div>
  );
}

function WgslPane(): JSX.Element {
  // The frames of a live project share one shader.
  const version = useComputed(() =>
    finished.value && isLive.value && playing.value ? plan.value : finished.value,
  ).value;
  const step = activeStep.value;
  const { value, problem } = useAnswer(async () => version && ask((engine) => engine.wgsl(step)), [version, step]);
  return (
    <section class="source" aria-label="WGSL">
      <div class="bar">
        <span class="bar-title">{job.value.steps[step].kernel ?? 'kernel'}.wgsl</span>
        <span class="muted">generated for these arguments</span>
      </div>
      {value ? (
        <WgslView code={value} />
      ) : problem ? (
        <Empty icon={CircleAlert} title="This kernel has no WGSL">
          {problem}
        </Empty>
      ) : (
        <Empty icon={Braces} title="The WGSL appears once the kernel has run" />
      )}
    </section>
  );
}

function NewFileDialog({ onClose }: { readonly onClose: () => void }): JSX.Element {
  const [name, setName] = useState('common.h');
  const taken = project.value.files.some((file) => file.name.toLowerCase() === name.toLowerCase());
  const problem = taken
    ? 'There is a file of this name.'
    : !(isFileName(name) && (SOURCE_ENDING.test(name) || lacksFile(project.value, name))) &&
      'Give a name such as util.h, inc/util.h or other.cl.';
  const add = (event: Event): void => {
    event.preventDefault();
    if (problem) return;
    workspace.edit(withSources(project.value, [{ name, text: '' }]));
    choose({ file: name });
    onClose();
  };
  return (
    <Dialog title="Add a file" onClose={onClose}>
      <form class="line" onSubmit={add}>
        <input
          type="text"
          aria-label="File name"
          spellcheck={false}
          value={name}
          onInput={(event) => setName(event.currentTarget.value.trim())}
        />
        <button type="submit" class="button primary" disabled={Boolean(problem)}>
          Add
        </button>
      </form>
      <p class={problem ? 'bad' : 'muted'}>
        {problem || (
          <>
            Reach it from a kernel with <code>#include "{name}"</code>.
          </>
        )}
      </p>
      <div>
        <FileButton
          label="Choose files from this device"
          icon={FolderOpen}
          takes="files"
          onChoose={(files) => {
            void takeFiles(files);
            onClose();
          }}
        />
      </div>
    </Dialog>
  );
}
