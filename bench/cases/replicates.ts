/** One replicate of Coetzee's baseline, simulated and fitted by the built library, against hmmlearn. */
import type * as Library from '../../src/core/index.ts';
import { BASELINE, type Protocol } from '../../src/core/analysis/coetzee/design.ts';
import { duration, secondsOf, type Row } from '../case.ts';
import { peerFile, runPeer } from '../peer.ts';

const BUILT = new URL('../../dist/index.js', import.meta.url);
const { inlineRunner, runStudy }: typeof Library = await import(BUILT.href);

const REPLICATES = 10_000;
const PEER_REPLICATES = 10;

async function each(protocol: Protocol, students: number): Promise<number> {
  const request = { truth: BASELINE, students, steps: 5, replicates: REPLICATES, protocol };
  return (await secondsOf(() => runStudy(request, inlineRunner), 2)) / REPLICATES;
}

export default async function* (): AsyncGenerator<Row> {
  const printed = runPeer('python', [
    peerFile('hmmlearn_kt.py'),
    'replicates',
    `${PEER_REPLICATES}`,
  ]);
  const theirs: number | undefined = printed && JSON.parse(printed).seconds;
  const capped = await each('paper', 1000);
  const converged = await each('converged', 1000);
  yield {
    work: 'A replicate of 1,000 students × 5 answers, the paper’s protocol',
    ours: duration(capped),
    peer: theirs ? `hmmlearn: ${duration(theirs)}` : 'not run: no hmmlearn',
    ratio: theirs && theirs / capped,
    target: { atLeast: 50_000 },
  };
  yield {
    work: 'Converged, against the paper’s protocol',
    ours: duration(converged),
    ratio: converged / capped,
    target: { atMost: 1 },
  };
  for (const [protocol, small] of [
    ['paper', capped],
    ['converged', converged],
  ] as const) {
    const large = await each(protocol, 2e6);
    yield {
      work: `2 million students against 1,000, ${protocol}`,
      ours: duration(large),
      ratio: large / small,
      target: { atMost: 2 },
    };
  }
}
