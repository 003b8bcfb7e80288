"""Small statements in AtCoder's style, written for these tests."""

from judge.describe.statement import read_statement

HEADINGS = {
    "en": ("Problem Statement", "Constraints", "Input", "Output"),
    "ja": ("問題文", "制約", "入力", "出力"),
}


def markdown(drawn, constraints=(), samples=(), story="Count.", after="", output="", language="en"):
    """In `drawn`, a slash ends a line, and two slashes end a block. In a sample, a slash too."""
    heads = HEADINGS[language]
    blocks = [
        "\n>\n".join("> " + " ".join(f"${word}$" for word in line.split()) for line in lines)
        for lines in (block.split(" / ") for block in drawn.split(" // "))
    ]
    parts = [
        f"## {heads[0]}\n\n{story}",
        f"## {heads[1]}\n\n" + "\n".join(f"- {constraint}" for constraint in constraints),
        f"## {heads[2]}\n\n" + "\n\nEach is in the following format:\n\n".join(blocks),
        after,
        f"## {heads[3]}\n\n{output or 'Print the answer.'}",
    ]
    for number, sample in enumerate(samples, 1):
        parts.append(f"```input{number}\n{case(sample)}```\n\n```output{number}\n0\n```")
    return "\n\n".join(parts) + "\n"


def case(lines):
    return lines.replace(" / ", "\n") + "\n"


def lines_and_rules(format_text):
    lines, _, rules = format_text.partition("\n\n")
    return lines.strip().split("\n"), rules.splitlines()


def described(*arguments, **options):
    return lines_and_rules(read_statement(markdown(*arguments, **options)).format)
