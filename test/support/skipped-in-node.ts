import type { Reporter, TestModule } from 'vitest/node';
import { reportSkipped } from './skipped.ts';

export default class SkippedReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    const tests = modules.flatMap(({ children }) => [...children.allTests('skipped')]);
    reportSkipped(tests.map((test) => ({ file: test.module.moduleId, title: test.fullName })));
  }
}
