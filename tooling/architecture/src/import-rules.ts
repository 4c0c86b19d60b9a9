import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import ts from 'typescript';

interface Rule {
  /** Besides `formats`, which any package may import. */
  readonly imports: readonly string[];
  readonly typesOnly?: readonly string[];
  /** Whether it may import Node's own modules statically, and so does not run in a browser. */
  readonly node?: boolean;
}

/** The package table of docs/architecture.md. Apps may import any package. */
const PACKAGE_RULES: Readonly<Record<string, Rule>> = {
  formats: { imports: [] },
  'sampler-reference': { imports: [] },
  compiler: { imports: [] },
  runtime: { imports: [], typesOnly: ['compiler'] },
  launch: { imports: ['runtime', 'compiler'] },
  'gpu-backend': { imports: ['runtime', 'compiler', 'launch'] },
  'cpu-backend': { imports: ['runtime', 'compiler', 'launch'] },
  'opencl-backend': { imports: ['runtime', 'compiler', 'launch'], node: true },
  'gl-interop': { imports: ['runtime'] },
  'image-io': { imports: [] },
  jobs: { imports: ['runtime', 'image-io', 'compiler'] },
  reproducer: { imports: ['runtime'] },
  diagnose: { imports: ['reproducer', 'jobs', 'runtime', 'compiler', 'sampler-reference'] },
  'cts-runner': { imports: ['reproducer', 'runtime', 'sampler-reference'] },
  bench: { imports: ['jobs', 'runtime', 'compiler'], node: true },
  'c-api': { imports: ['runtime', 'compiler'] },
  icd: { imports: ['c-api', 'runtime', 'launch', 'cpu-backend', 'gpu-backend', 'opencl-backend', 'jobs'], node: true },
  emscripten: { imports: ['c-api', 'runtime', 'launch', 'cpu-backend', 'gpu-backend'], node: true },
  'vite-plugin': { imports: ['compiler'], node: true },
};

export function runsInBrowser(name: string): boolean {
  return !PACKAGE_RULES[name].node;
}

/** What is wrong with the imports of one source file. `path` is like `packages/jobs/src/job.ts`. */
export function importFaults(path: string, text: string): string[] {
  const [group, name] = path.split('/');
  const rule = group === 'packages' ? PACKAGE_RULES[name] : undefined;
  if (group === 'packages' && !rule) return [`${path}: the package table has no '${name}'`];

  const staticImports = ts
    .createSourceFile(path, text, ts.ScriptTarget.Latest)
    .statements.filter((statement) => ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement));
  const isStatic = (specifier: string, typeOnly: boolean): boolean =>
    staticImports.some(
      (each) =>
        each.moduleSpecifier &&
        ts.isStringLiteral(each.moduleSpecifier) &&
        each.moduleSpecifier.text === specifier &&
        typeOnly === (ts.isImportDeclaration(each) ? (each.importClause?.isTypeOnly ?? false) : each.isTypeOnly),
    );

  const faultOf = (specifier: string): string | undefined => {
    if (specifier.startsWith('.')) {
      const target = posix.join(posix.dirname(path), specifier);
      const allowed = target.startsWith(`${group}/${name}/`) || (!rule && target.startsWith('examples/'));
      return allowed ? undefined : 'reaches outside its package';
    }
    if (isBuiltin(specifier))
      return rule && !rule.node && isStatic(specifier, false) ? 'would not load in a browser' : undefined;
    const [scope, other, ...deeper] = specifier.split('/');
    if (scope !== '@texelcl') return undefined;
    if (!['', 'internal'].includes(deeper.join('/'))) return "goes past the package's entry point";
    if (!rule || (other === 'formats' && name !== 'formats') || rule.imports.includes(other)) return undefined;
    if (!rule.typesOnly?.includes(other)) return 'is not in the package table';
    return isStatic(specifier, true) && !isStatic(specifier, false) ? undefined : 'may import only types';
  };

  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName }) => {
    const fault = faultOf(fileName);
    return fault ? [`${path}: '${fileName}' ${fault}`] : [];
  });
}
