import { library } from '../../tooling/tsup.base';

export default library;
