/**
 * Finds how a program written against a release's types could stop working with today's.
 *
 * Plain assignability cannot say: an old `Context` lacks today's new methods, yet no program makes its own. So each type
 * is compared in the direction in which its values flow. What we give must keep all that it had. What we take must accept
 * all that it did. The direction turns round at each parameter, so a `Command` passed to a caller's `Backend` is given.
 */
import { posix } from 'node:path';
import ts from 'typescript';
import { REPORTS_FOLDER, type Reports } from './reports';

type Flow = 'given' | 'taken';

export function typeBreaks(released: Reports, current: Reports): string[] {
  const names = [...released.keys()].filter((name) => name.endsWith('.d.ts'));
  const program = programOf({ released, current });
  const checker = program.getTypeChecker();
  const comparison = new Comparison(checker);
  const exportsOf = (version: string, name: string): Map<string, ts.Symbol> => {
    const file = program.getSourceFile(pathOf(version, name));
    const module = file && checker.getSymbolAtLocation(file);
    const resolved = (symbol: ts.Symbol): ts.Symbol =>
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return new Map((module ? checker.getExportsOfModule(module) : []).map((each) => [each.name, resolved(each)]));
  };
  const pairs = names.flatMap((name) => {
    const now = exportsOf('current', name);
    return [...exportsOf('released', name)].map(([key, old]) => ({
      path: `${name.replace('.d.ts', '')}: ${key}`,
      old,
      now: now.get(key),
    }));
  });

  const ofValues = pairs.flatMap(({ path, old, now }) => {
    if (!(old.flags & ts.SymbolFlags.Value)) return [];
    if (!now || !(now.flags & ts.SymbolFlags.Value)) return [`${path} is gone`];
    return comparison.compare(checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(now), 'given', path);
  });
  const ofTypes = pairs.flatMap(({ path, old, now }) => {
    if (!(old.flags & ts.SymbolFlags.Type)) return [];
    if (!now || !(now.flags & ts.SymbolFlags.Type)) return [`${path} is gone`];
    const [before, after] = [old, now].map((symbol) => checker.getDeclaredTypeOfSymbol(symbol));
    return comparison.hasMet(before) ? [] : comparison.compare(before, after, 'given', path);
  });
  return [...new Set([...ofValues, ...ofTypes])];
}

class Comparison {
  /** By old type, then new type. A pair that is still being compared has no breaks, which ends recursion. */
  private readonly known = {
    given: new Map<ts.Type, Map<ts.Type, string[]>>(),
    taken: new Map<ts.Type, Map<ts.Type, string[]>>(),
  };

  constructor(private readonly checker: ts.TypeChecker) {}

  hasMet(old: ts.Type): boolean {
    return this.known.given.has(old) || this.known.taken.has(old);
  }

  compare(old: ts.Type, now: ts.Type, wanted: Flow, path: string): string[] {
    if (old === now) return [];
    if (!isStructured(old)) return this.breaksOf(old, now, wanted, ownName(old) ?? path);
    // Only we make the instances of a class, wherever they are passed.
    const flow = old.symbol?.flags & ts.SymbolFlags.Class ? 'given' : wanted;
    const results = this.known[flow].get(old) ?? new Map<ts.Type, string[]>();
    this.known[flow].set(old, results);
    if (!results.has(now)) {
      results.set(now, []);
      results.set(now, this.breaksOf(old, now, flow, ownName(old) ?? path));
    }
    return results.get(now) ?? [];
  }

  private breaksOf(old: ts.Type, now: ts.Type, flow: Flow, path: string): string[] {
    const { checker } = this;
    const [from, to] = flow === 'given' ? [now, old] : [old, now];
    if (to.flags & (ts.TypeFlags.Unknown | ts.TypeFlags.Any | ts.TypeFlags.Void)) return [];
    if (old.isUnion() || now.isUnion()) return this.ofUnions(old, now, flow, path);
    if (isStructured(old) && isStructured(now)) return this.ofObjects(old, now, flow, path);
    const [before, after] = [old, now].map((type) => checker.typeToString(type));
    const fits = old.flags & ts.TypeFlags.Instantiable ? before === after : checker.isTypeAssignableTo(from, to);
    return fits ? [] : [`${path} was ${before}, and is ${after}`];
  }

