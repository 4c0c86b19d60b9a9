import { Command } from 'commander';
import { version } from '../../package.json';
import { declareBench } from './bench';
import { declareCompile } from './compile';
import { declareCts } from './cts';
import { declareCompare, declareSample } from './diagnose';
import { declareConvert, declareInfo } from './files';
import { declareCheck, declareRun } from './run';

const EPILOGUE = `
Start with:
  texelcl run blur.cl --arg src=photo.jpg --arg radius=3 --out dst=blurred.png

Exit codes: 0 done, 1 a kernel did not build or a check or test failed, 2 bad usage or input.`;

export function createProgram(): Command {
  const program = new Command('texelcl')
    .description('Runs OpenCL C image kernels, unmodified, on WebGPU or the CPU.')
    .version(version)
    .exitOverride()
    .addHelpText('after', EPILOGUE);
  declareRun(program);
  declareCompile(program);
  declareCheck(program);
  declareCompare(program);
  declareSample(program);
  declareCts(program);
  declareBench(program);
  declareConvert(program);
  declareInfo(program);
  return program;
}
