/** `cts --reproducer`. */
import { join } from 'node:path';
import type { CaseResult } from '@texelcl/cts-runner';
import { writeOutput } from '../files';

export class ReproducerFolder {
  private written = 0;
  private readonly without: string[] = [];

  constructor(private readonly folder: string) {}

  async add({ query, status }: CaseResult, program: string | undefined): Promise<void> {
    if (program !== undefined) {
      // `read:sampler:format=R/FLOAT,type=2d` is in `read-sampler-R-FLOAT-2d.c`.
      await writeOutput(join(this.folder, `${query.replace(/\w+=/g, '').replace(/\W+/g, '-')}.c`), program);
      this.written++;
    } else if (['fail', 'crash', 'timeout'].includes(status)) this.without.push(query);
  }

  summary(): string {
    const { written, without, folder } = this;
    const rest = without.length > 0 ? `; ${without.length} more cannot be shown in C, such as ${without[0]}` : '';
    return `wrote ${written} ${written === 1 ? 'reproducer' : 'reproducers'} to ${folder}${rest}`;
  }
}
