import type { Body, Constant, IrFunction, Node, Value } from './nodes';

/** A function as text, with its signature. */
export function printFunction({ name, parameters, result, body }: IrFunction): string {
  const signature = parameters.map((parameter) => `${parameter.name}: ${parameter.type.name}`).join(', ');
  return `function ${name}(${signature}): ${result.name}\n${printBody(body, '  ')}`;
}

/** The IR as text, for tests and for finding faults. */
export function printBody(body: Body, indent = ''): string {
  const lines: string[] = [];
  const numbers = new Map<Value, number>();
  const names = new Map<object, string>();
  const uses = new Map<string, number>();

  const name = (thing: { readonly name: string }): string => {
    let result = names.get(thing);
    if (result === undefined) {
      const count = uses.get(thing.name) ?? 0;
      uses.set(thing.name, count + 1);
      result = count === 0 ? thing.name : `${thing.name}.${count}`;
      names.set(thing, result);
    }
    return result;
  };

  const operand = (value: Value): string => {
    if (value.op === 'const') return printConstant(value);
    return value.op === 'param' ? value.name : `%${numbers.get(value) ?? '?'}`;
  };

  const detail = (node: Node): string[] => {
    if ('operator' in node) return 'root' in node ? [node.operator, name(node.root)] : [node.operator];
    if ('root' in node) return [name(node.root)];
    if ('variable' in node) return [name(node.variable)];
    if ('label' in node) return [name(node.label)];
    if ('callee' in node) return [node.callee.name];
    if ('operation' in node) return [node.operation.name];
    if ('lanes' in node) return [`[${node.lanes.join(' ')}]`];
    if ('lane' in node) return [`[${node.lane}]`];
    if ('field' in node) return [node.field];
    if ('query' in node) return [node.query];
    if ('setting' in node) return [node.setting];
    if ('finding' in node) return [node.finding];
    if ('access' in node) return 'parameter' in node ? [node.access, `#${node.parameter}`] : [node.access];
    return node.op === 'id' ? [`${node.id}.${node.dimension}`] : [];
  };

  const print = (list: Body, at: string): void => {
    for (const node of list) {
      const text = [node.op, ...detail(node), ...node.args.map(operand), ...flagsOf(node)].join(' ');
      if (node.type.kind !== 'void') numbers.set(node, numbers.size);
      lines.push(node.type.kind === 'void' ? at + text : `${at}${operand(node)}: ${node.type.name} = ${text}`);
      const arm = (title: string, nested: Body): void => {
        if (title) lines.push(at + title);
        print(nested, `${at}  `);
      };
      if (node.op === 'block' || node.op === 'loop') arm('', node.body);
      if (node.op === 'if') {
        arm('', node.ifTrue);
        if (node.ifFalse.length > 0) arm('else', node.ifFalse);
      }
      if (node.op === 'switch') {
        for (const { values, body: nested } of node.cases) arm(`case ${values.join(' ')}`, nested);
        arm('default', node.otherwise);
      }
    }
  };
  print(body, indent);
  return lines.join('\n');
}

const FLAGS = ['volatile', 'inBounds', 'guarded', 'bounded'];

function flagsOf(node: Node): string[] {
  return Object.entries(node).flatMap(([key, value]) => (value === true && FLAGS.includes(key) ? [`(${key})`] : []));
}

function printConstant({ type, lanes }: Constant): string {
  const texts = lanes.map((lane) => (Object.is(lane, -0) ? '-0' : String(lane)));
  return `${type.name}(${new Set(texts).size === 1 ? texts[0] : texts.join(' ')})`;
}
