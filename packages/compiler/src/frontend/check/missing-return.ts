/** Warns of a function with a result whose end control can reach. */
import type { Definition, Expression, FunctionSymbol, LoopStatement, Statement, SwitchStatement } from '../tree';
import type { Checker } from './checker';
import { scalarValue } from './fold';

/** Whether a reachable jump leaves the innermost loop or switch, or goes on with the innermost loop. */
interface Exits {
  break: boolean;
  continue: boolean;
}

export function warnOfMissingReturn(checker: Checker, symbol: FunctionSymbol, { body, end }: Definition): void {
  const { name, result } = symbol;
  if (result.kind === 'void' || !reachesEnd(body, true, { break: false, continue: false })) return;
  checker.diagnostics.warning('missing-return', end, `'${name}' can reach its end without returning a value`);
}

/** `entered` says whether control reaches its start. Every label counts as reachable. */
function reachesEnd(statement: Statement, entered: boolean, exits: Exits): boolean {
  switch (statement.kind) {
    case 'block':
      return statement.items.reduce((reached, item) => reachesEnd(item, reached, exits), entered);
    case 'if': {
      let untaken = entered;
      let reached = false;
      for (const { condition, body } of statement.arms) {
        if (reachesEnd(body, untaken && truth(condition) !== false, exits)) reached = true;
        if (truth(condition)) untaken = false;
      }
      return (statement.otherwise ? reachesEnd(statement.otherwise, untaken, exits) : untaken) || reached;
    }
    case 'loop':
      return leavesLoop(statement, entered);
    case 'switch': {
      const own = { break: false, continue: false };
      const runsOff = reachesEnd(statement.body, false, own);
      exits.continue ||= own.continue;
      return (entered || !!statement.labels) && (runsOff || own.break || !isExhaustive(statement));
    }
    case 'label':
      return true;
    case 'break':
    case 'continue':
      exits[statement.kind] ||= entered;
      return false;
    case 'goto':
    case 'return':
      return false;
    case 'expression':
      return entered && statement.expression.at.text !== '__builtin_unreachable';
    case 'declare':
      return entered;
  }
}

function leavesLoop({ condition, testsFirst, body }: LoopStatement, entered: boolean): boolean {
  const exits = { break: false, continue: false };
  const reachesTest = reachesEnd(body, entered, exits) || exits.continue || (entered && testsFirst);
  return exits.break || (reachesTest && condition !== undefined && truth(condition) !== true);
}

/** As in clang, cases for all the values of an enum are as good as a `default`. */
function isExhaustive({ selector: { type }, cases }: SwitchStatement): boolean {
  const values = new Set([...cases.values()].map((value) => value && Number(value.lanes[0])));
  const enumerators = type.kind === 'number' ? type.enumerators : undefined;
  return values.has(undefined) || (!!enumerators && Object.values(enumerators).every((value) => values.has(value)));
}

function truth(condition: Expression): boolean | undefined {
  return condition.kind === 'constant' ? Boolean(scalarValue(condition)) : undefined;
}
