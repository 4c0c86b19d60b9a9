/** Prints one function, whose nodes the passes have made to match WGSL's one for one. */

import { constant } from '../../ir/constants';
import type {
  Body,
  IfNode,
  IrFunction,
  LoopNode,
  Node,
  SwitchNode,
  Value,
  Variable,
  VariableNode,
} from '../../ir/nodes';
import { asNumeric, VOID } from '../../ir/types';
import { operationOf } from '../operation';
import { argument, constantExpression, type Expression, negate, operation, primary } from './expressions';
import { literal, typeName } from './literals';
import { Namer } from './namer';
import { type Placement, place } from './placement';

interface ModuleText {
  readonly namer: Namer;
  readonly functionNames: ReadonlyMap<IrFunction, string>;
  /** Receives the declarations of the helpers that the function calls. */
  readonly helpers: Set<string>;
}

export class FunctionPrinter {
  private readonly namer: Namer;
  private readonly placement: Placement;
  private readonly names = new Map<Value | Variable, string>();
  private readonly lines: string[] = [];

  constructor(
    private readonly module: ModuleText,
    private readonly fn: IrFunction,
  ) {
    this.namer = new Namer(module.namer);
    this.placement = place(fn.body);
  }

  /** `signature` is for the entry point. */
  print(signature?: string): string {
    const { fn } = this;
    const parameters = fn.parameters.map((parameter) => `${this.nameOf(parameter)}: ${typeName(parameter.type)}`);
    const result = fn.result === VOID ? '' : ` -> ${typeName(fn.result)}`;
    for (const variable of this.placement.hoisted) {
      this.lines.push(`  var ${this.nameOf(variable)}: ${typeName(variable.type)};`);
    }
    this.list(fn.body, '  ');
    // WGSL cannot always see that the end is never reached.
    if (fn.result !== VOID && fn.body.at(-1)?.op !== 'return') this.lines.push(`  return ${typeName(fn.result)}();`);
    const head = signature ?? `fn ${this.module.functionNames.get(fn)}(${parameters.join(', ')})${result}`;
    return [`${head} {`, ...this.lines, '}'].join('\n');
  }

  private nameOf(named: Variable): string {
    const name = this.names.get(named) ?? this.namer.name(named.name);
    this.names.set(named, name);
    return name;
  }

  private operand(value: Value): Expression {
    if (value.op === 'const') return constantExpression(value);
    const name = this.names.get(value);
    return name === undefined ? this.expression(value as Node) : primary(name);
  }

  private expression(node: Node): Expression {
    if (node.op === 'get') return primary(this.nameOf(node.variable));
    const args = node.args.map((arg) => this.operand(arg));
    if (node.op === 'call')
      return primary(`${this.module.functionNames.get(node.callee)}(${args.map(argument).join(', ')})`);
    const target = operationOf(node);
    if (!target) return operation(node, args);
    for (const declaration of target.declarations ?? []) this.module.helpers.add(declaration);
    return primary(target.spell(...args.map(argument)));
  }

  /** The nodes of a list that have a line of their own. */
  private statements(body: Body): Node[] {
    return body.filter((node) => !['inline', 'unused'].includes(this.placement.formOf(node)));
  }

  private list(body: Body, indent: string): void {
    const statements = this.statements(body);
    for (let index = 0; index < statements.length; index++) {
      const [node, next] = [statements[index], statements[index + 1]];
      if (node.op === 'set' && next?.op === 'loop' && this.forLoop(next, indent, node)) index++;
      else this.statement(node, indent);
    }
  }

  private nested(head: string, body: Body, indent: string): void {
    this.lines.push(`${indent}${head} {`);
    this.list(body, `${indent}  `);
    this.lines.push(`${indent}}`);
  }

  private statement(node: Node, indent: string): void {
    if (node.op === 'if') this.branch(node, indent);
    else if (node.op === 'switch') this.switch(node, indent);
    else if (node.op === 'loop') {
      if (!this.forLoop(node, indent)) this.nested('loop', node.body, indent);
    } else if (node.op === 'block' && node.body.length === 1 && node.body[0].op === 'switch') {
      this.switch(node.body[0], indent);
    } else if (node.op === 'block') {
      this.lines.push(`${indent}switch 0 { default {`);
      this.list(node.body, `${indent}  `);
      this.lines.push(`${indent}} }`);
    } else this.lines.push(`${indent}${this.simpleStatement(node)};`);
  }

