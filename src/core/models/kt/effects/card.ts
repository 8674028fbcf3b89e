/** The place on the map and the card of a set of dependencies. */
import { VECTOR_NAMES, type HmmName } from '../../../hmm/values.ts';
import type { Dimensions, ModelCard } from '../../base/model.ts';
import { FILTER_EQUATIONS, ONE_SKILL_PER_ROW, SINGLE_SKILL } from '../base/cards.ts';
import type { Dependencies, Factor } from '../../base/dependencies.ts';

function uses(dependencies: Dependencies, factor: Factor): boolean {
  return VECTOR_NAMES.some((name) => dependencies[name]?.includes(factor));
}

export function dimensionsOf(dependencies: Dependencies): Dimensions {
  const [bySkill, byStudent] = [uses(dependencies, 'skill'), uses(dependencies, 'proficiency')];
  return {
    ...SINGLE_SKILL,
    time: dependencies.learn || dependencies.forget ? 'dynamic' : 'static',
    credit: byStudent ? (bySkill ? 'student + skill' : 'per student') : 'per skill',
    trait: byStudent ? 'latent trait' : 'no trait',
  };
}

const EFFECTS = { item: ' + u_j', group: ' + v_g', proficiency: String.raw` + a\,\theta_{nt}` };

function equationOf(dependencies: Dependencies, name: HmmName): string {
  const factors = dependencies[name];
  if (!factors) return String.raw`\text{${name}} = 0`;
  const effects = Object.entries(EFFECTS).filter(([by]) => factors.some((own) => own === by));
  const record =
    name === 'guess' || name === 'slip'
      ? String.raw` + w \cdot h_{nt}`
      : String.raw` + w \ln \text{gap}`;
  return [
    String.raw`\operatorname{logit} \text{${name}} = ${factors.includes('skill') ? 'b_k' : 'b'}`,
    ...effects.map(([, effect]) => effect),
    dependencies.history && name !== 'prior' ? record : '',
  ].join('');
}

export function cardOf(dependencies: Dependencies): ModelCard {
  const varies = uses(dependencies, 'proficiency');
  const drifts = varies && dependencies.drift;
  const where = (holds: boolean | undefined, line: string): string[] => (holds ? [line] : []);
  const normals = [
    ...where(
      uses(dependencies, 'skill'),
      String.raw`b_k \sim N(\mu, \sigma_b^2) \text{ for skill } k`,
    ),
    ...where(uses(dependencies, 'item'), String.raw`u_j \sim N(0, \sigma_u^2) \text{ for item } j`),
    ...where(
      uses(dependencies, 'group'),
      String.raw`v_g \sim N(0, \sigma_v^2) \text{ for group } g`,
    ),
  ];
  return {
    idea: 'A skill is known or not, as in KT, but the chances of knowing, learning, forgetting, guessing and slipping can shift with the skill, the item, the group and the student. The data decide how much each matters, and whatever has few answers stays near the average.',
    equations: [
      ...VECTOR_NAMES.map((name) => equationOf(dependencies, name)),
      ...normals,
      ...where(
        varies,
        String.raw`\theta_{n1} \sim N(0, 1), \quad ${drifts ? String.raw`\theta_{nt} \text{ is redrawn with the chance drift}` : String.raw`\theta_{nt} = \theta_{n1}`}`,
      ),
      ...where(
        dependencies.history,
        String.raw`h_{nt} = (\ln(1 + \text{rights on } j),\ \ln(1 + \text{wrongs on } j),\ \pm 1 \text{ for the last answer},\ \text{record on related skills})`,
      ),
      String.raw`m_1 = \text{prior}`,
      ...FILTER_EQUATIONS,
    ],
    citation:
      'After Khajah, Lindsey & Mozer 2016, in the space of Mostow et al. (Xu & Mostow 2014, Section 1)',
    simplifications: [
      ONE_SKILL_PER_ROW,
      'Each of the five parameters has effects of its own, though the equations give them the same letters.',
      ...where(
        varies,
        'Proficiency lies on a grid, and is inferred from a student’s earlier answers only, so it works for new students.',
      ),
      ...where(
        dependencies.history,
        'Mastery is as of a skill’s last practice. Forecasts also allow for the steps since then.',
      ),
      ...where(
        drifts,
        'The filter is approximate: each level of proficiency keeps the beliefs of a student who was always at that level.',
      ),
    ],
  };
}
