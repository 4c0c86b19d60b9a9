/** Joins the units of a program: finds the definition of each function and variable that a unit only declares. */
import type { Checker } from './check/checker';
import type { Token } from './preprocess/token';
import type { FunctionSymbol, VariableSymbol } from './tree';
import { isComplete, sameType, sizeOf, type Type } from './types';

/** Reports names that are defined twice, or declared with another type. What stays undefined may never be used. */
export function link(units: readonly Checker[]): void {
  const functions = definedFunctions(units);
  const variables = definedVariables(units);
  for (const unit of units) {
    for (const symbol of [...unit.functions.values()].flat()) {
      if (!symbol.definition && symbol.linkage !== 'internal') linkFunction(unit, symbol, functions.get(symbol.name));
    }
    for (const variable of unit.staticVariables) {
      if (!variable.isDefined) linkVariable(unit, variable, variables.get(variable.name));
    }
    for (const call of unit.defined.flatMap(({ definition }) => definition?.calls ?? [])) {
      call.callee = call.callee.linkedTo ?? call.callee;
    }
  }
}

function definedFunctions(units: readonly Checker[]): Map<string, FunctionSymbol[]> {
  const byName = new Map<string, FunctionSymbol[]>();
  // An inline definition may stand in many units, and gives way to the external one.
  for (const linkage of ['external', 'inline']) {
    for (const unit of units) {
      const symbols = unit.defined.filter((symbol) => symbol.linkage === linkage);
      for (const symbol of linkage === 'external' ? symbols : []) {
        const rival = byName.get(symbol.name)?.find((other) => isSameFunction(symbol, other));
        if (rival) unit.redefinition(symbol.at as Token, `'${symbol.name}' is defined in two units`, rival.at);
      }
      for (const symbol of symbols) byName.set(symbol.name, [...(byName.get(symbol.name) ?? []), symbol]);
    }
  }
  return byName;
}

function definedVariables(units: readonly Checker[]): Map<string, VariableSymbol> {
  const byName = new Map<string, VariableSymbol>();
  for (const unit of units) {
    for (const variable of unit.staticVariables.filter(({ isDefined, isExternal }) => isDefined && isExternal)) {
      const { name, at, declared } = variable;
      const rival = byName.get(name);
      if (!rival) byName.set(name, variable);
      // A sampler is a value and no object, so each unit that includes a header may have that header's samplers.
      else if (declared.type.kind !== 'sampler') unit.redefinition(at, `'${name}' is defined in two units`, rival.at);
    }
  }
  return byName;
}

function linkFunction(unit: Checker, symbol: FunctionSymbol, candidates: readonly FunctionSymbol[] = []): void {
  const others = candidates.filter((other) => !unit.functions.get(symbol.name)?.includes(other));
  const target = others.find((other) => isSameFunction(symbol, other));
  if (!target) return;
  if (compatibleParameters(symbol, target) && compatible(symbol.result, target.result)) symbol.linkedTo = target;
  else reportMismatch(unit, symbol.name, symbol.at as Token, target.at as Token);
}

function linkVariable(unit: Checker, variable: VariableSymbol, target: VariableSymbol | undefined): void {
  if (!target) return;
  if (variable.declared.space === target.declared.space && compatible(variable.declared.type, target.declared.type)) {
    variable.linkedTo = target;
    variable.known = target.known;
  } else reportMismatch(unit, variable.name, variable.at, target.at);
}

function reportMismatch(unit: Checker, name: string, declaration: Token, definition: Token): void {
  unit.error('redefinition', declaration, `'${name}' is defined with another type`, {
    notes: [{ span: definition, message: 'the definition is here' }],
  });
}

/** Of two functions with one name. */
function isSameFunction(a: FunctionSymbol, b: FunctionSymbol): boolean {
  return (!a.overloadable && !b.overloadable) || (a.isKernel && b.isKernel) || compatibleParameters(a, b);
}

function compatibleParameters(a: FunctionSymbol, b: FunctionSymbol): boolean {
  return (
    a.parameters.length === b.parameters.length &&
    a.parameters.every(({ type }, index) => compatible(type, b.parameters[index].type))
  );
}

/** As `sameType`, but each unit has its own struct types, and may have another default address space. */
function compatible(a: Type, b: Type): boolean {
  if (a.kind === 'record' && b.kind === 'record') {
    return a.name === b.name && (!isComplete(a) || !isComplete(b) || sizeOf(a) === sizeOf(b));
  }
  if (a.kind === 'pointer' && b.kind === 'pointer') {
    const spaces = [a, b].map(({ target }) => (target.space === 'generic' ? 'private' : target.space));
    return spaces[0] === spaces[1] && compatible(a.target.type, b.target.type);
  }
  if (a.kind !== 'array' || b.kind !== 'array') return sameType(a, b);
  return (a.length ?? b.length) === (b.length ?? a.length) && compatible(a.element, b.element);
}
