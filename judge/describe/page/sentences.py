"""Splitting a paragraph into sentences."""

import re
from collections.abc import Iterable

from judge.describe.page.markup import Block

# Longer text is cut into pieces, as some patterns take time that grows faster than its length.
_MAX_SENTENCE = 800
_SENTENCE_END = re.compile(
    r"(?<=[^\s,.][.?!])(?<!i\.e\.)(?<!e\.g\.)(?<!Mr\.) +(?=\(?[A-Z`])(?!\((?:Added|Fixed))"
    r"|(?<=[a-z]\.\)) +(?=[A-Z`])|(?<=。)(?!\))|(?<=。\))|(?<=[ぁ-鿿][.?])(?!\))|\n"
)


def split_sentences(paragraph: str) -> list[str]:
    sentences = (" ".join(text.split()) for text in _SENTENCE_END.split(paragraph))
    return [
        sentence[start : start + _MAX_SENTENCE]
        for sentence in sentences
        if sentence.strip(" .")
        for start in range(0, len(sentence), _MAX_SENTENCE)
    ]


def sentences_of(blocks: Iterable[Block]) -> list[str]:
    paragraphs = (block.text for block in blocks if block.kind != "heading")
    return [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)]