  /** A list of names, such as the channel types, may grow. A new kind of object may not be given, nor `undefined`. */
  private ofUnions(old: ts.Type, now: ts.Type, flow: Flow, path: string): string[] {
    const [olds, nows] = [old, now].map((type) => (type.isUnion() ? type.types : [type]));
    const isListOfNames = olds.filter((each) => each.isStringLiteral()).length > 1;
    const members = flow === 'taken' ? olds : nows.filter((each) => !(isListOfNames && each.isStringLiteral()));
    return members.flatMap((member) => {
      const others = (flow === 'taken' ? nows : olds).filter((other) => this.mayBeAlike(member, other));
      const attempts = others.map((other) =>
        flow === 'taken' ? this.compare(member, other, flow, path) : this.compare(other, member, flow, path),
      );
      const name = this.checker.typeToString(member);
      const unmatched = flow === 'taken' ? `${path} no longer takes ${name}` : `${path} may now be ${name}`;
      const [closest = [unmatched]] = attempts.sort((a, b) => a.length - b.length);
      return closest.length > 0 && !isStructured(member) ? [unmatched] : closest;
    });
  }

  /** Objects of another `kind` are not worth comparing. */
  private mayBeAlike(a: ts.Type, b: ts.Type): boolean {
    if (isStructured(a) && !isStructured(b)) return false;
    const [first, second] = [a, b]
      .map((type) => type.getProperty('kind'))
      .map((kind) => kind && this.checker.getTypeOfSymbol(kind));
    if (!first || !second) return true;
    const [ours, theirs] = [first, second].map((type) => (type.isUnion() ? type.types : [type]));
    return ours.some((each) => theirs.includes(each));
  }

  private ofObjects(old: ts.Type, now: ts.Type, flow: Flow, path: string): string[] {
    const { checker } = this;
    const [from, to] = flow === 'given' ? [now, old] : [old, now];
    const isList = (type: ts.Type): boolean => checker.isArrayType(type) || checker.isTupleType(type);
    if (isList(old) || isList(now) || isForeign(old) || isForeign(now)) {
      const [olds, nows] = [old, now].map((type) => checker.getTypeArguments(type as ts.TypeReference));
      // A table may gain rows.
      const areLists = isList(old) && isList(now) && (checker.isArrayType(to) || flow === 'given');
      if (areLists && (olds.length !== nows.length || old.symbol !== now.symbol)) {
        const [before, after] = [old, now].map((type) => type.getNumberIndexType() as ts.Type);
        const shorter = checker.isTupleType(old) && flow === 'given' && nows.length < olds.length;
        return shorter ? [`${path} is shorter`] : this.compare(before, after, flow, `${path}[]`);
      }
      if (old.symbol === now.symbol && olds.length === nows.length && olds.length > 0)
        return olds.flatMap((each, index) => this.compare(each, nows[index], flow, `${path}[${index}]`));
      const fits = checker.isTypeAssignableTo(from, to);
      return fits ? [] : [`${path} was ${checker.typeToString(old)}, and is ${checker.typeToString(now)}`];
    }
    // A method of `Builder<T>` may give a `Builder<T & U>`, and so on without end. So the generic types are compared, once.
    if (isInstantiation(old) && isInstantiation(now)) {
      const [olds, nows] = [old, now].map((type) => checker.getTypeArguments(type));
      return [
        ...this.compare(old.target, now.target, flow, path),
        ...olds.flatMap((each, index) => this.compare(each, nows[index] ?? each, flow, `${path}[${index}]`)),
      ];
    }
    return [
      ...this.ofProperties(old, now, flow, path),
      ...[ts.SignatureKind.Call, ts.SignatureKind.Construct].flatMap((kind) =>
        this.ofSignatures(old, now, kind, flow, path),
      ),
      ...checker.getIndexInfosOfType(old).flatMap(({ keyType, type }) => {
        const index = checker.getIndexInfosOfType(now).find((each) => each.keyType === keyType);
        return index ? this.compare(type, index.type, flow, `${path}[]`) : [`${path} can no longer be indexed`];
      }),
    ];
  }

