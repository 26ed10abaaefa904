import { syncBuiltinESMExports } from 'node:module';
import { onTestFinished } from 'vitest';

/** Replaces members of one of Node's own modules, for all who import it. Gives a function that puts them back. */
export function replaceBuiltIns(module: object, members: object) {
  const originals = { ...module };
  const assign = (from: object) => {
    Object.assign(module, Object.fromEntries(Object.keys(members).map((name) => [name, Reflect.get(from, name)])));
    syncBuiltinESMExports();
  };
  const restore = () => assign(originals);
  onTestFinished(restore);
  assign(members);
  return restore;
}
