"""What an experiment is: variants of a compiler command, and the figures to compare them by."""

from dataclasses import dataclass
from enum import Enum, auto

ALLOCATION = ("spill_code", "spill_stores", "reloads", "copies", "constants", "saves",
              "instructions")
EXECUTED = (*ALLOCATION, "restores")
COSTS = ("compile_seconds", "code_bytes")


class Chart(Enum):
    BARS = auto()  # one for each variant
    LINES = auto()  # one for each series, through its settings
    GAIN = auto()  # the first metric against compile time


@dataclass(frozen=True)
class Variant:
    command: str  # as Compiler.parse takes it
    setting: str
    series: str = ""
    own_steps: tuple[str, ...] = ()  # those that the variant is about, if their time is wanted

    @property
    def label(self) -> str:
        return f"{self.series}, {self.setting}" if self.series else self.setting


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    baseline: Variant  # one of the variants
    variants: list[Variant]
    metrics: tuple[str, ...]  # the first is also shown program by program
    plotted: tuple[str, ...]
    chart: Chart = Chart.BARS
    setting_name: str = ""

    def metrics_of(self, variant: Variant) -> tuple[str, ...]:
        """A step's time is too small a part of the whole to be found as a difference, so it comes
        from the statistics of the baseline."""
        steps = [step for other in self.variants for step in other.own_steps]
        return self.metrics + tuple(f"seconds.{step}" for step in steps if variant == self.baseline)
