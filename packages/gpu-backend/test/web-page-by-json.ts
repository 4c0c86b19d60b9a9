import { fromJson, toJson } from './typed-json';
import * as page from './web-page';

export async function call(name: keyof typeof page, args: string): Promise<string> {
  return toJson(await Reflect.apply({ ...page }[name], undefined, fromJson(args)));
}
