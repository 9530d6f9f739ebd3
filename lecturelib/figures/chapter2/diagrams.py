"""Where the loss enters a classifier."""

from lecturelib.figures import diagram, style
from lecturelib.figures.panels import Panels

LOSS_FILL = style.tint(style.ORANGE, 0.35)


def decision_pipeline() -> Panels:
    """Draw the way from one apple's measurements to an action."""
    figure = Panels(
        height=2.5,
        alt="The inputs go through a model to posteriors. These and the loss give a "
        "risk for each action, and the action with the lowest risk is taken.",
    )
    (ax,) = figure.axes
    diagram.blank(ax, (0, 8.8), (0, 4.9))
    boxes = [
        ((0.85, 3.7), "inputs\n$\\mathbf{x}$", "white"),
        ((4.3, 3.7), "posteriors\nsound 0.40\nbruised 0.35\nrotten 0.25", "white"),
        ((0.85, 1.0), "loss\n$\\lambda_{ij}$", LOSS_FILL),
        ((4.3, 1.0), "risks\nsell 1.60\njuice 1.70\ndiscard 1.55", "white"),
        ((7.8, 1.0), "action\ndiscard", "white"),
    ]
    for at, text, fill in boxes:
        diagram.box(ax, at, text, fill=fill, fontsize=10)
    diagram.arrow(ax, (1.5, 3.7), (3.25, 3.7))
    diagram.label(ax, (2.35, 4.0), "model", style="italic")
    diagram.arrow(ax, (4.3, 2.85), (4.3, 1.85))
    diagram.label(ax, (4.45, 2.35), "expected loss", style="italic", ha="left")
    diagram.arrow(ax, (1.35, 1.0), (3.25, 1.0))
    diagram.arrow(ax, (5.35, 1.0), (7.08, 1.0))
    diagram.label(ax, (6.2, 1.3), "lowest", style="italic")
    return figure


def two_routes() -> Panels:
    """Draw the loss entering after training, and before it."""
    figure = Panels(
        2,
        height=2.5,
        alt="Two chains from training data to a decision. In the first the loss sets "
        "the threshold, at the end. In the second it weights the examples, at the "
        "start.",
    )
    routes = [
        ("shift the decision", "equal weights", r"flag if $f \geq \theta$", 2),
        ("weight the training", "weighted by cost", r"flag if $f \geq 1/2$", 0),
    ]
    for ax, (title, data, rule, entry) in zip(figure.axes, routes, strict=True):
        diagram.blank(ax, (0, 7), (0, 4.4))
        steps = [
            (3.7, f"examples,\n{data}"),
            (2.0, r"fit $f(\mathbf{x})$"),
            (0.5, rule),
        ]
        for height, text in steps:
            diagram.box(ax, (4.4, height), text)
        diagram.arrow(ax, (4.4, 3.17), (4.4, 2.36))
        diagram.arrow(ax, (4.4, 1.64), (4.4, 0.86))
        level = steps[entry][0]
        diagram.box(ax, (1.1, level), "loss", fill=LOSS_FILL)
        diagram.arrow(ax, (1.55, level), (3.4 if entry else 2.95, level))
        ax.set_title(title)
    return figure
