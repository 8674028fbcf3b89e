import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import sirv from 'sirv';
import { checkNumber, InputError } from '../../core/text/errors.ts';
import { quoted } from '../../core/text/wording.ts';
import { number } from '../options.ts';

const THIS_COMPUTER = '127.0.0.1';
const EVERY_NETWORK = '0.0.0.0';

/** Where a browser finds a server that listens on `host`. */
function namesOf(host: string): string[] {
  if (host !== EVERY_NETWORK && host !== '::') return [host.includes(':') ? `[${host}]` : host];
  const outward = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  return outward.length > 0 ? outward.map(({ address }) => address) : [THIS_COMPUTER];
}

interface Flags {
  readonly port: number;
  readonly host?: string | true;
}

export const serve: Command = new Command('serve')
  .description('serve the playground on this computer (the default command)')
  .option('--port <n>', 'the port, or 0 for any free one', number, 4173)
  .option('--host [address]', 'let others on the network open it, such as phones in the room')
  .action(async ({ port, host: given = THIS_COMPUTER }: Flags) => {
    const host = given === true ? EVERY_NETWORK : given;
    if (host.trim() === '') throw new InputError('The address after --host is empty.');
    checkNumber('The port', port, { min: 0, max: 65_535, whole: true });
    const page = fileURLToPath(new URL('page', import.meta.url));
    const server = createServer(sirv(page, { dev: true, etag: true })).listen(port, host);
    await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
      if (['EADDRNOTAVAIL', 'ENOTFOUND', 'EAI_AGAIN'].includes(error.code ?? ''))
        throw new InputError(
          `${quoted(host)} is not an address of this computer. Try --host alone.`,
        );
      if (error.code !== 'EADDRINUSE') throw error;
      throw new InputError(`Port ${port} is in use. Choose another with --port.`);
    });
    const { port: chosen } = server.address() as AddressInfo;
    const urls = namesOf(host).map((name) => `http://${name}:${chosen}/`);
    console.log(`The playground is at ${urls.join(' or ')} (press Ctrl+C to stop).`);
    if (host !== THIS_COMPUTER)
      console.log('Open that address yourself too, so that shared links and QR codes use it.');
  });
