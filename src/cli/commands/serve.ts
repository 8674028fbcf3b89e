import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import sirv from 'sirv';
import { checkNumber, InputError } from '../../core/text/errors.ts';
import { number } from '../options.ts';

const HOST = '127.0.0.1';

export const serve: Command = new Command('serve')
  .description('serve the playground on this computer (the default command)')
  .option('--port <n>', 'the port, or 0 for any free one', number, 4173)
  .action(async ({ port }: { port: number }) => {
    checkNumber('The port', port, { min: 0, max: 65_535, whole: true });
    const page = fileURLToPath(new URL('page', import.meta.url));
    const server = createServer(sirv(page, { dev: true, etag: true })).listen(port, HOST);
    await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EADDRINUSE') throw error;
      throw new InputError(`Port ${port} is in use. Choose another with --port.`);
    });
    const url = `http://${HOST}:${(server.address() as AddressInfo).port}/`;
    console.log(`The playground is at ${url} (press Ctrl+C to stop).`);
  });
