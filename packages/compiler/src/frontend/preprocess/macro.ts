import type { Diagnostics } from '../../diagnostics/diagnostics';
import { after, spell, type Token } from './token';

export interface Macro {
  readonly name: Token;
  /** Absent for an object-like macro. A variadic macro's last parameter takes the remaining arguments. */
  readonly parameters: ReadonlyMap<string, number> | undefined;
  readonly variadic: boolean;
  readonly body: readonly Token[];
}

/** Reads what follows `#define`. Reports and returns nothing if it is malformed. */
export function parseMacro(name: Token, rest: readonly Token[], diagnostics: Diagnostics): Macro | undefined {
  const fail = (at: Token | undefined, message: string): undefined => {
    diagnostics.error('invalid-macro', at ?? after(rest.at(-1) ?? name), message);
  };
  let parameters: Map<string, number> | undefined;
  let variadic = false;
  let index = 0;
  if (rest[0]?.text === '(' && !rest[0].spaceBefore) {
    parameters = new Map();
    index = rest[1]?.text === ')' ? 2 : 1;
    while (rest[index - 1]?.text !== ')') {
      const parameter = rest[index++];
      variadic = parameter?.text === '...';
      if (!parameter || (!variadic && parameter.kind !== 'identifier')) {
        return fail(parameter, `expected a parameter name in the definition of '${name.text}'`);
      }
      if (parameters.has(parameter.text)) return fail(parameter, `duplicate macro parameter '${parameter.text}'`);
      parameters.set(variadic ? '__VA_ARGS__' : parameter.text, parameters.size);
      if (!variadic && rest[index]?.text === '...') {
        variadic = true;
        index++;
      }
      const separator = rest[index++];
      if (separator?.text !== ')' && (variadic || separator?.text !== ',')) {
        return fail(separator, `expected ${variadic ? '' : "',' or "}')' in the parameters of '${name.text}'`);
      }
    }
  }
  const body = rest.slice(index);
  for (const edge of [body[0], body.at(-1)]) {
    if (edge?.text === '##') return fail(edge, "'##' cannot be at either end of a macro");
  }
  const stray = parameters && body.find((token, at) => token.text === '#' && !parameters.has(body[at + 1]?.text ?? ''));
  if (stray) return fail(stray, "'#' is not followed by a macro parameter");
  return { name, parameters, variadic, body };
}

export function sameDefinition(a: Macro, b: Macro): boolean {
  const parameters = (macro: Macro): string | undefined => macro.parameters && [...macro.parameters.keys()].join();
  return parameters(a) === parameters(b) && a.variadic === b.variadic && spell(a.body) === spell(b.body);
}
