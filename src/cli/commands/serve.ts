import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import sirv from 'sirv';
import { InputError } from '../../../roms/input-error.ts';
import { downloadedPrograms, downloadFile, publicCopiesOrigin } from '../downloads.ts';
import { readFile } from '../folders.ts';
import { SITE_FOLDER } from '../locations.ts';
import { causeOf, say } from '../messages.ts';
import { example, wholeNumber } from '../options.ts';

const LOOPBACK = '127.0.0.1';
/** Browsers keep storage by port, so the default must stay the same. */
const DEFAULT_PORT = 8088;
/** Any other name is a site that has pointed its own DNS at this computer. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the workbench to this computer only')
    .option('--port <number>', 'the port; 0 takes any free one', wholeNumber(0, 65_535), DEFAULT_PORT)
    .addHelpText('after', example('serve --port 8100'))
    .action(run);
}

function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body);
}

/** Answers what is not a file of the site. No part of a URL ever becomes a path. */
function answerAsHost({ url = '' }: IncomingMessage, response: ServerResponse): void {
  const [wanted] = url.split('?');
  const downloaded = downloadedPrograms();
  const program = downloaded.find((each) => wanted === `/downloaded/${each}.zip`);
  if (program) send(response, 200, 'application/zip', readFile(downloadFile(program)));
  else if (wanted !== '/host.json') send(response, 404, 'text/plain', 'Not found\n');
  else send(response, 200, 'application/json', JSON.stringify({ publicCopies: publicCopiesOrigin(), downloaded }));
}

async function run({ port }: { port: number }): Promise<void> {
  // It lists the site's files at the start and serves nothing else, whatever a URL says.
  const site = sirv(SITE_FOLDER, { etag: true });
  const server = createServer((request, response) => {
    try {
      if (!LOOPBACK_HOST.test(request.headers.host ?? '')) send(response, 403, 'text/plain', 'Loopback only\n');
      // The site may carry a host.json of its own, for static hosting.
      else if (request.url?.startsWith('/host.json')) answerAsHost(request, response);
      else site(request, response, () => answerAsHost(request, response));
    } catch (error) {
      send(response, 500, 'text/plain', `${causeOf(error)}\n`);
    }
  }).listen(port, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new InputError(`port ${port} is in use; choose another with --port`);
  }
  say(`The workbench is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)`);
}
