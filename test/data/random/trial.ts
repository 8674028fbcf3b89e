import {
  corrected,
  textFile,
  type ReadOptions,
} from '../../../src/core/data/read/options/options.ts';
import { readData } from '../../../src/core/data/read/read-data.ts';
import { answersOf } from '../support.ts';
import { diceOf, toText } from './class.ts';
import { randomGradebook } from './gradebook.ts';
import { randomLog } from './log.ts';

const MOST_QUESTIONS = 5;

/** Reads one random file. It is `answered` if some choice among the offered answers reads it rightly. */
export async function trial(seed: number) {
  const dice = diceOf(seed);
  const written = seed % 3 ? randomGradebook(dice) : randomLog(dice);
  const text = toText(dice, written.rows);
  const file = textFile('class.csv', text);
  const truth = [written.answers.join(), written.items, written.skills].join(' ');

  async function isRight(options: ReadOptions, asked: number): Promise<boolean> {
    const { question, data } = await readData({ file, options });
    if (!question) {
      const own = answersOf(data);
      const answers = data.students.map((name) => own[name]).join();
      return [answers, data.q.items.length, data.q.skills.length].join(' ') === truth;
    }
    for (const { change } of asked < MOST_QUESTIONS ? (question.answers ?? []) : []) {
      if (await isRight(corrected(options, change), asked + 1)) return true;
    }
    return false;
  }
  const { options } = written;
  const first = await readData({ file, options });
  const outcomes = first.question ? ['stuck', 'answered'] : ['misread', 'right'];
  return { outcome: outcomes[Number(await isRight(options, 0))], text, options, first };
}
