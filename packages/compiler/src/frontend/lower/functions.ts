/** Lowers checked functions to the IR, each once, and only those that a kernel reaches. */
import { u32 } from '../../ir/constants';
import type { Body, IrFunction, Parameter } from '../../ir/nodes';
import { POINTER, VOID } from '../../ir/types';
import { VARIABLES_PARAMETER } from '../program-variables';
import type { Definition, FunctionSymbol, VariableSymbol } from '../tree';
import { irType, isAggregate } from '../types';
import { Lowering, type LoweringRules } from './context';
import { lowerValue } from './expressions';
import { addressOfType, copy, zeroOf } from './memory';
import { type Place, variablePlace, writePlace } from './places';
import { lowerStatement } from './statements';

const RULES: LoweringRules = { value: lowerValue, statement: lowerStatement };

/**
 * The IR of a function and of all that it calls. Before a function's own parameters come, where it needs them, a
 * pointer to the program-scope variables and one through which it returns a struct or union. With `annotate`, the
 * user's functions are lowered afresh for the checker: see `annotations.ts`.
 */
export function lowerFunction(entry: FunctionSymbol, annotate = false): IrFunction {
  const annotates = (symbol: FunctionSymbol): boolean => annotate && symbol.definition !== undefined;
  // Bodies are filled in from a queue, so that the depth of calls costs no stack.
  const started = new Map<FunctionSymbol, { definition: Definition; ir: IrFunction & { body: Body } }>();
  const functionOf = (symbol: FunctionSymbol): IrFunction => {
    const known = (annotates(symbol) ? undefined : symbol.ir) ?? started.get(symbol)?.ir;
    if (known) return known;
    const definition = (symbol.definition ?? symbol.instantiate?.()) as Definition;
    const indirect = isAggregate(symbol.result);
    const parameters = definition.parameters.map(
      ({ name, declared }): Parameter => ({ op: 'param', type: irType(declared.type), name }),
    );
    if (indirect) parameters.unshift({ op: 'param', type: POINTER, name: 'result' });
    if (symbol.usesProgramVariables) parameters.unshift({ op: 'param', type: POINTER, name: VARIABLES_PARAMETER.name });
    const ir = {
      name: symbol.name,
      parameters,
      result: indirect ? VOID : irType(symbol.result),
      body: [],
      library: !symbol.definition,
    };
    started.set(symbol, { definition, ir });
    return ir;
  };
  const result = functionOf(entry);
  for (const [symbol, { definition, ir }] of started) {
    ir.body = lowerBody(new Lowering(RULES, ir.library, functionOf, annotates(symbol)), symbol, definition, ir);
  }
  for (const [symbol, { ir }] of started) if (!annotates(symbol)) symbol.ir = ir;
  return result;
}

function lowerBody(lowering: Lowering, symbol: FunctionSymbol, definition: Definition, ir: IrFunction): Body {
  const { builder } = lowering;
  const hidden = ir.parameters.length - definition.parameters.length;
  if (symbol.usesProgramVariables) lowering.programVariables = ir.parameters[0];
  if (isAggregate(symbol.result)) lowering.resultPointer = ir.parameters[hidden - 1];
  return builder.body(() => {
    definition.parameters.forEach((variable, index) => {
      bindParameter(lowering, variable, ir.parameters[index + hidden], symbol.isKernel);
    });
    lowerStatement(lowering, definition.body);
    if (symbol.result.kind === 'void') return;
    const result = ir.result === VOID ? undefined : zeroOf(lowering, symbol.result);
    const number = result?.op === 'const' ? result : u32(0);
    const missing = lowering.annotate({ kind: 'missing-return', name: symbol.name }, number, definition.end);
    if (result) builder.return(result === number ? (missing ?? result) : result);
  });
}

function bindParameter(lowering: Lowering, variable: VariableSymbol, parameter: Parameter, isKernel: boolean): void {
  const { type } = variable.declared;
  const changes = variable.assigned || variable.addressTaken;
  if (!isAggregate(type)) {
    if (changes) writePlace(lowering, variablePlace(lowering, variable), parameter, variable.at);
    else lowering.storage.set(variable, { kind: 'value', value: parameter });
  } else if (isKernel && changes) {
    // A caller passes a copy of its own, but a launch passes memory that all work-items share.
    const { address } = variablePlace(lowering, variable) as Place & { kind: 'memory' };
    copy(lowering, address, addressOfType(parameter, type), type, variable.at);
  } else lowering.storage.set(variable, { kind: 'indirect', pointer: parameter });
}
