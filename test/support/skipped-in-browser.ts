import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { reportSkipped } from './skipped.ts';

export default class SkippedReporter implements Reporter {
  readonly #skipped: TestCase[] = [];

  onTestEnd(test: TestCase, { status }: TestResult) {
    if (status === 'skipped') this.#skipped.push(test);
  }

  onEnd() {
    reportSkipped(this.#skipped.map(({ location, title }) => ({ file: location.file, title })));
  }
}
