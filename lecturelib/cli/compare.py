"""`lecturelib compare`. It imports the study only when run, so that --help is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from lecturelib.study import Results


def _option(metavar: str, text: str, show_default: bool = False) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=show_default)


def _flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


Text = str | None
Texts = list[str] | None

OUT = _option("DIR", "The folder for the tables and the report.")
FILE = typer.Argument(
    metavar="[FILE]",
    help="Your own table: CSV, TSV, ARFF (any may be gzipped) or xlsx.",
)
TARGET = _option("COLUMN", "FILE's column to predict: its name, or its number from 1.")
POSITIVE = _option("VALUE", "The target's positive value; repeat it for several.")
DROP = _option("COLUMN", "A column to leave out; may be repeated.")
GROUP = _option(
    "COLUMN",
    "Keep each group, such as a patient, wholly in the training, the validation or "
    "the test part.",
)
TIME = _option("COLUMN", "Train on the past, and test on what follows.")
COSTS = _option(
    "FP,FN",
    "The costs of a false positive and a false negative, for the report's confusion "
    "matrix; by default 1,1.",
)
DRY_RUN = _flag("--dry-run", "Show how FILE is understood, and stop.")

PRESET = _option(
    "NAME",
    "quick: packaged data, under a minute. standard: eleven problems, under an hour. "
    "paper: the whole published grid, about an hour on two cores.",
    show_default=True,
)
PROBLEMS = _option("NAMES", "Such as adult,hs; by default the preset's.")
LEARNERS = _option(
    "NAMES",
    "With commas between. By default the paper's ten: SVM, ANN, LR, NB, KNN, RF, DT, "
    "BAG-DT, BST-DT and BST-STMP; for a FILE, also GBM (gradient boosting). ANN-RELU "
    "is a ReLU network trained with Adam.",
)
SCALE_OF = _option(
    "DIR", "Normalise on the scale of this finished study of the same problems."
)
TRIALS = _option("N", "Splits of each problem.", show_default=True)
SEED = _option("N", "Decides all that is random.", show_default=True)
JOBS = _option("N", "Worker processes; by default one a core.")
SCHEDULER = _option("ADDRESS", "Run on this Dask scheduler's workers.")

NO_HEADER = _flag("--no-header", "FILE has no row of column names.")
NUMERIC = _option("COLUMN", "Keep this column, as numbers.")
CATEGORICAL = _option("COLUMN", "Keep this column, as categories.")
DROP_DUPLICATES = _flag("--drop-duplicates", "Leave out repeated rows.")
DECIMAL = _option("MARK", "A point or a comma, for numbers such as 1.234.")
DATES = _option("ORDER", "day-first, month-first or year-first.")
RAGGED = _option("ACTION", "skip lines of the wrong length, or pad the short ones.")
SHEET = _option("NAME", "The workbook's sheet.")
SKIP = _option("N", "Lines above the table; by default detected.")
SEPARATOR = _option("CHARACTER", "Such as ; or tab; by default detected.")
ENCODING = _option("NAME", "Such as cp1250; by default detected.")

# The options of every comparison. All the others are about a table.
GENERAL = (
    "out",
    "preset",
    "problems",
    "learners",
    "trials",
    "seed",
    "scale_of",
    "jobs",
    "scheduler",
)


def compare(
    out: Annotated[Path, OUT],
    file: Annotated[Path | None, FILE] = None,
    target: Annotated[Text, TARGET] = None,
    positive: Annotated[Texts, POSITIVE] = None,
    drop: Annotated[Texts, DROP] = None,
    group: Annotated[Text, GROUP] = None,
    time: Annotated[Text, TIME] = None,
    costs: Annotated[Text, COSTS] = None,
    dry_run: Annotated[bool, DRY_RUN] = False,
    preset: Annotated[str, PRESET] = "quick",
    problems: Annotated[Texts, PROBLEMS] = None,
    learners: Annotated[Texts, LEARNERS] = None,
    trials: Annotated[int, TRIALS] = 5,
    seed: Annotated[int, SEED] = 0,
    scale_of: Annotated[Path | None, SCALE_OF] = None,
    jobs: Annotated[int | None, JOBS] = None,
    scheduler: Annotated[Text, SCHEDULER] = None,
    no_header: Annotated[bool, NO_HEADER] = False,
    numeric: Annotated[Texts, NUMERIC] = None,
    categorical: Annotated[Texts, CATEGORICAL] = None,
    drop_duplicates: Annotated[bool, DROP_DUPLICATES] = False,
    decimal: Annotated[Text, DECIMAL] = None,
    dates: Annotated[Text, DATES] = None,
    ragged: Annotated[Text, RAGGED] = None,
    sheet: Annotated[Text, SHEET] = None,
    skip: Annotated[int, SKIP] = 0,
    separator: Annotated[Text, SEPARATOR] = None,
    encoding: Annotated[Text, ENCODING] = None,
) -> None:
    """Compare learners, on our problems or on your table.

    If it is interrupted, the same command carries on where it stopped.

    \b
    Examples:
      lecturelib compare --out results
      lecturelib compare --preset standard --problems adult,hs --out results
      lecturelib compare customers.csv --target churned --out results
      lecturelib compare visits.csv --target ill --group patient --out results
    """
    given: dict[str, Any] = dict(locals())  # the arguments, by name
    given |= {"problems": _names(problems), "learners": _names(learners)}
    general = {name: given.pop(name) for name in GENERAL}
    about_table = {name: value for name, value in given.items() if value}
    # An empty name, as from a shell's unset variable, must not give a random split.
    about_table |= {name: "" for name in ("group", "time") if given[name] == ""}
    try:
        if file is None:
            _on_problems(general, about_table)
        else:
            _on_table(general, **about_table)
    except KeyboardInterrupt:
        typer.echo("\nStopped. Run the same command to carry on.", err=True)
        raise typer.Exit(130) from None


def _on_problems(general: dict[str, Any], about_table: dict[str, Any]) -> None:
    if about_table:
        raise ValueError(
            f"--{next(iter(about_table)).replace('_', '-')} needs a table: "
            "lecturelib compare FILE --target COLUMN --out DIR."
        )
    from lecturelib import study

    results = study.compare(**general)
    _summarise(results)
    _finish(results, general["out"])


def _on_table(
    general: dict[str, Any],
    file: Path,
    target: Text = None,
    costs: str = "1,1",
    dry_run: bool = False,
    no_header: bool = False,
    **reading: Any,
) -> None:
    if target is None:
        raise ValueError(f"Name the column of {file} to predict, with --target COLUMN.")
    for option in ("problems", "scale_of"):
        if general[option] is not None:
            raise ValueError(f"Give a FILE or --{option.replace('_', '-')}, not both.")
    if no_header:
        reading["header"] = False
    from lecturelib.study.table.comparison import TableStudy, usual_learners

    out = general["out"]
    settings = {name: general[name] for name in ("preset", "trials", "seed")}
    given = general["learners"]
    settings["learners"] = usual_learners(out) if given is None else given
    study = TableStudy(file, target, reading, **settings, costs=costs)
    print(study, flush=True)
    if not dry_run:
        results = study.carry_out(out, general["jobs"], general["scheduler"], True)
        print(f"\n{results.summary()}")
        _finish(results, out)
    elif study.dry_run(out):
        print(f"Wrote {out / 'run.json'}.")
    else:
        print(f"{out} holds results already, and is unchanged.")


def _names(options: Texts) -> Texts:
    if not options:
        return None
    return [
        name.strip() for each in options for name in each.split(",") if name.strip()
    ]


def _summarise(results: "Results") -> None:
    from lecturelib.study.results import rounded

    table = rounded(results.by_metric()).groupby("model", sort=False).head(1)
    print(
        "\nNormalised scores (0 is the baseline, 1 the best seen), at each one's best, "
        "in order of the mean over problems:"
    )
    print(
        table.reset_index().to_string(
            index=False, float_format="{:.3f}".format, na_rep="-"
        )
    )
    for problem, metrics in results.left_out().items():
        print(
            f"Left out of the means: {', '.join(metrics)} on {problem}, "
            "where no model beats the baseline by more than noise."
        )


def _finish(results: "Results", out: Path) -> None:
    if failures := results.run["failures"]:
        first = failures[0]
        print(
            f"{len(failures)} of the models failed; run.json lists them. "
            f"The first is {first['setting']}: {first['error']}"
        )
    print(f"\nOpen {out / 'report.html'}")
