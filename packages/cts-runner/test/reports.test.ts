import {
  assess,
  createReport,
  formatExpectations,
  IMAGE_SUITES,
  mergeReports,
  parseExpectations,
  parseReport,
  renderHtml,
  renderJUnit,
  renderText,
  resultMatrix,
  selectCases,
} from '@texelcl/cts-runner';
import { ALL_FORMATS, formatName, IMAGE_TYPES } from '@texelcl/formats';
import { describe, expect, it } from 'vitest';

const queriesOf = (selection) => selectCases(IMAGE_SUITES, selection).cases.map(({ query }) => query);

describe('selection', () => {
  const all = queriesOf({});

  it('names each case once, in words that a shell leaves alone', () => {
    expect(new Set(all).size).toBe(all.length);
    expect(all.filter((query) => !/^[\w:=,/]+$/.test(query))).toEqual([]);
  });

  it('takes parameters in any order, case and number, and wildcards', () => {
    const wanted = ['write:format:format=RG/FLOAT,type=2d', 'write:format:format=RG/FLOAT,type=2d_array'];
    expect(queriesOf({ queries: ['WRITE:form*:type=2D*; format=CL_RG/CL_FLOAT'] })).toEqual(wanted);
    expect(queriesOf({ queries: [wanted[0], wanted[0]] })).toEqual([wanted[0]]);
    expect(selectCases(IMAGE_SUITES, { queries: ['errors', 'read:sampler:colour=red'] }).unmatched).toEqual([
      'read:sampler:colour=red',
    ]);
    expect(() => queriesOf({ queries: ['read:sampler:2d'] })).toThrow("'read:sampler:2d' is not a query");
  });

  it('deals every case to exactly one shard', () => {
    const shards = [1, 2, 3].flatMap((index) => queriesOf({ queries: ['map'], shard: { index, count: 3 } }));
    expect(shards.sort()).toEqual(all.filter((query) => query.startsWith('map:')).sort());
  });

  it('meets every format, image type and sampler in a quick run', () => {
    const { cases } = selectCases(IMAGE_SUITES, { quick: true });
    const met = (test, name) =>
      new Set(cases.filter((each) => `${each.suite}:${each.test}` === test).map(({ params }) => name(params)));
    expect(met('read:sampler', (p) => p.format)).toEqual(new Set(ALL_FORMATS.map(formatName)));
    expect(met('samplerless:format', (p) => p.type)).toEqual(new Set(IMAGE_TYPES));
    // 3 with integer coordinates, 3 x 2 unnormalised and 5 x 2 normalised.
    expect(met('read:sampler', (p) => [p.coords, p.addressing, p.filter].join()).size).toBe(19);
  });
});

const device = { backend: 'opencl', name: 'Chip <1>', driver: '1.0' };
const result = (query, status, more?) => ({ query, status, durationMs: 1, ...more });
const reportOf = (results, more?) =>
  createReport({ device, unmatched: [], selected: results.length, results, ...more });
const RESULTS = [
  result('read:a:format=R/FLOAT', 'pass'),
  result('read:b:format=R/FLOAT', 'fail', { message: '<script>alert(1)</script>', output: 'bell \u0007 & more' }),
  result('fill:a:format=R/FLOAT', 'skip', { message: 'no fills' }),
  result('errors:a', 'crash', { message: 'SIGSEGV' }),
];

