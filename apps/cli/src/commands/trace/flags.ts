import { InvalidArgumentError, Option } from 'commander';

/** The flag of `texelcl run` that turns it into a trace. */
export function traceOption(): Option {
  return new Option('--trace <x,y,z>', 'list and explain the image and buffer accesses of one work-item').argParser(
    globalId,
  );
}

function globalId(text: string): number[] {
  if (!/^\s*\d+(\s*[,x]\s*\d+){0,2}\s*$/.test(text))
    throw new InvalidArgumentError('It takes a global id, such as 120,45.');
  return text.split(/[,x]/).map(Number);
}
