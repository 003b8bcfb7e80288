"""Any form of a statement, sorted into its sections."""

import re
from collections import defaultdict
from dataclasses import dataclass

from judge.describe.page.copied import copied_blocks
from judge.describe.page.headings import section_of
from judge.describe.page.markup import Block, html_blocks, markdown_blocks, spelt_out
from judge.errors import JudgeError

MAX_STATEMENT_BYTES = 4 << 20
# Real sections are under 10,000 characters. Only samples and a page's markup are ever long.
_MAX_SECTION_CHARACTERS = 40_000
_MAX_LINES = 30_000
_MAX_TAGS = 400_000


@dataclass(frozen=True)
class Sample:
    input: str
    answer: str


@dataclass(frozen=True)
class Sections:
    """All text is in the plain spelling of `notation`."""

    header: str
    story: str
    constraints: tuple[str, ...]
    input: tuple[Block, ...]
    output: str
    explanations: str
    samples: tuple[Sample, ...]
    has_dialogue: bool
    is_plain_text: bool


def read_sections(text: str) -> Sections:
    if len(text.encode(errors="replace")) > MAX_STATEMENT_BYTES:
        raise JudgeError("The statement is larger than 4 MiB. Give the page of one problem.")
    text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}").replace("\r\n", "\n")
    blocks, is_plain_text = _blocks(text)
    versions = _versions(blocks)
    # A saved page holds the statement in Japanese and then, if there is one, in English.
    found = max(reversed(versions), key=lambda version: "input" in version)
    drawn = [
        Block(block.kind, spelt_out(block.text, keep_spaces=block.kind == "pre"))
        for block in _bounded(found["input"])
    ]
    inputs, answers = (
        [block.text.removeprefix("\n").rstrip() + "\n" for block in found[name]]
        for name in ("sample input", "sample output")
    )
    return Sections(
        header=" ".join(block.text[:200] for block in versions[0]["header"]),
        story="\n".join(_paragraphs(found["story"] + found["notes"])),
        constraints=tuple(_paragraphs(found["constraints"])),
        input=tuple(drawn),
        output="\n".join(_paragraphs(found["output"])),
        explanations=" ".join(block.text for block in found["explanation"]),
        samples=tuple(Sample(*pair) for pair in zip(inputs, answers, strict=False)),
        has_dialogue=bool(found["dialogue"]),
        is_plain_text=is_plain_text,
    )


def _blocks(text: str) -> tuple[list[Block], bool]:
    """The blocks, and whether they were found in plain text."""
    if text.count("\n") > _MAX_LINES or text.count("<") > _MAX_TAGS:
        raise JudgeError(
            f"The statement has more than {_MAX_LINES:,} lines or {_MAX_TAGS:,} tags. "
            "Give the page of one problem."
        )
    if re.search(r"^#{1,4} *(Input|入力|Constraints|制約)", text, re.MULTILINE | re.IGNORECASE):
        return markdown_blocks(text), False
    if re.search(r"<h[1-5][ >]", text, re.IGNORECASE):
        return html_blocks(text), False
    return copied_blocks(text), True


def _versions(blocks: list[Block]) -> list[defaultdict[str, list[Block]]]:
    """The blocks of each section, for each language in which the statement is given."""
    versions: list[defaultdict[str, list[Block]]] = [defaultdict(list)]
    section = "header"
    for block in blocks:
        if block.kind == "heading":
            named = section_of(block.text)
            if named == "story" and "story" in versions[-1]:
                versions.append(defaultdict(list))
            if named == "constraints" and section == "input" and "constraints" in versions[-1]:
                named = "output"
            if named == "sample output" and len(versions[-1][named]) >= len(
                versions[-1]["sample input"]
            ):
                named = "explanation"
            if named or section != "header":
                section = named or "notes"
        elif not section.startswith("sample"):
            versions[-1][section].append(block)
        elif block.kind == "pre":
            versions[-1][section].append(block)
            section = "explanation"
    return versions


def _paragraphs(blocks: list[Block]) -> list[str]:
    return [" ".join(spelt_out(block.text).split()) for block in _bounded(blocks)]


def _bounded(blocks: list[Block]) -> list[Block]:
    if sum(len(block.text) for block in blocks) > _MAX_SECTION_CHARACTERS:
        raise JudgeError(
            f"A section of the statement is longer than {_MAX_SECTION_CHARACTERS:,} characters. "
            "Give the page of one problem."
        )
    return blocks
