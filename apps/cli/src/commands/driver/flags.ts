import { Argument, type Command } from 'commander';

export const DRIVER_ACTIONS = ['path', 'install', 'uninstall'] as const;

export interface DriverFlags {
  readonly vendors: string;
}

const DETAILS = `
  path       prints a folder for OCL_ICD_VENDORS, in which texelcl is the only driver
  install    registers texelcl with the system's OpenCL loader, beside its other drivers
  uninstall  undoes that

TEXELCL_DEVICE chooses the driver's device, as --device does.`;

export function declareDriver(program: Command): Command {
  return program
    .command('driver')
    .description("make texelcl's OpenCL driver known to other programs (Linux)")
    .addArgument(new Argument('<action>').choices(DRIVER_ACTIONS))
    .option(
      '--vendors <folder>',
      "the loader's folder of .icd files",
      process.env.OPENCL_VENDOR_PATH || '/etc/OpenCL/vendors',
    )
    .addHelpText('after', DETAILS);
}
