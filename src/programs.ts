// The one list of programs. Each line exports a definition under its own name, and catalogue.ts does the rest.
export { bag } from './bag/definition.ts';
export { gramarcy } from './gramarcy/definition.ts';
export { scramble } from './scramble/definition.ts';
