#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../core/text/errors.ts';
import { compare } from './commands/compare.ts';
import { fit } from './commands/fit.ts';
import { improve } from './commands/improve.ts';
import { inspect } from './commands/inspect.ts';
import { models } from './commands/models.ts';
import { plan } from './commands/plan.ts';
import { predict } from './commands/predict.ts';
import { report } from './commands/report.ts';
import { serve } from './commands/serve.ts';
import { simulate } from './commands/simulate.ts';
import { skills } from './commands/skills.ts';
import { study } from './commands/study.ts';
import { tutor } from './commands/tutor.ts';
import { printable } from './output.ts';
import { outputFailure, writeOut } from './streams.ts';

const program = new Command(manifest.name)
  .description(manifest.description)
  .version(manifest.version);

// A first argument that is not an option must be a command, so a misspelt one starts no server.
program.addCommand(serve, { isDefault: process.argv[2]?.startsWith('-') ?? true });
for (const command of [
  models,
  inspect,
  report,
  fit,
  predict,
  simulate,
  compare,
  skills,
  improve,
  study,
  plan,
  tutor,
]) {
  program.addCommand(command);
}

for (const command of [program, ...program.commands]) command.configureOutput({ writeOut });

const fail = (error: unknown): never => program.error(`error: ${printable(messageOf(error))}`);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(outputFailure(error));
  process.exit(0);
});

try {
  await program.parseAsync();
} catch (error) {
  fail(error);
}
