import { compileProgram } from '@texelcl/compiler';
import { lowerForGpu } from '../../src/gpu-passes/pipeline';
import { printBody } from '../../src/ir/print';
import { validateBody, validateFunction } from '../../src/ir/validate';
import { visit } from '../../src/ir/walk';
import { lowerKernel } from '../../src/passes/pipeline';

const argumentFor = (parameter, allocation) =>
  ({
    buffer: { kind: 'buffer', allocation },
    local: { kind: 'local', bytes: 256 },
    image: {
      kind: 'image',
      storage: { kind: 'buffer', allocation },
      format: { order: 'RGBA', type: 'FLOAT' },
      numMipLevels: 1,
      numSamples: 1,
    },
  })[parameter.kind] ?? { kind: parameter.kind };

/** Lowers a program's one kernel, with every buffer and image apart, and validates the result. */
export function lower(source, variant = {}, target = 'wasm') {
  const program = compileProgram(source);
  const [{ name, parameters }] = program.reflection.kernels;
  const args = parameters.map((parameter, index) => variant.args?.[index] ?? argumentFor(parameter, index));
  const whole = { dimensions: 2, globalOffset: false, ...variant, args };
  const kernel = (target === 'wgsl' ? lowerForGpu : lowerKernel)(program.kernel(name), whole, target);
  validateBody(kernel.body);
  for (const fn of kernel.functions) validateFunction(fn);
  const nodes = [];
  visit(kernel.body, (node) => nodes.push(node));
  return {
    ...kernel,
    text: printBody(kernel.body),
    count: (op, root) => nodes.filter((node) => node.op === op && (!root || node.root.name === root)).length,
    rootKinds: [...kernel.roots.keys()].map((root) => root.kind),
  };
}
