export { driverEnvironment } from './environment';
export { registerDriver, unregisterDriver } from './registration';
