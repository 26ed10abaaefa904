// The bundler writes the command without its executable bit, which `npx crosscheck` needs in a clone.
import { chmodSync } from 'node:fs';
import path from 'node:path';

chmodSync(path.resolve(import.meta.dirname, '../dist/src/cli/main.js'), 0o755);
