/** What a script may rely on in the command line: its commands, arguments and flags, with their choices and defaults. */
import type { Command } from 'commander';

interface Parameter {
  /** The name that is typed, such as `run`, `run --device` or `run -D`; or `run 1` for the first argument. */
  readonly name: string;
  readonly takes?: 'value' | 'values' | 'optional value';
  readonly required?: true;
  readonly choices?: readonly string[];
  readonly default?: unknown;
}

/** A JSON list, with one line for each. */
export function describeCommands(program: Command): string {
  const lines = parametersOf(program, 'texelcl').map((each) => JSON.stringify(each));
  return `[\n${lines.join(',\n')}\n]\n`;
}

function parametersOf(command: Command, name: string): Parameter[] {
  const help = command.createHelp();
  const positional = command.registeredArguments.map(
    (argument, index): Parameter => ({
      name: `${name} ${index + 1}`,
      takes: argument.variadic ? 'values' : 'value',
      required: argument.required || undefined,
      choices: argument.argChoices,
    }),
  );
  const flags = command.options.flatMap((option) =>
    [option.long, option.short].filter(Boolean).map(
      (flag): Parameter => ({
        name: `${name} ${flag}`,
        takes: option.variadic ? 'values' : option.required ? 'value' : option.optional ? 'optional value' : undefined,
        required: option.mandatory || undefined,
        choices: option.argChoices,
        default: option.defaultValue,
      }),
    ),
  );
  const subcommands = help.visibleCommands(command).filter((each) => each.name() !== 'help');
  return [
    { name },
    ...positional,
    ...flags,
    ...subcommands.flatMap((each) => parametersOf(each, `${name} ${each.name()}`)),
  ];
}

/** How a command that worked with `released` could fail, or mean something else, with `current`. Both are reports. */
export function commandLineBreaks(released: string, current: string): string[] {
  const [before, after] = [released, current].map(
    (text) => new Map((JSON.parse(text) as Parameter[]).map((each) => [each.name, each])),
  );
  const changed = [...before.values()].flatMap(({ name, takes, choices, default: value }): string[] => {
    const now = after.get(name);
    if (!now) return [`${name} is gone`];
    const widened = takes === 'value' && now.takes === 'values' && /\d$/.test(name);
    const refused = now.choices && (choices?.filter((each) => !now.choices?.includes(each)) ?? ['every value']);
    return [
      now.takes !== takes && !widened && `${name} took ${takes ?? 'nothing'}, and takes ${now.takes ?? 'nothing'}`,
      refused?.length && `${name} no longer takes ${refused.join(', ')}`,
      value !== undefined && JSON.stringify(now.default) !== JSON.stringify(value) && `${name} has another default`,
    ].filter((each) => typeof each === 'string');
  });
  const demanded = [...after.values()].filter(
    ({ name, required }) => required && !before.get(name)?.required && before.has(name.replace(/ \S+$/, '')),
  );
  return [...changed, ...demanded.map(({ name }) => `${name} is now required`)];
}
