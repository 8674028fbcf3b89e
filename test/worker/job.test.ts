import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { Job, type Work } from '../../src/worker/job.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp() {
  const signals: AbortSignal[] = [];
  const started: string[] = [];
  const job = new Job<string>((signal) => (signals.push(signal), inlineRunner));
  const work =
    (name: string, takes: number): Work<string> =>
    (_, report) => {
      started.push(name);
      report(0.5, `half of ${name}`);
      return new Promise((resolve) => setTimeout(() => resolve(name), takes));
    };
  return { job, work, signals, started };
}

test('a newer request stops a long one, whose result never appears', async () => {
  const { job, work, signals } = setUp();
  job.request(work('old', 1000));
  await vi.advanceTimersByTimeAsync(500);
  const newest = work('new', 100);
  job.request(newest);
  expect(signals[0].aborted).toBe(true);
  await vi.advanceTimersByTimeAsync(2000);
  expect(job.state()).toMatchObject({ status: 'done', result: { value: 'new', of: newest } });
});

test('during a drag, a quick request finishes as stale and only the newest one waits', async () => {
  const { job, work, started } = setUp();
  const [first, skipped, last] = [work('first', 40), work('skipped', 40), work('last', 40)];
  for (const request of [first, skipped, last]) job.request(request);
  await vi.advanceTimersByTimeAsync(50);
  expect(job.state()).toMatchObject({ status: 'running', work: last, result: { of: first } });
  await vi.advanceTimersByTimeAsync(500);
  expect(started).toEqual(['first', 'last']);
  expect(job.state()).toMatchObject({ status: 'done', result: { value: 'last' } });
});

test('cancelling keeps the partial result, and drops a request that was waiting', async () => {
  const { job, work, started } = setUp();
  job.request(work('long', 1000));
  await vi.advanceTimersByTimeAsync(130);
  job.request(work('waiting', 10));
  job.cancel();
  await vi.advanceTimersByTimeAsync(2000);
  expect(started).toEqual(['long']);
  expect(job.state()).toMatchObject({ status: 'cancelled', result: { value: 'half of long' } });
});

test('a failure gives its message, even one thrown before the first await', async () => {
  const { job } = setUp();
  job.request(() => {
    throw new Error('No such skill.');
  });
  await vi.advanceTimersByTimeAsync(0);
  expect(job.state()).toMatchObject({ status: 'failed', error: 'No such skill.' });
});
