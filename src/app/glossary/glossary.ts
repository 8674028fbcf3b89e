import {
  difficulty,
  discrimination,
  forget,
  guess,
  learn,
  prior,
  proficiency,
  slip,
} from '../../core/inference/specs.ts';

const PARAMETERS = [prior, learn, guess, slip, forget, discrimination, difficulty, proficiency];

/** Short definitions, by term. */
export const GLOSSARY: ReadonlyMap<string, string> = new Map([
  ...PARAMETERS.map(({ label, meaning }) => [label.toLowerCase(), meaning] as const),
  ...Object.entries({
    accuracy:
      'The share of answers that a model calls correctly, taking a forecast of 50% or more as “right”.',
    AFM: 'The additive factors model, also called LFA: a right answer’s log-odds add up from the student, each skill, and the practice so far.',
    AIC: 'Akaike’s information criterion: a score that rewards fit and charges for each parameter. Lower is better.',
    analytic: 'Worked out from a formula, with no simulation. It is accurate for large classes.',
    attrition:
      'Students leaving as practice goes on. When those who master a skill leave, the later answers come from those who struggle.',
    AUC: 'The chance that a right answer got a higher forecast than a wrong one. Guessing gives 0.5, and perfection 1.',
    "Bayes' rule":
      'How to revise a belief: weigh each explanation by how likely it made what you saw.',
    belief: 'How likely the tutor thinks it is that the student knows the skill, from 0 to 100%.',
    'Best-LR':
      'A logistic regression on the item, its skills and counts of the student’s earlier answers. It is the usual yardstick for forecasts.',
    BIC: 'The Bayesian information criterion: like AIC, with a charge for each parameter that grows with the data. Lower is better.',
    BKT: 'Bayesian Knowledge Tracing: following, answer by answer, the chance that a student knows a skill.',
    'burn-in':
      'The first draws of an MCMC chain, thrown away because they still depend on its start.',
    calibration:
      'Whether forecasts mean what they say: of the answers given 70%, about 70% should be right.',
    chain:
      'One run of MCMC. When several chains from different starts agree, the result can be trusted.',
    ceiling: 'The score that the true parameters get. On average no fit can do better.',
    clock:
      'When a skill can be learned: only when it is practised, or at every step whatever the step needs.',
    converged: 'Run until more work no longer changes the answer.',
    'cross-validation':
      'Fitting to some students and scoring on the others, in turns, until everyone has been scored.',
    degenerate:
      'Values under which knowing does not help, because guess + slip is 1 or more. A right answer then lowers the belief, or leaves it alone.',
    DINA: 'A rule for steps that need several skills: a student is ready only when every one of them is known.',
    Elo: 'Ratings for students and items, as in chess. A student’s rises after a right answer and falls after a wrong one.',
    EM: 'A way to fit: work out who probably knew what, re-estimate the parameters from that, and repeat.',
    evidence: 'What an answer tells us about whether the skill was known.',
    'exact filter':
      'Bayes’ rule applied to every combination of known and unknown skills at once, with no shortcut.',
    'Fisher information':
      'How much one student’s answers say about the parameters. It gives their error without simulating.',
    fit: 'To find the parameter values that explain a set of answers best.',
    'held-out': 'Kept out of the fit, so that a model is scored on answers that it has never seen.',
    'hidden state':
      'What a student really knows. We never see it, only the answers that it leads to.',
    'HO-KT':
      'Knowledge tracing in which stronger students start out knowing more. Each step needs one skill.',
    'HOT-DINA':
      'A model in which steps need several skills, skills are learned over time, and stronger students start out knowing more.',
    identifiable: 'Able to be told apart from every other set of values, given enough answers.',
    interval: 'A range around an estimate, made so that it holds the true value 95 times in 100.',
    IRT: 'Item response theory: each student has one ability and each item a difficulty, and nobody learns.',
    KC: 'Knowledge component: the field’s word for a skill. A KC model is a Q-matrix.',
    'knowledge tracing':
      'Following, answer by answer, the chance that a student knows a skill. It is KT or BKT for short.',
    KT: 'Knowledge tracing, another name for BKT.',
    'learning curve':
      'How the share of right, or of wrong, answers changes with each try at a skill.',
    likelihood:
      'How probable the answers are under given parameters. Its logarithm is negative, and nearer 0 is better.',
    'log-likelihood':
      'The logarithm of the chance that a model gave to the answers. It is negative, and nearer 0 is better.',
    'majority class':
      'The baseline that always predicts the commoner answer. A useful model must beat it.',
    margin: 'How far from the truth you can accept an estimate being, each way.',
    mastery:
      'The chance that a student knows a skill, given their answers so far. The skill counts as mastered once this passes a threshold.',
    'MC error': 'How far an MCMC average could be off because the number of draws is limited.',
    MCMC: 'A way to fit that draws many plausible sets of values, in place of picking one best set.',
    NIDA: 'A rule for steps that need several skills: each skill has its own chance of a guess or a slip.',
    opportunity:
      'One chance to practise a skill. A student’s third opportunity is their third step that needs it.',
    'over-practice': 'Problems given to a student who already knows the skill.',
    'P(L₀)': 'The field’s notation for prior. It is also written P(L0) or P(init).',
    'P(T)': 'The field’s notation for learn, the transition from not knowing to knowing.',
    'P(G)': 'The field’s notation for guess.',
    'P(S)': 'The field’s notation for slip.',
    parameter: 'A number that sets how a model behaves, such as the chance of a guess.',
    PFA: 'Performance factors analysis: it forecasts from a student’s counts of successes and failures on each skill.',
    posterior:
      'Everything that is plausible for a value once the answers have been taken into account.',
    'Q-matrix':
      'A table of which skills each step needs. It is also called a skill model or a KC model.',
    'R-hat': 'A check that MCMC chains agree. It should be below 1.01.',
    replicate: 'One simulated class and its fit. The spread over many replicates shows the error.',
    residual: 'How far the answers to a step were above or below what the model forecast for them.',
    RMSE: 'The typical size of an error: the square root of the average squared error. Lower is better.',
    ROC: 'A curve of right answers caught against wrong ones mistaken for right, as the cut-off moves. Its area is the AUC.',
    seed: 'The number that fixes a simulation’s random draws, so that it can be repeated exactly.',
    skill:
      'One thing that a student either knows or does not, such as adding fractions. The field says knowledge component, or KC.',
    'standard deviation':
      'The typical distance of an estimate from its average, over many classes. It is written sd.',
    step: 'One question, or one part of a problem, that is marked right or wrong. It is also called an item.',
    threshold: 'The mastery at which a tutor stops the practice and moves on, often 95%.',
  }),
]);
