// Lets Node 20 load the tests and the source. tsx would do, but it wraps each named function in a call of its own,
// which slows the code that makes many closures and breaks the functions that tests send to the page.
import { register } from 'node:module';

register('./hooks.js', import.meta.url);
