"""The experiments that have names, and those that users make from flags."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable

from bench.build import Compiler
from bench.lab.experiment import ALLOCATION, COSTS, Chart, Experiment, Variant
from bench.measure import Failure, measure

REGISTER_COUNTS = (6, 8, 10, 12, 16)
GRAPH_ALLOCATORS = ("coloring", "briggs")
SSA_CONSTRUCTION = "inline.scalars"  # without it, the other steps would see only memory
NEEDED_STEPS = ("inline.varargs", "sccp.questions")  # these run even if they are left out
PROFILE_STEPS = ("inline.indirect", "loop.stride")  # these do nothing without a profile


@functools.cache
def ask_huecc(flag: str) -> str:
    return measure([Compiler.parse("huecc").command[0], flag]).output


def choices_of(flag: str, allocator: str = "") -> dict[str, str]:
    """The values that --help lists, the default first, so a new allocator joins in by itself.
    Each maps to its flag. The default needs none, which lets experiments share their results."""
    pattern = rf"^ +--{flag}=(\S+)\s+.*\(default: ([\w-]+)(?:, but (\S+) for {allocator}\))?"
    found = re.search(pattern, ask_huecc("--help"), re.M)
    if not found:
        raise Failure(f"huecc --help lists no choices for --{flag}=")
    default = found[3] or found[2]
    others = [value for value in found[1].split("|") if value != default]
    return {default: "", **{value: f"--{flag}={value}" for value in others}}


def all_steps() -> list[str]:
    return [name for name in ask_huecc("--help=passes").split() if "." in name]


def steps_by_pass() -> dict[str, list[str]]:
    steps = [step for step in all_steps() if step not in (SSA_CONSTRUCTION, *NEEDED_STEPS)]
    return {name: list(group) for name, group in itertools.groupby(steps, pass_of)}


def pass_of(step: str) -> str:
    return step.partition(".")[0]


def huecc(*flags: str) -> str:
    return " ".join(["huecc", *filter(None, flags)])


def skipping(steps: Iterable[str]) -> str:
    return "--skip=" + ",".join(steps)


def allocators() -> Experiment:
    variants = [
        Variant(huecc(flag, f"--registers={count}" if count < 16 else ""), str(count), name)
        for name, flag in choices_of("regalloc").items() for count in REGISTER_COUNTS]
    return Experiment("allocators", "Allocators against the number of registers",
                      variants[len(REGISTER_COUNTS) - 1], variants, ALLOCATION + COSTS,
                      ("spill_code", "instructions"), Chart.LINES, "K")


def variants_of(allocator: str, choices: dict[str, str]) -> list[Variant]:
    return [Variant(huecc(choices_of("regalloc")[allocator], flag), name, allocator)
            for name, flag in choices.items()]


def spilling() -> Experiment:
    variants = []
    for allocator in GRAPH_ALLOCATORS:
        choices = choices_of("spill", allocator)
        if allocator == "briggs":
            del choices["next-use"]  # it spills a value everywhere
        choices["profile"] += " -fprofile-use"
        # A profile changes inlining and layout too, so the heuristic has to be told from those.
        choices[f"{next(iter(choices))} with a profile"] = "-fprofile-use"
        variants += variants_of(allocator, choices)
    return Experiment("spilling", "Spill heuristics", variants[0], variants, ALLOCATION,
                      ("spill_code", "instructions"))


def coalescing() -> Experiment:
    variants = [variant for allocator in GRAPH_ALLOCATORS
                for variant in variants_of(allocator, choices_of("coalesce", allocator))]
    return Experiment("coalescing", "Coalescing strategies", variants[0], variants,
                      ("copies", "spill_code", "instructions", *COSTS), ("copies", "instructions"))


def passes_alone() -> Experiment:
    passes = steps_by_pass()
    steps = [step for group in passes.values() for step in group]
    variants = [Variant(huecc(skipping(steps)), "none"),
                *(Variant(huecc(skipping(step for step in steps if step not in group)), name)
                  for name, group in passes.items()),
                Variant(huecc(), "all")]
    return Experiment("passes-alone", "Each pass alone, on SSA form", variants[0], variants,
                      ("instructions", "spill_code", *COSTS), ("instructions",), Chart.GAIN)


def passes_left_out() -> Experiment:
    variants = [Variant(huecc(), "all"),
                *(Variant(huecc(skipping(steps)), f"no {name}")
                  for name, steps in steps_by_pass().items())]
    return Experiment("passes-left-out", "Each pass left out", variants[0], variants,
                      ("instructions", "spill_code", *COSTS), ("instructions",), Chart.GAIN)


def leaving_out(name: str, title: str, steps: Iterable[str], flag: str = "") -> Experiment:
    variants = [Variant(huecc(flag), "all"),
                *(Variant(huecc(flag, skipping([step])), f"no {step}", own_steps=(step,))
                  for step in steps)]
    return Experiment(name, title, variants[0], variants,
                      ("instructions", "spill_code"), ("instructions",))


def steps_left_out() -> Experiment:
    others = (SSA_CONSTRUCTION, *NEEDED_STEPS, *PROFILE_STEPS)
    steps = [step for step in all_steps() if step not in others]
    return leaving_out("steps-left-out", "Each step left out", steps)


def profile_steps() -> Experiment:
    return leaving_out("profile-steps", "Each step that needs a profile left out", PROFILE_STEPS,
                       "-fprofile-use")


def ssa() -> Experiment:
    variants = [Variant(huecc(flag), name) for name, flag in choices_of("ssa").items()]
    return Experiment("ssa", "The three kinds of SSA", variants[0], variants,
                      ("ssa.phis", "passes.phis_left", "instructions", *COSTS),
                      ("ssa.phis",))


CATALOG: dict[str, Callable[[], Experiment]] = {
    make.__name__.replace("_", "-"): make for make in
    (allocators, spilling, coalescing, passes_alone, passes_left_out, steps_left_out,
     profile_steps, ssa)
}


def own_experiment(commands: list[str], varied: list[str], metrics: tuple[str, ...]) -> Experiment:
    """Each command with each combination of the varied flags, such as "registers=6,8"."""
    axes = [[(command, command) for command in commands or ["huecc"]]]
    for text in varied:
        flag, _, values = text.partition("=")
        axes.append([(f"--{flag}={value}", value) for value in values.split(",")])
    variants = []
    for combination in itertools.product(*axes):
        *series, setting = [label for _, label in combination]
        variants.append(Variant(" ".join(words for words, _ in combination), setting,
                                ", ".join(series[len(commands) < 2:])))
    is_numeric = all(variant.setting.isdigit() for variant in variants)
    return Experiment("own", "Your experiment", variants[0], variants, metrics, metrics[:1],
                      Chart.LINES if is_numeric else Chart.BARS,
                      varied[-1].partition("=")[0] if varied else "")
