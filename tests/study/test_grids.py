import numpy as np
import pytest

from lecturelib import models
from lecturelib.study import LEARNERS, grids
from lecturelib.study.learners import as_code, scores_alone, seeded


def settings(name, preset, n=4000, d=20):
    batches = grids.entrant(name, preset, n, d).batches
    return [setting for batch in batches for setting in batch.settings]


def test_the_paper_preset_is_the_published_grid():
    assert {name: len(settings(name, "paper")) for name in LEARNERS} == {
        "SVM": 11 * 11,
        "ANN": 6 * 4 * 64,
        "LR": 14,
        "NB": 3,
        "KNN": 2 * (2 * 26 + 11),
        "RF": 8,
        "DT": 10,
        "BAG-DT": 10,
        "BST-DT": 10 * 11,
        "BST-STMP": 5 * 13,
    }
    assert {each.n_neighbors for each in settings("KNN", "paper")} >= {1, 4000}


def test_the_standard_preset_has_200_settings_on_the_narrowest_problem():
    assert sum(len(settings(name, "standard", d=8)) for name in LEARNERS) >= 200


@pytest.mark.parametrize("preset", ["quick", "standard", "paper"])
@pytest.mark.parametrize("shape", [(4000, 20), (12, 1)])
def test_each_setting_has_its_own_name_which_is_code_that_makes_it(preset, shape):
    every = [each for name in grids.NAMES for each in settings(name, preset, *shape)]
    assert len({as_code(each) for each in every}) == len(every)
    scope = {name: getattr(models, name) for name in models.__all__}
    for each in every[::7]:
        assert repr(eval(as_code(each), scope)) == repr(each)


@pytest.mark.parametrize(
    "name", ["SVM", "ANN", "KNN", "BST-DT", "BST-STMP", "GBM", "ANN-RELU"]
)
def test_a_shortcut_gives_what_each_setting_gives_alone(name, blobs):
    data = blobs(rows=120)
    X, y, X_new = data.X[:80], data.y[:80], data.X[80:]
    for batch in grids.entrant(name, "standard", 80, 3).batches[:2]:
        chosen = [seeded(setting, 0) for setting in batch.settings]
        if name == "SVM":  # two solutions agree only as far as they are converged
            chosen = [setting.set_params(tol=1e-9) for setting in chosen]
        together = list(batch.shortcut(chosen, X, y, X_new))
        alone = [scores_alone(setting, X, y, X_new) for setting in chosen]
        np.testing.assert_allclose(together, alone, atol=1e-6)
