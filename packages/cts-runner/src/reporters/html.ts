import { assess } from '../expectations';
import { type MatrixCell, resultMatrix } from '../matrix';
import type { CaseResult, Report, Status } from '../report';
import { escaped } from './markup';
import { evidence, type RenderOptions, rerunCommand, runTitle, skipReasons, summary } from './text';

const MARKS: Record<Status, string> = { pass: '✓', warn: '!', skip: '·', fail: '✗', crash: '↯', timeout: '…' };
/** A cell counts each of these apart, so that one crash does not hide many failures. */
const TROUBLES = ['crash', 'timeout', 'fail', 'warn'] as const;

const STYLE = `
:root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif; }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
p { white-space: pre-line; }
table { border-collapse: separate; border-spacing: 2px; font-size: 12px; }
thead th { position: sticky; top: 0; background: Canvas; padding: .3rem .4rem; }
tbody th { text-align: left; font: 12px ui-monospace, monospace; padding-right: .6rem; }
td { text-align: center; min-width: 3.6rem; border-radius: 3px; }
td { padding: 0; } td div { display: flex; gap: 2px; justify-content: center; }
td a { color: inherit; flex: 1; padding: 0 .25rem; border-radius: 3px; }
.pass { background: #2da44e38; } .warn { background: #e3b34170; } .skip { background: #8882; }
.fail { background: #e5484d70; } .crash, .timeout { background: #a855f780; }
summary { cursor: pointer; font: 12px/1.9 ui-monospace, monospace; overflow-wrap: anywhere; }
summary span, p span { white-space: nowrap; padding: 0 .35rem; border-radius: 3px; }
pre { overflow-x: auto; padding: .8rem; background: #8881; }`;

/** One page that needs no other file and runs no script: the matrix of formats and features, then every finding. */
export function renderHtml(report: Report, options: RenderOptions = {}): string {
  const assessment = assess(report, options.expectations);
  const expectedOf = new Map(assessment.unexpected.map(({ result, expected }) => [result, expected]));
  const findings = report.results.filter(
    (result) => expectedOf.has(result) || !['pass', 'skip'].includes(result.status),
  );
  const ids = new Map(findings.map((result, index) => [result, `case-${index}`]));
  const { features, rows } = resultMatrix(report.results);

  const cell = (entry: MatrixCell | undefined): string => {
    if (!entry) return '<td></td>';
    const { status, counts, examples = {} } = entry;
    const title = Object.entries(counts).map(([name, count]) => `${count} ${name}`);
    const mark = (each: Status): string => {
      const example = examples[each];
      const text = each === 'skip' ? MARKS.skip : `${MARKS[each]}&nbsp;${counts[each]}`;
      if (!example || !ids.has(example)) return text;
      return `<a class="${each}" href="#${ids.get(example)}" title="${escaped(`${each}: ${example.message ?? ''}`)}">${text}</a>`;
    };
    const troubles = TROUBLES.filter((each) => counts[each]);
    const content = (troubles.length > 0 ? troubles : [status]).map(mark).join('');
    return `<td${troubles.length > 0 ? '' : ` class="${status}"`} title="${escaped(title.join(', '))}"><div>${content}</div></td>`;
  };
  // The anchor is inside the element, so that following a link opens it.
  const finding = (result: CaseResult): string => {
    const note = options.expectations
      ? ` (${expectedOf.has(result) ? `expected ${expectedOf.get(result)}` : 'as expected'})`
      : '';
    const text = [result.message, ...evidence(result), `rerun: ${rerunCommand(report, result, options)}`]
      .filter(Boolean)
      .join('\n');
    const heading = `<span class="${result.status}">${result.status}</span> ${escaped(result.query + note)}`;
    return `<details><summary>${heading}</summary><pre id="${ids.get(result)}">${escaped(text)}</pre></details>`;
  };
  const legend = (['pass', 'warn', 'fail', 'crash', 'timeout', 'skip'] as const).map(
    (status) => `<span class="${status}">${MARKS[status]} ${status}</span>`,
  );
  const skips = skipReasons(report).map(([reason, count]) => `<li>${count}: ${escaped(reason)}</li>`);

  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>OpenCL image conformance: ${escaped(report.device.name)}</title>
<style>${STYLE}</style>
<h1>OpenCL image conformance</h1>
<p>${escaped(runTitle(report))}</p>
<p><strong>${escaped(summary(assessment))}</strong></p>
<h2>Formats and features</h2>
<p>A cell counts its cases that did not pass, each kind apart, or else those that did: ${legend.join(' ')}</p>
<table>
<thead><tr><th>format</th>${features.map((feature) => `<th>${escaped(feature)}</th>`).join('')}</tr></thead>
<tbody>
${rows.map(({ format, cells }) => `<tr><th>${escaped(format)}</th>${cells.map(cell).join('')}</tr>`).join('\n')}
</tbody>
</table>
${findings.length > 0 ? `<h2>Findings</h2>\n${findings.map(finding).join('\n')}` : ''}
${skips.length > 0 ? `<h2>Skipped</h2>\n<ul>${skips.join('')}</ul>` : ''}
</html>
`;
}
