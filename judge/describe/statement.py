"""All that a problem's statement says about judging it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from judge.describe.document.sections import Sample, read_sections
from judge.describe.layout.input_block.fitting import read_input_block
from judge.describe.layout.seen_words import NamedInput
from judge.describe.rules.accounting import format_of
from judge.describe.settings.freedoms import stated_letter_case, stated_several_answers
from judge.describe.settings.limits import stated_limits
from judge.describe.settings.stated import Doubt, Setting
from judge.describe.settings.tolerance import stated_tolerances

_INTERACTIVE = re.compile(
    r"\binteractive (?:task|problem)|is interactive|インタラクティブ|対話(?:形式|式|型)"
)


@dataclass(frozen=True)
class Statement:
    format: str  # empty for an interactive problem, whose input the statement does not give
    samples: tuple[Sample, ...] = ()
    settings: tuple[Setting, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    is_interactive: bool = False

    @property
    def needs_checker(self) -> bool:
        return any(setting.key == "several_answers" for setting in self.settings)


def read_statement(text: str, cases: Sequence[NamedInput] = ()) -> Statement:
    """Read saved HTML, Markdown or a copy from a browser, in English or Japanese.

    The format fits the statement's samples and the `cases`, each a name and an input. If there is
    no such reading, this raises JudgeError.
    """
    sections = read_sections(text)
    told = (*sections.story, *sections.notes)
    if sections.has_dialogue or any(_INTERACTIVE.search(block.text) for block in told):
        return Statement("", is_interactive=True)
    inputs = [(f"sample {n}", sample.input) for n, sample in enumerate(sections.samples, 1)]
    read_layout = partial(read_input_block, sections, [*inputs, *cases])
    format = format_of(sections, read_layout, inputs, cases)
    freedoms = [*stated_tolerances(sections), *stated_letter_case(sections)]
    several_answers = stated_several_answers(sections, has_other_freedom=bool(freedoms))
    stated = [*stated_limits(sections), *freedoms, *several_answers]
    return Statement(
        format,
        sections.samples,
        settings=tuple(one for one in stated if isinstance(one, Setting)),
        doubts=tuple(one for one in stated if isinstance(one, Doubt)),
    )