  private ofProperties(old: ts.Type, now: ts.Type, flow: Flow, path: string): string[] {
    const { checker } = this;
    const [before, after] = [old, now].map((type) => new Map(type.getProperties().map((each) => [each.name, each])));
    const isRequired = (property?: ts.Symbol): boolean => !!property && !(property.flags & ts.SymbolFlags.Optional);
    const changed = [...before].flatMap(([name, property]) => {
      const kept = after.get(name);
      if (!kept) return [`${path}.${name} is gone`];
      return this.compare(checker.getTypeOfSymbol(property), checker.getTypeOfSymbol(kept), flow, `${path}.${name}`);
    });
    const demanded = [...after].filter(
      ([name, each]) => flow === 'taken' && isRequired(each) && !isRequired(before.get(name)),
    );
    return [...changed, ...demanded.map(([name]) => `${path}.${name} is now required`)];
  }

  private ofSignatures(old: ts.Type, now: ts.Type, kind: ts.SignatureKind, flow: Flow, path: string): string[] {
    const candidates = this.checker.getSignaturesOfType(now, kind);
    return this.checker.getSignaturesOfType(old, kind).flatMap((signature) => {
      const attempts = candidates.map((each) => this.ofSignature(signature, each, flow, path));
      return attempts.sort((a, b) => a.length - b.length)[0] ?? [`${path} can no longer be called`];
    });
  }

  private ofSignature(old: ts.Signature, now: ts.Signature, flow: Flow, path: string): string[] {
    const { checker } = this;
    const reverse = flow === 'given' ? 'taken' : 'given';
    const needed = ({ parameters }: ts.Signature): number =>
      parameters.filter(
        ({ valueDeclaration: each }) => each && ts.isParameter(each) && !each.questionToken && !each.dotDotDotToken,
      ).length;
    const parameters = old.parameters.flatMap((parameter, index) => {
      const [place, kept] = [`${path}(${parameter.name})`, now.parameters[index]];
      if (!kept) return [`${place} is gone`];
      return this.compare(checker.getTypeOfSymbol(parameter), checker.getTypeOfSymbol(kept), reverse, place);
    });
    return [
      ...parameters,
      ...(flow === 'given' && needed(now) > needed(old) ? [`${path} needs more arguments`] : []),
      ...this.compare(old.getReturnType(), now.getReturnType(), flow, `${path}()`),
    ];
  }
}

/** A break in one of our named types is told by that name, and not by the way that first led to it. */
function ownName({ aliasSymbol, symbol }: ts.Type): string | undefined {
  const named = aliasSymbol ?? (symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface) ? symbol : undefined);
  return named && !isFromLibrary(named) ? named.name : undefined;
}

function isFromLibrary({ declarations }: ts.Symbol): boolean {
  return declarations?.[0].getSourceFile().fileName.includes('/node_modules/') ?? true;
}

function isInstantiation(type: ts.Type): type is ts.TypeReference {
  const { objectFlags, target } = type as ts.TypeReference;
  return Boolean(objectFlags & ts.ObjectFlags.Reference) && target !== type;
}

function isStructured(type: ts.Type): boolean {
  return Boolean(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection));
}

/** A class or interface of the language, the host or a library: `Promise`, `Uint8Array`, `GPUDevice`. */
function isForeign({ symbol }: ts.Type): boolean {
  const isNamed = Boolean(symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface));
  return isNamed && isFromLibrary(symbol);
}

/** The reports are on no disk, but lie where they find this repository's libraries. */
function pathOf(version: string, name: string): string {
  return posix.join(REPORTS_FOLDER.replaceAll('\\', '/'), version, name);
}

function programOf(versions: Record<string, Reports>): ts.Program {
  const texts = new Map(
    Object.entries(versions).flatMap(([version, reports]) =>
      [...reports].filter(([name]) => name.endsWith('.d.ts')).map(([name, text]) => [pathOf(version, name), text]),
    ),
  );
  const options: ts.CompilerOptions = {
    strict: true,
    lib: ['lib.es2023.d.ts', 'lib.esnext.disposable.d.ts', 'lib.dom.d.ts'],
    types: ['@webgpu/types'],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const host = ts.createCompilerHost(options);
  host.fileExists = (path) => texts.has(path) || ts.sys.fileExists(path);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  host.directoryExists = undefined;
  return ts.createProgram([...texts.keys()], options, host);
}
