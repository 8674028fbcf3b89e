#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf } from '../core/text/errors.ts';
import { printable } from './output.ts';
import { outputFailure, writeOut } from './streams.ts';

/** Only the command that is asked for is loaded, since loading is much of a short run's time. */
const COMMANDS = new Map<string, () => Promise<Command>>(
  Object.entries({
    serve: async () => (await import('./commands/serve.ts')).serve,
    models: async () => (await import('./commands/models.ts')).models,
    inspect: async () => (await import('./commands/inspect.ts')).inspect,
    report: async () => (await import('./commands/report.ts')).report,
    fit: async () => (await import('./commands/fit.ts')).fit,
    predict: async () => (await import('./commands/predict.ts')).predict,
    simulate: async () => (await import('./commands/simulate.ts')).simulate,
    compare: async () => (await import('./commands/compare.ts')).compare,
    skills: async () => (await import('./commands/skills.ts')).skills,
    improve: async () => (await import('./commands/improve.ts')).improve,
    study: async () => (await import('./commands/study.ts')).study,
    plan: async () => (await import('./commands/plan.ts')).plan,
    tutor: async () => (await import('./commands/tutor.ts')).tutor,
  }),
);

const program = new Command(manifest.name)
  .description(manifest.description)
  .version(manifest.version);

const fail = (error: unknown): never => program.error(`error: ${printable(messageOf(error))}`);

async function run(first: string | undefined): Promise<void> {
  const asked = COMMANDS.get(first ?? 'serve');
  for (const load of asked ? [asked] : COMMANDS.values()) {
    const command = await load();
    // A first argument that is not an option must be a command, so a misspelt one starts no server.
    const isDefault = command.name() === 'serve' && (first?.startsWith('-') ?? true);
    program.addCommand(command.configureOutput({ writeOut }), { isDefault });
  }
  await program.configureOutput({ writeOut }).parseAsync();
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(outputFailure(error));
  process.exit(0);
});

run(process.argv[2]).catch(fail);
