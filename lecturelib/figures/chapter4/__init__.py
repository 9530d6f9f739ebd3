"""The drawings of chapter 4: multilayer perceptrons and backpropagation."""

from lecturelib.figures.chapter4.adam import adam_explorer, first_steps, rate_search
from lecturelib.figures.chapter4.diagrams import (
    TINY,
    backprop_explorer,
    delta_flow,
    layers,
)
from lecturelib.figures.chapter4.digits import digit_errors, first_layer_weights
from lecturelib.figures.chapter4.dropout import (
    dropout_curves,
    dropout_explorer,
    dropout_masks,
)
from lecturelib.figures.chapter4.graphs import (
    computational_graph,
    graph_explorer,
    memory_by_depth,
)
from lecturelib.figures.chapter4.planes import (
    boundaries,
    hidden_planes,
    unit_outputs,
    xor_explorer,
)
from lecturelib.figures.chapter4.training import (
    activations,
    delta_sizes,
    descent_curves,
    digit_curves,
    overfitting,
    sum_of_sigmoids,
    xor_losses,
)

__all__ = [
    "TINY",
    "activations",
    "adam_explorer",
    "backprop_explorer",
    "boundaries",
    "computational_graph",
    "delta_flow",
    "delta_sizes",
    "descent_curves",
    "digit_curves",
    "digit_errors",
    "dropout_curves",
    "dropout_explorer",
    "dropout_masks",
    "first_layer_weights",
    "first_steps",
    "graph_explorer",
    "hidden_planes",
    "layers",
    "memory_by_depth",
    "overfitting",
    "rate_search",
    "sum_of_sigmoids",
    "unit_outputs",
    "xor_explorer",
    "xor_losses",
]
