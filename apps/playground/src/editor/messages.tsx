/** Below the editor: the compiler's and the job's complaints, `printf` output, and the checker's reports. */
import type { SourcePlace } from '@texelcl/compiler';
import { CircleAlert, CircleCheck, Loader, ShieldCheck, Terminal, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { checking } from '../state/device';
import { diagnostics, stepProblems } from '../state/program';
import { failure, finished, isCurrent, outcome } from '../state/runner';
import { Button, Tabs } from '../ui/controls';
import { counted } from '../ui/numbers';
import { SourceLink } from '../ui/source-link';

type Tab = 'problems' | 'output' | 'checker';

export function Messages(): JSX.Element {
  const [tab, setTab] = useState<Tab>('problems');
  const { printed, reports = [], warnings = [] } = (outcome.value === 'finished' && finished.value) || {};
  const { lines = [], calls = 0, shownCalls = 0 } = printed ?? {};
  const problems =
    diagnostics.value.length + stepProblems.value.length + warnings.length + Number(failure.value !== '');
  const failing = outcome.value === 'errors' || outcome.value === 'broken' || failure.value !== '';
  // The tab follows the news, and stays where the visitor puts it until there is more.
  const news: Tab = failing ? 'problems' : checking.value ? 'checker' : calls > 0 ? 'output' : 'problems';
  useEffect(() => setTab(news), [news]);
  const tabs = [
    { id: 'problems', text: 'Problems', badge: problems, alarm: failing },
    { id: 'output', text: 'Output', badge: calls },
    { id: 'checker', text: 'Checker', badge: reports.length, alarm: true },
  ] as const;
  const count = { problems, output: calls, checker: reports.length }[tab];
  return (
    <section class="messages" aria-label="Messages" data-tab={tab}>
      <div class="bar">
        <Tabs<Tab> label="Kind of message" value={tab} tabs={tabs} onChange={setTab} />
        <span class="spacer" />
        <Button
          label="Check"
          icon={ShieldCheck}
          hint="Run on the CPU and report undefined behaviour"
          pressed={checking.value}
          onClick={() => {
            checking.value = !checking.value;
          }}
        />
      </div>
      <div class="scroll" role="tabpanel" aria-busy={!isCurrent.value}>
        {count === 0 && <Quiet tab={tab} />}
        <ul data-stale={!isCurrent.value}>
          {tab === 'problems' && (
            <>
              {failure.value && <Message severity="error">{failure.value}</Message>}
              {diagnostics.value.map((each) => (
                <Message key={each} severity={each.severity} place={each}>
                  {each.message}
                  {each.help && <span class="muted"> — {each.help}</span>}
                </Message>
              ))}
              {stepProblems.value.map(({ severity, message }) => (
                <Message key={message} severity={severity}>
                  {message}
                </Message>
              ))}
              {warnings.map((warning) => (
                <Message key={warning} severity="warning">
                  {warning}
                </Message>
              ))}
            </>
          )}
          {tab === 'output' &&
            lines.map(({ text, place }, index) => (
              <Message key={index} place={place}>
                <samp>{text.replace(/\n$/, '')}</samp>
              </Message>
            ))}
          {tab === 'checker' &&
            reports.map(({ kind, severity, message, location, workItem, count }, index) => (
              <Message key={index} severity={severity} place={location}>
                {message}
                <span class="muted">
                  {' '}
                  — {kind}, {counted(count, 'time')}
                  {workItem && `, first in work-item (${workItem.join(', ')})`}
                </span>
              </Message>
            ))}
        </ul>
        {tab === 'output' && calls > shownCalls && (
          <p class="quiet">
            These are the first {shownCalls} of {counted(calls, 'call')}.
          </p>
        )}
      </div>
    </section>
  );
}

function Quiet({ tab }: { readonly tab: Tab }): JSX.Element {
  if (tab === 'output')
    return (
      <p class="quiet">
        <Terminal size={15} aria-hidden /> What a kernel writes with printf appears here.
      </p>
    );
  if (tab === 'checker' && !checking.value) {
    return (
      <p class="quiet">
        <ShieldCheck size={15} aria-hidden /> Check finds reads outside an image, races and other undefined behaviour.
      </p>
    );
  }
  if (!isCurrent.value) {
    return (
      <p class="quiet">
        <Loader size={15} aria-hidden /> {tab === 'checker' ? 'Checking…' : 'Running…'}
      </p>
    );
  }
  if (outcome.value !== 'finished') {
    const reason = outcome.value === 'stopped' ? 'The run was stopped' : 'No kernel has run';
    return (
      <p class="quiet">
        <CircleAlert size={15} aria-hidden /> {tab === 'checker' ? `${reason}, so nothing is checked.` : `${reason}.`}
      </p>
    );
  }
  return (
    <p class="quiet">
      <CircleCheck size={15} class="good" aria-hidden />{' '}
      {tab === 'checker'
        ? `No undefined behaviour in this run, which was checked for ${finished.value?.checks}.`
        : 'No problems.'}
    </p>
  );
}

function Message({
  severity,
  place,
  children,
}: {
  readonly severity?: 'error' | 'warning';
  readonly place?: SourcePlace;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <li class="message">
      {severity === 'error' && <CircleAlert size={15} class="bad" aria-label="Error" />}
      {severity === 'warning' && <TriangleAlert size={15} class="wary" aria-label="Warning" />}
      <span class="text">{children}</span>
      {place && <SourceLink place={place} />}
    </li>
  );
}
