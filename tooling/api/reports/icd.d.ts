declare function driverEnvironment(device?: string, base?: Environment): Environment;
type Environment = Record<string, string | undefined>;
declare function registerDriver(vendorsFolder: string, autoType?: 'cpu' | 'gpu'): void;
declare function unregisterDriver(vendorsFolder: string): void;
export {
    driverEnvironment,
    registerDriver,
    unregisterDriver
};
