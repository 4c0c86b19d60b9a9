import { signal } from '@preact/signals';
import { resultMatrix, type Status } from '@texelcl/cts-runner';
import { CircleAlert, Download, Grid3x3, Play, Square } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DeviceKind } from '../engine/protocol';
import {
  type ConformanceRun,
  conformanceProblem,
  conformanceRun,
  conformanceState,
  splitQueries,
  startConformance,
  stopConformance,
  suiteNames,
} from '../state/conformance';
import { adapterKind } from '../state/device';
import { Button, Empty } from '../ui/controls';
import { download } from '../ui/download';
import { counted } from '../ui/numbers';
import { useAnswer } from '../ui/use-answer';
import { DeviceChoice } from '../viewer/run-bar';

const SIGNS: Readonly<Record<Status, string>> = {
  pass: '✓',
  warn: '!',
  skip: '–',
  fail: '✕',
  crash: '✕',
  timeout: '✕',
};

const leftOut = signal<readonly string[]>([]);
const queryText = signal('');
const chosenDevice = signal<DeviceKind | undefined>(undefined);

export function ConformancePage(): JSX.Element {
  const { value: suites = [], problem } = useAnswer(suiteNames, []);
  const run = conformanceRun.value;
  const device = chosenDevice.value ?? (adapterKind.value === 'none' ? 'cpu' : 'webgpu');
  const chosen = suites.filter((name) => !leftOut.value.includes(name));
  const queries = splitQueries(queryText.value);
  const canStart = conformanceState.value === 'idle' && queries.length + chosen.length > 0;
  const start = (event: Event): void => {
    event.preventDefault();
    if (canStart) void startConformance(device, queries.length > 0 ? queries : chosen, queries.length === 0);
  };
  const toggle = (name: string): void => {
    leftOut.value = chosen.includes(name) ? [...leftOut.value, name] : leftOut.value.filter((each) => each !== name);
  };
  return (
    <main class="page" tabIndex={-1}>
      <header class="page-head">
        <div>
          <h1>Conformance</h1>
          <p>
            A quick sample of the suites, or every case that you name, on your own device. Every answer is judged by the
            exact reference.
          </p>
        </div>
      </header>
      <form class="panel cts-setup" aria-label="What to run" onSubmit={start}>
        <div class="suites">
          {suites.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={chosen.includes(name)}
                disabled={queries.length > 0}
                onChange={() => toggle(name)}
              />
              {name}
            </label>
          ))}
        </div>
        <div class="line">
          <button type="submit" class="button primary" disabled={!canStart}>
            <Play size={15} aria-hidden /> Run the suites
          </button>
          <DeviceChoice
            value={device}
            onChange={(kind) => {
              chosenDevice.value = kind;
            }}
          />
          <input
            type="text"
            aria-label="Queries"
            spellcheck={false}
            value={queryText.value}
            placeholder="or queries, such as read:*:format=RGBA/FLOAT"
            onInput={({ currentTarget }) => {
              queryText.value = currentTarget.value;
            }}
          />
          <Button
            label="Stop"
            icon={Square}
            disabled={conformanceState.value !== 'running'}
            onClick={stopConformance}
          />
        </div>
        {conformanceState.value === 'starting' && <p class="muted">Finding the cases…</p>}
        {conformanceProblem.value && (
          <p class="bad" role="alert">
            {conformanceProblem.value}
          </p>
        )}
        {adapterKind.value === 'none' && <p class="muted">No WebGPU in this browser, so the suites run on the CPU.</p>}
        {suites.length > 0 && !suites.includes('gl') && (
          <p class="muted">No WebGL2 in this browser, so the GL suite is left out.</p>
        )}
      </form>
      {run ? (
        <Results key={run.number} run={run} />
      ) : problem ? (
        <Empty icon={CircleAlert} title="The suites did not load">
          {problem}
        </Empty>
      ) : (
        <Empty icon={Grid3x3} title="No results yet">
          A matrix of formats and features fills in here as the cases run.
        </Empty>
      )}
    </main>
  );
}

function Results({ run: { results, total, report, html } }: { readonly run: ConformanceRun }): JSX.Element {
  const running = conformanceState.value === 'running';
  const [picked, setPicked] = useState<readonly [format: string, feature: string]>();
  const { features, rows } = resultMatrix(results);
  const counts = (Object.keys(SIGNS) as Status[]).map(
    (status) => [status, results.filter((each) => each.status === status).length] as const,
  );
  const pickedCell = picked && rows.find(({ format }) => format === picked[0])?.cells[features.indexOf(picked[1])];
  const cell =
    pickedCell ?? rows.flatMap(({ cells }) => cells).find((each) => each && SIGNS[each.status] === SIGNS.fail);
  return (
    <section class="panel cts-results" aria-label="Results" aria-busy={running}>
      <div class="line">
        <strong>
          {results.length.toLocaleString('en')} of {counted(total, 'case')}
          {!running && results.length < total && ', stopped'}
        </strong>
        {counts.map(
          ([status, count]) =>
            count > 0 && (
              <span key={status} class="tally" data-status={status}>
                {count} {status}
              </span>
            ),
        )}
        <span class="muted">{report?.device.name}</span>
        <span class="spacer" />
        <Button
          label="Save JSON"
          icon={Download}
          disabled={!report}
          onClick={() => download('conformance.json', JSON.stringify(report))}
        />
        <Button
          label="Save HTML"
          icon={Download}
          disabled={!html}
          onClick={() => download('conformance.html', html ?? '')}
        />
      </div>
      <progress aria-label="Progress" value={results.length} max={total || 1} />
      {cell && (
        <div class="cts-case">
          <p>
            <span class="tally" data-status={cell.status}>
              {cell.status}
            </span>{' '}
            <code>{cell.example.query}</code> {cell.example.message}
          </p>
          {cell.example.detail && <pre>{cell.example.detail}</pre>}
        </div>
      )}
      <div class="matrix">
        <table aria-label="Results by format and feature">
          <thead>
            <tr>
              <th>Format</th>
              {features.map((feature) => (
                <th key={feature}>{feature}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ format, cells }) => (
              <tr key={format}>
                <th>{format}</th>
                {cells.map((each, index) => (
                  <td key={features[index]}>
                    {each && (
                      <button
                        type="button"
                        data-status={each.status}
                        aria-label={`${format}, ${features[index]}: ${each.status}`}
                        title={Object.entries(each.counts)
                          .map(([status, count]) => `${count} ${status}`)
                          .join(', ')}
                        onClick={() => setPicked([format, features[index]])}
                      >
                        {SIGNS[each.status]}
                      </button>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
