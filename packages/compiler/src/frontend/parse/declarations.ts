import { constantInteger } from '../check/conversions';
import {
  declareFunction,
  declareTypedef,
  declareVariable,
  defineVariable,
  type Parameter,
} from '../check/declarations';
import { leadsToDouble, namesDouble } from '../check/doubles';
import { warnOfMissingReturn } from '../check/missing-return';
import { UnsetVariables } from '../check/unset-variables';
import type { Token } from '../preprocess/token';
import { type Definition, type FunctionSymbol, noUses, type Statement, type VariableSymbol } from '../tree';
import { ERROR_TYPE, isComplete, type Qualified, type Type, typeName } from '../types';
import { declarator } from './declarators';
import { conditionalExpression } from './expressions';
import { initializer } from './initializers';
import { Jumps } from './jumps';
import type { Parser } from './parser';
import { type Specifiers, specifiers } from './specifiers';
import { block } from './statements';

/** program: ( declaration | function-definition )* */
export function program(parser: Parser): void {
  const item = (): void => {
    if (!parser.accept(';') && !parser.accept('__extension__')) declaration(parser, []);
  };
  while (!parser.atEnd) parser.recovering(item);
}

/**
 * declaration: specifiers ( declarator ( `=` initializer )? ),* `;`
 * function-definition: specifiers declarator block
 *
 * What has to happen at run time is added to `statements`.
 */
export function declaration(parser: Parser, statements: Statement[]): void {
  const { checker } = parser;
  if (parser.is('_Static_assert')) {
    staticAssertion(parser);
    return;
  }
  const shared = specifiers(parser, true);
  const { storage, isKernel, isInline } = shared;
  if (parser.accept(';')) return;
  let first = true;
  do {
    const found = { ...shared.attributes };
    const { name = parser.failForName(), declared, function: list } = declarator(parser, shared.base, found);
    if (storage === 'typedef') {
      if (list) checker.error('unsupported', name, 'a typedef of a function type is not supported');
      declareTypedef(checker, name, { ...declared, align: found.align ?? declared.align });
    } else if (list) {
      const { parameters, range } = list;
      const { overloadable = false, requiredLocalSize } = found;
      const symbol = declareFunction(checker, {
        name,
        result: declared,
        parameters,
        isKernel,
        overloadable,
        requiredLocalSize,
        storage,
        isInline,
        attributes: found.written ?? [],
      });
      const defines = first && parser.is('{') && !checker.current;
      const start = parser.index;
      if (defines) {
        const signature = [symbol.result, ...parameters.map(({ declared }) => declared.type)];
        checker.withDoubles(
          () => leadsToDouble(signature) || namesDouble(checker, parser.peekBlock()),
          () => functionBody(parser, symbol, name, parameters),
        );
      }
      parser.listener?.function(symbol, range, defines ? { first: start, last: parser.index - 1 } : undefined);
      if (defines) return;
    } else {
      const variable = variableDefinition(parser, name, { ...declared, align: found.align ?? declared.align }, shared);
      parser.listener?.variable(variable);
      if (variable.declared.space === 'private') statements.push({ kind: 'declare', variable });
    }
    first = false;
  } while (parser.accept(','));
  parser.expectSemicolon();
}

function variableDefinition(
  parser: Parser,
  name: Token,
  declared: Qualified,
  { storage, isKernel }: Specifiers,
): VariableSymbol {
  const { checker } = parser;
  if (isKernel) checker.error('invalid-declaration', name, "'kernel' is for functions only");
  const variable = declareVariable(checker, name, declared, storage);
  if (parser.accept('=')) {
    if (variable.initializer) checker.redefinition(name, `'${name.text}' is already defined`, variable.at);
    const read = () => initializer(parser, declared.type.kind === 'void' ? ERROR_TYPE : variable.declared.type);
    const { type, parts } = checker.current ? read() : checker.withDoubles(() => leadsToDouble([declared.type]), read);
    defineVariable(checker, variable, declared.type.kind === 'void' ? declared.type : type, parts);
  } else if (storage !== 'extern') defineVariable(checker, variable, declared.type, undefined);
  return variable;
}

export function functionBody(
  parser: Parser,
  symbol: FunctionSymbol,
  name: Token,
  list: readonly Parameter[],
): Definition {
  const { checker } = parser;
  const parameters = list.map(
    ({ name, at, declared, writtenType }): VariableSymbol => ({
      kind: 'variable',
      name,
      at,
      declared: { ...declared, space: 'private' },
      writtenType,
    }),
  );
  const definition: Definition = {
    parameters,
    body: { kind: 'block', items: [] },
    end: name,
    localVariables: [],
    ...noUses(),
  };
  if (symbol.definition) checker.redefinition(name, `'${name.text}' is already defined`, symbol.at);
  else {
    symbol.definition = definition;
    symbol.at &&= name;
    checker.defined.push(symbol);
  }
  const requireComplete = (type: Type, at: Token): void => {
    if (!isComplete(type))
      checker.error('incomplete-type', at, `a value cannot have the incomplete type '${typeName(type)}'`);
  };
  if (symbol.result.kind !== 'void') requireComplete(symbol.result, name);
  const jumps = new Jumps(checker);
  const { errorCount } = checker.diagnostics;
  checker.current = { symbol, definition };
  checker.uses = definition;
  checker.unset = checker.dialect.isLibrary ? undefined : new UnsetVariables();
  parser.jumps = jumps;
  try {
    definition.body = parser.scoped(() => {
      for (const parameter of parameters) {
        requireComplete(parameter.declared.type, parameter.at);
        checker.checkValueType(parameter.declared.type, parameter.at);
        if (parameter.name) checker.declare(parameter.at, parameter);
      }
      return block(parser);
    });
    definition.end = parser.peek(-1);
    jumps.checkGotos();
    // After an error, the tree lacks whatever was skipped.
    if (checker.unset && checker.diagnostics.errorCount === errorCount) {
      if (jumps.namedCount === 0) checker.unset.warn(checker.diagnostics);
      warnOfMissingReturn(checker, symbol, definition);
    }
  } finally {
    checker.current = undefined;
    checker.uses = checker.usesOfData;
    checker.unset = undefined;
    parser.jumps = undefined;
  }
  return definition;
}

/** static-assertion: `_Static_assert` `(` constant ( `,` string )? `)` `;` */
function staticAssertion(parser: Parser): void {
  const at = parser.advance();
  parser.expect('(');
  const holds = constantInteger(parser.checker, conditionalExpression(parser), at, 'an assertion');
  let message = '';
  if (parser.accept(',')) while (parser.token.kind === 'string') message += parser.advance().text.slice(1, -1);
  parser.expect(')');
  parser.expectSemicolon();
  if (holds === 0n) parser.checker.error('user-message', at, `static assertion failed${message && `: ${message}`}`);
}