  private simpleStatement(node: Node): string {
    if (node.op === 'break') return 'break';
    if (node.op === 'return') return ['return', ...node.args.map((arg) => this.operand(arg).text)].join(' ');
    if (node.op === 'set') {
      const name = this.nameOf(node.variable);
      const { text, operands } = this.operand(node.args[0]);
      if (this.placement.declares(node)) return `var ${name} = ${text}`;
      if (operands?.left !== name) return `${name} = ${text}`;
      const { sign, right } = operands;
      const counts = /^[+-]1u?$/.test(sign + right) && asNumeric(node.variable.type).lanes === 1;
      return counts ? `${name}${sign}${sign}` : `${name} ${sign}= ${right}`;
    }
    const { text } = this.expression(node);
    if (this.placement.formOf(node) === 'statement') return text;
    const hint = node.op === 'get' ? node.variable.name : operationOf(node)?.hint;
    const name = hint ? this.namer.name(hint) : this.namer.temporary();
    this.names.set(node, name);
    return `let ${name} = ${text}`;
  }

  private branch(node: IfNode, indent: string, opening = 'if'): void {
    let condition = this.operand(node.args[0]);
    let [first, second] = [this.statements(node.ifTrue), this.statements(node.ifFalse)];
    if (first.length === 0) [condition, first, second] = [negate(condition), second, first];
    const head = `${indent}${opening} ${condition.text} {`;
    if (opening === 'if' && second.length === 0 && first.length === 1 && isShort(first[0])) {
      this.lines.push(`${head} ${this.simpleStatement(first[0])}; }`);
      return;
    }
    this.lines.push(head);
    this.list(first, `${indent}  `);
    if (second.length === 1 && second[0].op === 'if') this.branch(second[0], indent, '} else if');
    else if (second.length > 0) this.nested('} else', second, indent);
    else this.lines.push(`${indent}}`);
  }

  private switch({ args: [selector], cases, otherwise }: SwitchNode, indent: string): void {
    this.lines.push(`${indent}switch ${this.operand(selector).text} {`);
    for (const { values, body } of cases) {
      const selectors = values.map((value) => literal(constant(asNumeric(selector.type), value)));
      if (selectors.length > 0) this.nested(`case ${selectors.join(', ')}`, body, `${indent}  `);
    }
    this.nested('default', otherwise, `${indent}  `);
    this.lines.push(`${indent}}`);
  }

  /** Prints a loop that starts with its exit test as `for` or `while`, if it has that form. */
  private forLoop(loop: LoopNode, indent: string, start?: VariableNode): boolean {
    const [test, ...rest] = this.statements(loop.body);
    if (test?.op !== 'if') return false;
    const arms = [this.statements(test.ifTrue), this.statements(test.ifFalse)];
    if (arms.flat().length !== 1 || arms.flat()[0].op !== 'break') return false;
    const condition = (): string => {
      const tested = this.operand(test.args[0]);
      return (arms[0].length > 0 ? negate(tested) : tested).text;
    };
    if (!start) {
      this.nested(`while ${condition()}`, rest, indent);
      return true;
    }
    const step = rest.at(-1);
    if (step?.op !== 'set' || step.variable !== start.variable || !this.fitsHeader(step, start.variable)) return false;
    if (this.placement.declares(start) && !this.placement.endsWithin(start.variable, loop)) return false;
    const head = `for (${this.simpleStatement(start)}; ${condition()}; ${this.simpleStatement(step)})`;
    this.nested(head, rest.slice(0, -1), indent);
    return true;
  }

  /** Whether a statement of a loop can stand in its header: all that it mentions has been declared by then. */
  private fitsHeader({ args }: Node, counter: Variable): boolean {
    return args.every((arg) => {
      if (arg.op === 'const' || this.names.has(arg)) return true;
      if (arg.op === 'param' || this.placement.formOf(arg) !== 'inline') return false;
      if (arg.op !== 'get') return this.fitsHeader(arg, counter);
      return this.names.has(arg.variable) || arg.variable === counter;
    });
  }
}

/** Whether a statement shares the line of the `if` that it is alone in. */
const isShort = ({ op }: Node): boolean => op === 'break' || op === 'return' || op === 'target';
