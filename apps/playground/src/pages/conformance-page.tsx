import { signal } from '@preact/signals';
import { type MatrixCell, resultMatrix, type Status } from '@texelcl/cts-runner';
import { CircleAlert, Download, Grid3x3, Play, Square } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { DeviceKind } from '../engine/protocol';
import {
  type ConformanceRun,
  conformanceRun,
  startConformance,
  stopConformance,
  suiteNames,
} from '../state/conformance';
import { adapterKind } from '../state/device';
import { Button, Empty, TextField } from '../ui/controls';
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
  const start = (): void => void startConformance(device, queryText.value ? queryText.value.split(/\s+/) : chosen);
  const toggle = (name: string): void => {
    leftOut.value = chosen.includes(name) ? [...leftOut.value, name] : leftOut.value.filter((each) => each !== name);
  };
  return (
    <main class="page">
      <header class="page-head">
        <div>
          <h1>Conformance</h1>
          <p>The quick suites, on your own device. Every answer is judged by the exact reference.</p>
        </div>
      </header>
      <section class="panel cts-setup" aria-label="What to run">
        <div class="suites">
          {suites.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={chosen.includes(name)}
                disabled={queryText.value !== ''}
                onChange={() => toggle(name)}
              />
              {name}
            </label>
          ))}
        </div>
        <div class="line">
          {run?.running ? (
            <Button label="Stop" icon={Square} primary onClick={stopConformance} />
          ) : (
            <Button
              label="Run the suites"
              icon={Play}
              primary
              disabled={chosen.length === 0 && !queryText.value}
              onClick={start}
            />
          )}
          <DeviceChoice
            value={device}
            onChange={(kind) => {
              chosenDevice.value = kind;
            }}
          />
          <TextField
            label="Queries"
            value={queryText.value}
            placeholder="or queries, such as read:*:format=RGBA/*"
            onChange={(text) => {
              queryText.value = text;
            }}
          />
        </div>
        {adapterKind.value === 'none' && <p class="muted">No WebGPU in this browser, so the suites run on the CPU.</p>}
        {suites.length > 0 && !suites.includes('gl') && (
          <p class="muted">No WebGL2 in this browser, so the GL suite is left out.</p>
        )}
      </section>
      {run ? (
        <Results run={run} />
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

function Results({
  run: { results, total, running, report, html, problem },
}: {
  readonly run: ConformanceRun;
}): JSX.Element {
  const [picked, setPicked] = useState<MatrixCell>();
  const { features, rows } = resultMatrix(results);
  const counts = (Object.keys(SIGNS) as Status[]).map(
    (status) => [status, results.filter((each) => each.status === status).length] as const,
  );
  const cell = picked ?? rows.flatMap(({ cells }) => cells).find((each) => each && SIGNS[each.status] === SIGNS.fail);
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
      {problem && (
        <p class="bad" role="alert">
          {problem}
        </p>
      )}
      {report?.unmatched.map((query) => (
        <p key={query} class="wary">
          No quick case matches {query}
        </p>
      ))}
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
                        onClick={() => setPicked(each)}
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
