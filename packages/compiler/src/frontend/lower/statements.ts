import { u32 } from '../../ir/constants';
import type { Label, Value } from '../../ir/nodes';
import type { Expression, IfStatement, LoopStatement, Statement } from '../tree';
import { lowerBranches } from './branches';
import type { Lowering } from './context';
import { lowerValue } from './expressions';
import { lowerEntryTest, lowerSwitch } from './jumps';
import { lowerGoto, lowerLabelledBlock } from './labelled-blocks';
import { addressOfType, copy } from './memory';
import { initialize, lowerAddress } from './places';

export function lowerStatement(lowering: Lowering, statement: Statement): void {
  const { builder } = lowering;
  switch (statement.kind) {
    case 'block':
      if (statement.labels) lowerLabelledBlock(lowering, statement.items, statement.labels);
      else for (const item of statement.items) lowerStatement(lowering, item);
      break;
    case 'expression':
      lowerValue(lowering, statement.expression);
      break;
    case 'declare':
      initialize(lowering, statement.variable);
      break;
    case 'if':
      lowerIf(lowering, statement);
      break;
    case 'loop':
      lowerLoop(lowering, statement);
      break;
    case 'switch':
      lowerSwitch(lowering, statement);
      break;
    case 'label':
      builder.set(lowering.destination, u32(0));
      break;
    case 'goto':
      lowerGoto(lowering, statement.target.id);
      break;
    case 'break':
      builder.break(lowering.breakTarget?.() as Label);
      break;
    case 'continue':
      builder.break(lowering.continueTarget?.() as Label);
      break;
    case 'return':
      lowerReturn(lowering, statement.value);
  }
}

function lowerTest(lowering: Lowering, owner: Statement, condition: Expression, body: Statement): Value {
  return owner.labels ? lowerEntryTest(lowering, condition, body) : lowerValue(lowering, condition);
}

function lowerIf(lowering: Lowering, statement: IfStatement & Statement): void {
  const { arms, otherwise } = statement;
  const branches = arms.map(({ condition, body }) => ({
    test: () => lowerTest(lowering, statement, condition, body),
    body: () => lowerStatement(lowering, body),
  }));
  lowerBranches(lowering, branches, otherwise && (() => lowerStatement(lowering, otherwise)));
}

function lowerLoop(lowering: Lowering, statement: LoopStatement & Statement): void {
  const { builder, breakTarget, continueTarget } = lowering;
  const { condition, testsFirst, step, body, unroll, at } = statement;
  const lowerBody = (exit: () => Label, next: () => Label): void => {
    Object.assign(lowering, { breakTarget: exit, continueTarget: next });
    lowerStatement(lowering, body);
    Object.assign(lowering, { breakTarget, continueTarget });
  };
  const known = condition?.kind === 'constant' ? Boolean(condition.value.lanes[0]) : undefined;
  if (!testsFirst && known === false) {
    lowering.breakable('once', (exit) => lowerBody(exit, exit));
    return;
  }
  const test = known ? undefined : condition;
  const build = (label: Label): void => {
    if (test && testsFirst) builder.breakIf(builder.op('not', lowerTest(lowering, statement, test, body)), label);
    lowering.breakable('continue', (next) => lowerBody(() => label, next));
    if (step) lowerValue(lowering, step);
    if (test && !testsFirst) builder.breakIf(builder.op('not', lowerValue(lowering, test)), label);
  };
  builder.loop(at.text, build, { place: lowering.place(at), ...(unroll !== undefined && { unroll }) });
}

function lowerReturn(lowering: Lowering, value: Expression | undefined): void {
  const { builder, resultPointer } = lowering;
  if (value && resultPointer) {
    copy(lowering, addressOfType(resultPointer, value.type), lowerAddress(lowering, value), value.type, value.at);
    builder.return();
    return;
  }
  const result = value && lowerValue(lowering, value);
  builder.return(value?.type.kind === 'void' ? undefined : result);
}
