"""Best-LR (Gervet, Koedinger, Schneider & Mitchell 2020) with scikit-learn.

sklearn_best_lr.py FILE   FILE is JSON: each answer's student, item, skill, correct and heldOut.
Prints the CPU seconds of the fit alone, and the forecasts of the held-out answers.
"""

import json
import sys
import time
from collections import defaultdict

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression


def features(answers):
    """The item, the skill, and log(1 + n) of earlier attempts and successes: by skill, item and overall."""
    columns, counts, cells = {}, defaultdict(lambda: [0, 0]), []
    for row, (student, item, skill, correct) in enumerate(answers):
        values = {("item", item): 1, ("skill", skill): 1}
        for weight, scope in [(skill, ("skill", skill)), ("item", ("item", item)), ("all", "all")]:
            earlier = counts[student, scope]
            values["attempts", weight], values["successes", weight] = np.log1p(earlier)
            earlier[0] += 1
            earlier[1] += correct
        cells += [(v, row, columns.setdefault(key, len(columns))) for key, v in values.items() if v]
    value, row, column = zip(*cells)
    return csr_matrix((value, (row, column)))


with open(sys.argv[1]) as file:
    data = json.load(file)
x = features(zip(data["student"], data["item"], data["skill"], data["correct"]))
y, held_out = np.array(data["correct"]), np.array(data["heldOut"])
train = x[~held_out], y[~held_out]
began = time.process_time()
model = LogisticRegression(C=1, max_iter=1000).fit(*train)
seconds = time.process_time() - began
print(json.dumps({"seconds": seconds, "forecasts": model.predict_proba(x[held_out])[:, 1].tolist()}))
