"""What the tests of the playground share."""

from pathlib import Path

import numpy as np

from lecturelib.playground import page, presets

TEXT = (Path(__file__).parents[2] / "book" / "playground.md").read_text("utf-8")
PRESETS = presets.read_presets(TEXT)


def job_of(learner, points=None, options=(), **settings):
    scene = presets.scene({"learner": learner, **settings}, **dict(options))
    (job,) = presets.jobs(scene | {"points": points})
    return job


def trained(job):
    page.FITS.clear()
    fit = page.fit_for(job)
    while not fit.done:
        fit.advance()
    return fit


def examples(job):
    table = np.array(job["points"])
    return table[:, :2], table[:, 2].astype(int)
