"""What a reader can set. Each control has a short list of values, and no others."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Value = float | str


class Control(NamedTuple):
    """A slider if `values` are numbers, or a menu if they map names to their labels.

    With `when`, it is shown only while another control has one of the given values.
    """

    label: str
    values: Sequence[float] | Mapping[str, str]
    default: Value
    when: tuple[str, Sequence[str]] | None = None

    def described(self) -> dict[str, Any]:
        """Return the control as `Control` in the page's `types.d.ts` has it."""
        names = list(self.values.values()) if isinstance(self.values, Mapping) else None
        return self._asdict() | {"values": list(self.values), "names": names}


def settle(controls: Mapping[str, Control], given: Mapping[str, Any]) -> dict[str, Any]:
    """Check the given values, and add the default of each control that has none."""
    for name, value in given.items():
        if name not in controls:
            raise ValueError(f"{name} is not one of {', '.join(controls)}.")
        if value not in controls[name].values:
            raise ValueError(f"{name} must be one of {list(controls[name].values)}.")
    return {name: given.get(name, each.default) for name, each in controls.items()}
