import { mean } from 'simple-statistics';
import type { EmPath } from '../../../core/analysis/coetzee/surface.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { count, decimal, whole } from '../../ui/format.ts';
import { nearest, type Lesson } from '../lesson.ts';
import { interactions, populationOf, recover, recoveryOf } from '../scenes.ts';

const surface = { tab: 'surface', x: 'prior', y: 'learn' } as const;
const near = interactions({ ...surface, startX: 0.2, startY: 0.4 });
const far = interactions({ ...surface, startX: 0.9, startY: 0.9 });
const small = interactions({ ...surface, startX: 0.9, startY: 0.9, students: 20 });
const oneClass = recover({ students: 30 });
const manyClasses = recover({ students: 3000 });

async function climb(scene: typeof near, runner: TaskRunner): Promise<EmPath['points']> {
  const { students, x, y, seed, startX, startY } = scene.values;
  const plane = { ...populationOf(scene), students, x, y, seed };
  return (await runner.run('emPath', { ...plane, from: [startX, startY] })).points;
}

const endOf = (path: EmPath['points']): EmPath['points'][number] => path[path.length - 1];
const { prior, learn, students } = near.values;

export default {
  title: 'Fitting by EM',
  summary: 'Find the parameters from answers alone, by climbing a hill.',
  minutes: 8,
  rounds: [
    {
      title: 'Climbing the hill',
      figure: 'likelihood',
      before: near,
      setUp: `Nobody hands us the [parameters|parameter]. We must [fit] them to answers. This map shows the [likelihood] of ${whole(students)} simulated students’ answers for each value of prior and learn. It is a hill, with its summit in the innermost ring.

      [EM] starts anywhere, works out who probably knew what, re-estimates the parameters from that, and repeats. The line is its path.`,
      question: 'Start EM in the far top right corner. Where does it end?',
      options: ['At the same summit', 'Somewhere else'],
      task: 'Click near the top right corner of the map, or set both **Start** sliders to 0.9. Try a few other places too.',
      after: far,
      async explain(runner) {
        const [first, second] = await Promise.all([climb(near, runner), climb(far, runner)]);
        const end = endOf(second);
        return {
          answer: Number(Math.hypot(end.x - endOf(first).x, end.y - endOf(first).y) > 0.01),
          text: `It climbs from a log-likelihood of ${whole(second[0].logLikelihood)} to ${whole(end.logLikelihood)} in ${count(second.length - 1, 'iteration')}, and ends at prior ${decimal(end.x)} and learn ${decimal(end.y)}.

          No step of EM ever goes downhill. Some surfaces have several summits, though, so a real fit tries several starts.`,
        };
      },
    },
    {
      title: 'The summit is not the truth',
      figure: 'likelihood',
      before: far,
      setUp: `The diamond marks the values that really made these answers: prior ${prior} and learn ${learn}. With ${whole(students)} students, the summit is close to it.`,
      question: `With only ${small.values.students} students, the summit is…`,
      options: ['Closer to the truth', 'Further from the truth'],
      task: `Set **Students** to ${small.values.students}. Then try a few values of **Seed**, under **Simulation**.`,
      after: small,
      async explain(runner) {
        const [many, few] = (await Promise.all([climb(far, runner), climb(small, runner)])).map(
          endOf,
        );
        const [close, distant] = [many, few].map(({ x, y }) => Math.hypot(x - prior, y - learn));
        return {
          answer: Number(distant > close),
          text: `This class puts the summit at prior ${decimal(few.x)} and learn ${decimal(few.y)}. That is ${decimal(distant)} from the truth, against ${decimal(close)} before.

          The fit did its job both times. A small class is simply not typical, and each [seed] draws another.`,
        };
      },
    },
    {
      title: 'Honest error bars',
      figure: 'recovered-probabilities',
      before: oneClass,
      setUp: `Here four skills are fitted from ${oneClass.values.students} students. A perfect fit would put every point on the dashed line. Each whisker is a 95% [interval].`,
      question: 'With 100 times as many students, the intervals become about…',
      options: ['Half as wide', 'A tenth as wide', 'A hundredth as wide'],
      task: `Drag **Students** up to ${whole(manyClasses.values.students)}.`,
      after: manyClasses,
      async explain(runner) {
        const fits = await Promise.all(
          [oneClass, manyClasses].map((scene) => recoveryOf(scene, runner)),
        );
        const [wide, narrow] = fits.map(({ recovered }) =>
          mean(recovered.map(({ low, high }) => high - low)),
        );
        const [before, after] = fits.map(
          ({ recovered }) => recovered.filter(({ covered }) => covered).length,
        );
        return {
          answer: nearest(Math.log(wide / narrow), [2, 10, 100].map(Math.log)),
          text: `Their average width falls from ${decimal(wide)} to ${decimal(narrow, 3)}. Of the ${fits[0].recovered.length} intervals, ${before} held the truth in the small class and ${after} in the large one.

          More data does not make an honest interval right more often. It makes it narrower.`,
        };
      },
    },
  ],
  takeaway:
    'A fit finds the values that best explain this class. The interval says how far off the truth may be.',
} satisfies Lesson;