describe('expectations', () => {
  const unexpected = (text) =>
    assess(reportOf(RESULTS), text && parseExpectations(text, 'known.txt')).unexpected.map((each) => each.result.query);

  it('are that nothing fails, where there are none', () => {
    expect(unexpected(undefined)).toEqual(['read:b:format=R/FLOAT', 'errors:a']);
  });

  it('report a new pass and a new skip, and let the last line decide', () => {
    expect(unexpected('version 1\nfail read\nflaky errors')).toEqual([
      'read:a:format=R/FLOAT',
      'fill:a:format=R/FLOAT',
    ]);
    expect(
      unexpected('version 1\nskip *:*:format=R/FLOAT\nfail read\npass read:a:format=r/float\ncrash errors'),
    ).toEqual([]);
  });

  it('written from a run expect that run, however the file is then saved', () => {
    const text = formatExpectations(reportOf(RESULTS));
    expect(unexpected(text)).toEqual([]);
    expect(
      unexpected(`\uFEFF${text.toUpperCase().replaceAll(' ', '\t').replaceAll('\n', '  # note\r\n\r\n')}`),
    ).toEqual([]);
  });

  it.each([
    ['fail read', "known.txt:1: a file of expectations starts with the line 'version 1'"],
    ['version 1\n\nbroken read', 'known.txt:3: write one of pass, fail, crash, skip, flaky'],
    ['version 1\nfail read:a:b', "known.txt:2: 'read:a:b' is not a query"],
  ])('that are malformed are refused: %j', (text, message) => {
    expect(() => parseExpectations(text, 'known.txt')).toThrow(message);
  });
});

describe('merging', () => {
  const shard = (index, more?) =>
    reportOf(
      RESULTS.filter((_, i) => i % 3 === index - 1),
      { shard: { index, count: 3 }, ...more },
    );

  it('restores the whole run from JSON', () => {
    const saved = [3, 1, 2].map((index) => parseReport(`\uFEFF${JSON.stringify(shard(index))}`, 'shard.json'));
    expect(mergeReports(saved)).toEqual(reportOf(RESULTS));
  });

  it.each([
    ['shard 2/3 is missing', [shard(1), shard(3)]],
    ['shard 3/3 is missing', [shard(1), shard(2)]],
    ['shard 3/3 is given twice', [shard(1), shard(2), shard(3), shard(3)]],
    ['the seed is 1 in one and 2 in the other', [shard(1), shard(2, { seed: 2 }), shard(3)]],
    ['shard 2/3 has only 1 of its 5 results', [shard(1), shard(2, { selected: 5 }), shard(3)]],
  ])('fails where %s', (message, reports) => {
    expect(() => mergeReports(reports)).toThrow(message);
  });

  it('refuses other JSON', () => {
    expect(() => parseReport('{"version":1}', 'a.json')).toThrow('a.json is not a conformance report');
    expect(() => parseReport('{"version":2}', 'a.json')).toThrow('a.json is a report of version 2');
  });
});

describe('a report', () => {
  const report = reportOf(RESULTS);

  it('has the worst result of each format and feature in its matrix', () => {
    const { features, rows } = resultMatrix(RESULTS);
    expect(features).toEqual(['read', 'fill', 'errors']);
    expect(rows.map(({ format, cells }) => [format, ...cells.map((cell) => cell?.status)])).toEqual([
      ['R/FLOAT', 'fail', 'skip', undefined],
      ['any', undefined, undefined, 'crash'],
    ]);
  });

  it('counts the failures of a cell of the matrix beside its crash', () => {
    const results = ['crash', 'fail', 'pass', 'fail'].map((status, type) => ({
      query: `fill:region:format=R/FLOAT,type=${type}`,
      status,
      durationMs: 0,
    }));
    expect(renderHtml({ ...report, results })).toMatch(
      /<td[^>]*><div><a class="crash" href="#case-0"[^>]*>↯&nbsp;1<\/a><a class="fail" href="#case-1"[^>]*>✗&nbsp;2</,
    );
  });

  it.each([renderHtml, renderJUnit])("keeps a driver's words as text in markup", (render) => {
    const markup = render(report);
    for (const text of ['Chip &lt;1&gt;', '&lt;script&gt;', 'bell \uFFFD &amp; more', 'no fills'])
      expect(markup).toContain(text);
    expect(markup).not.toContain('<script');
  });

  it('counts failures, errors and skips apart in JUnit, and gives the reason of a skip in text', () => {
    expect(renderJUnit(report)).toMatch(
      /"read" tests="2" failures="1" errors="0".*"fill" .* skipped="1".*"errors" tests="1" failures="0" errors="1"/s,
    );
    expect(renderText(report)).toMatch(/^Chip <1>.*1 {2}no fills.*1 pass, 1 skip, 1 fail, 1 crash; 2 unexpected/s);
  });
});
