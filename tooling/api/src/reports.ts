/** The public surface of a checkout, as files that can be read in a review and compared with a release's. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import ts from 'typescript';
import { describeCommands } from './command-line';
import { bundleDeclarations, withDeclarations } from './declarations';

export const REPORTS_FOLDER = fileURLToPath(new URL('../reports', import.meta.url));
export const RELEASED_FOLDER = fileURLToPath(new URL('../released', import.meta.url));
export const COMMANDS_REPORT = 'command-line.json';

/** Texts by file name. */
export type Reports = ReadonlyMap<string, string>;

export function readReports(folder: string): Reports {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(files.map(({ name }) => [name, readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n')]));
}

/** `NAME.d.ts` for each package's main entry point, and one report of the command line. */
export async function makeReports(root: string): Promise<Reports> {
  const { createProgram } = await import(pathToFileURL(join(root, 'apps/cli/src/program.ts')).href);
  const reports = new Map([[COMMANDS_REPORT, describeCommands(createProgram())]]);
  await withDeclarations(root, async (folder) => {
    const entryOf = (name: string, entry: string): string => join(folder, 'packages', name, 'src', `${entry}.d.ts`);
    // What a public name takes from an internal entry point is public too.
    const inlined = (specifier: string): string | undefined => {
      const name = /^@texelcl\/([\w-]+)\/internal$/.exec(specifier)?.[1];
      return name && entryOf(name, 'internal');
    };
    const paths = (specifier: string): string => specifier.replace('@texelcl/', './');
    for (const name of readdirSync(join(root, 'packages')).filter((each) => existsSync(entryOf(each, 'index')))) {
      const [{ code }] = await bundleDeclarations({ index: entryOf(name, 'index') }, { paths }, inlined);
      reports.set(`${name}.d.ts`, asReport(code));
    }
  });
  return reports;
}

/** Leaves out comments and private members, puts the declarations in order of name, and each export on a line. */
function asReport(code: string): string {
  const file = ts.createSourceFile('report.d.ts', code, ts.ScriptTarget.Latest, true);
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const isPublic = (member: ts.ClassElement): boolean =>
    !(member.name && ts.isPrivateIdentifier(member.name)) &&
    !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private);
  const textOf = (node: ts.Statement): string => {
    const shown = ts.isClassDeclaration(node)
      ? ts.factory.updateClassDeclaration(
          node,
          node.modifiers,
          node.name,
          node.typeParameters,
          node.heritageClauses,
          node.members.filter(isPublic),
        )
      : node;
    const text = printer.printNode(ts.EmitHint.Unspecified, shown, file);
    if (ts.isExportDeclaration(node)) return text.replace(/(?<=[{,]) /g, '\n    ').replace(' }', '\n}');
    return /@deprecated/.test(code.slice(node.pos, node.getStart())) ? `/** @deprecated */\n${text}` : text;
  };
  const keyOf = (node: ts.Statement): string => {
    if (ts.isImportDeclaration(node)) return '';
    if (ts.isExportDeclaration(node)) return '~';
    const named = ts.isVariableStatement(node)
      ? node.declarationList.declarations[0]
      : (node as ts.DeclarationStatement);
    return named.name?.getText().toLowerCase() ?? '';
  };
  const sorted = [...file.statements].sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  return `${sorted.map(textOf).join('\n')}\n`;
}
