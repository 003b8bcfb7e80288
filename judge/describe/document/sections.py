"""Any form of a statement, sorted into its sections and cut into sentences."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from judge.describe.document.copied import copied_blocks
from judge.describe.document.headings import section_of
from judge.describe.document.markup import Passage, html_blocks, markdown_blocks, spelt_out
from judge.errors import JudgeError

MAX_STATEMENT_BYTES = 4 << 20
# Real sections are under 10,000 characters. Only samples and a page's markup are ever long.
_MAX_SECTION_CHARACTERS = 40_000
_MAX_LINES = 30_000
_MAX_TAGS = 400_000
_ATCODER_SCORE = re.compile(r"(?:Score|配点) ?[:\uff1a]")
_HEADER_BLOCKS, _HEADER_CHARACTERS = 100, 2000
# Longer text is cut into pieces, as some patterns take time that grows faster than its length.
_MAX_SENTENCE = 800
_SENTENCE_END = re.compile(
    r"(?<=[^\s,.][.?!])(?<!i\.e\.)(?<!e\.g\.)(?<!Mr\.) +(?=\(?[A-Z`])(?!\((?:Added|Fixed))"
    r"|(?<=[a-z]\.\)) +(?=[A-Z`])|(?<=。)(?!\))|(?<=。\))|(?<=[ぁ-鿿][.?])(?!\))|\n"
)


@dataclass(frozen=True)
class Sample:
    input: str
    answer: str | None  # None if it is missing, or its end is in doubt


@dataclass(frozen=True)
class Sections:
    """All text is in the plain spelling of `notation`."""

    header: tuple[Passage, ...]  # what stands above the first heading
    story: tuple[Passage, ...]
    notes: tuple[Passage, ...]  # the Notes, and any section with an unknown heading
    constraints: tuple[Passage, ...]
    input: tuple[Passage, ...]
    output: tuple[Passage, ...]
    explanations: str  # those of the samples, in their original spelling
    samples: tuple[Sample, ...]
    has_dialogue: bool
    has_latex: bool  # otherwise its formulas were typed or copied
    # AtCoder's editors say every restriction again in the Constraints. Other authors may not.
    repeats_restrictions: bool


def read_sections(text: str) -> Sections:
    if len(text.encode(errors="replace")) > MAX_STATEMENT_BYTES:
        raise JudgeError("The statement is larger than 4 MiB. Give the page of one problem.")
    text = re.sub("\r\n?", "\n", text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}"))
    versions = _versions(_blocks(text))
    # A saved page holds the statement in Japanese and then, if there is one, in English.
    found = max(reversed(versions), key=lambda version: "input" in version)
    # A page's menus may be long, and the limits stand just above the statement.
    header = [replace(b, text=b.text[:_HEADER_CHARACTERS]) for b in versions[0]["header"]]
    explanations = "\n".join(block.text for block in found["explanation"] if block.kind != "pre")
    return Sections(
        header=_paragraphs(header[-_HEADER_BLOCKS:]),
        story=_paragraphs(_bounded(found["story"])),
        notes=_paragraphs(_bounded(found["notes"])),
        constraints=_paragraphs(_bounded(found["constraints"])),
        input=tuple(map(_spelt, _bounded(found["input"]))),
        output=_paragraphs(_bounded(found["output"])),
        explanations=explanations[:_MAX_SECTION_CHARACTERS],
        samples=_samples(found["samples"]),
        has_dialogue=bool(found["dialogue"]),
        has_latex=any("$" in block.text for block in found["constraints"]),
        repeats_restrictions=any(_ATCODER_SCORE.search(block.text) for block in header),
    )


def _blocks(text: str) -> list[Passage]:
    if text.count("\n") > _MAX_LINES or text.count("<") > _MAX_TAGS:
        raise JudgeError(
            f"The statement has more than {_MAX_LINES:,} lines or {_MAX_TAGS:,} tags. "
            "Give the page of one problem."
        )
    if re.search(r"^#{1,4} *(Input|入力|Constraints|制約)", text, re.MULTILINE | re.IGNORECASE):
        return markdown_blocks(text)
    if re.search(r"<h[1-5][ >]", text, re.IGNORECASE):
        return html_blocks(text)
    return copied_blocks(text)


def _versions(blocks: list[Passage]) -> list[defaultdict[str, list[Passage]]]:
    """The blocks of each section, for each language in which the statement is given.

    "samples" holds the heading of each input and answer, under its section's name, and its text.
    """
    versions: list[defaultdict[str, list[Passage]]] = [defaultdict(list)]
    section = "header"
    for block in blocks:
        named = section_of(block.text) if block.kind == "heading" else None
        if named == "story" and "story" in versions[-1] and "input" in versions[-1]:
            versions.append(defaultdict(list))
        version = versions[-1]
        if named == "constraints" and section == "input" and "constraints" in version:
            named = "output"
        if named in ("input", "output") and "input" in version and "output" in version:
            named = "examples"  # as on Codeforces, where samples have these headings too
        if named:
            section = named
            if named.startswith("sample"):
                version["samples"].append(Passage("heading", named))
        elif block.kind == "heading" and section not in ("header", "constraints"):
            section = "notes"
            version[section].append(block)
        elif not section.startswith("sample"):
            version[section].append(block)
        elif block.kind == "pre":
            version["samples"].append(block)
            section = "explanation"
    return versions


def _samples(blocks: list[Passage]) -> tuple[Sample, ...]:
    samples: list[Sample] = []
    for heading, block in pairwise(blocks):
        if block.kind != "pre":
            continue
        text = block.text.removeprefix("\n").rstrip() + "\n"
        if heading.text == "sample input":
            samples.append(Sample(text, None))
        elif samples and samples[-1].answer is None:
            samples[-1] = Sample(samples[-1].input, text)
    return tuple(samples)


def _spelt(block: Passage) -> Passage:
    return Passage(block.kind, spelt_out(block.text, keep_spaces=block.kind == "pre"))


def _paragraphs(blocks: list[Passage]) -> tuple[Passage, ...]:
    """With each passage on one line. The lines of a preformatted block are the items of a list."""
    paragraphs = []
    for block in blocks:
        text = spelt_out(block.text)
        if block.kind == "pre":
            paragraphs += [Passage("item", " ".join(line.split())) for line in text.split("\n")]
        else:
            paragraphs.append(replace(block, text=" ".join(text.split())))
    return tuple(block for block in paragraphs if block.text)


def _bounded(blocks: list[Passage]) -> list[Passage]:
    if sum(len(block.text) for block in blocks) > _MAX_SECTION_CHARACTERS:
        raise JudgeError(
            f"A section of the statement is longer than {_MAX_SECTION_CHARACTERS:,} characters. "
            "Give the page of one problem."
        )
    return blocks


def split_sentences(paragraph: str) -> list[str]:
    sentences = (" ".join(text.split()) for text in _SENTENCE_END.split(paragraph))
    return [
        sentence[start : start + _MAX_SENTENCE]
        for sentence in sentences
        if sentence.strip(" .")
        for start in range(0, len(sentence), _MAX_SENTENCE)
    ]


def sentences_of(blocks: Iterable[Passage]) -> list[str]:
    paragraphs = (block.text for block in blocks if block.kind != "heading")
    return [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)]
