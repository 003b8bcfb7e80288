"""One statement gives one reading, however it was saved."""

import re

import pytest
from written_statements import markdown

from judge.describe.document.sections import Sample
from judge.describe.statement import read_statement

FORMAT = """N M
A[N]

1 <= N <= 2e5
0 <= M <= N*(N-1)/2
A != M
"""
ENGLISH = r"""<h3>Problem Statement</h3><p>Light the lamps.</p>
<h3>Constraints</h3><ul><li><var>1 \le N \le 2\times 10^5</var></li>
<li><var>0 \le M \le \frac{N(N-1)}{2}</var></li><li><var>A_i \ne M</var></li></ul>
<h3>Input</h3><p>Read it in the following format:</p>
<pre><var>N</var> <var>M</var>
<var>A_1</var> <var>\dots</var> <var>A_N</var>
</pre><h3>Output</h3><p>Print them.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>2 1
4 4
</pre><h3>Sample Output 1</h3><pre>4
4
</pre><p><var>N</var> lamps are lit:</p><pre>**</pre>"""
JAPANESE = (
    ENGLISH.replace("Problem Statement", "問題文")
    .replace("Constraints", "制約")
    .replace("Sample Input", "入力例")
    .replace("Sample Output", "出力例")
    .replace("Input", "入力")
    .replace("Output", "出力")
)
LIMITS = "Time Limit: 2.5 sec / Memory Limit: 256 MiB\n"
DRAWN = (
    r'<var><span class="katex"><span class="katex-mathml"><math><mi>x</mi>'
    r'<annotation encoding="application/x-tex">\1</annotation></math></span>'
    r'<span class="katex-html">x</span></span></var>'
)
# Chromium's copy. What stands between « and » is the MathML, which not every copy has.
COPY = """Problem Statement
Light the lamps.

Constraints
«1|≤|𝑁|≤|2|×|10|5|»1≤N≤2×10 |5| |«0|≤|𝑀|≤|𝑁|(|𝑁|−|1|)|2|»0≤M≤ |2|N(N−1)|\u200b| \
|«𝐴|𝑖|≠|𝑀|»A |i|\u200b| |\ue020|=M
Input
Read it in the following format:

«𝑁|»N «|𝑀|»M
«𝐴|1|»A |1|\u200b|  «|…|»… «|𝐴|𝑁|»A |N|\u200b| |Output
Print them.

Sample Input 1 Copy
Copy
2 1
4 4
Sample Output 1 Copy
Copy
4
4
«𝑁|»N lamps are lit:
""".replace("|", "\n")
FORMS = {
    "page": ENGLISH,
    "japanese page": JAPANESE,
    "both languages": JAPANESE + ENGLISH,
    "page after KaTeX": re.sub("<var>(.*?)</var>", DRAWN, ENGLISH),
    "copy": re.sub("«[^»]*»", "", COPY),
    "copy with MathML": re.sub("[«»]", "", COPY),
    "copy that an editor trimmed": re.sub("(?m) +$", "", re.sub("«[^»]*»", "", COPY)),
    "copy on Windows": re.sub("[«»]", "", COPY).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(form):
    statement = read_statement("\ufeff" + LIMITS + FORMS[form])
    assert statement.format == FORMAT
    assert statement.samples == (Sample("2 1\n4 4\n", "4\n4\n"),)
    settings = {setting.key: setting.value for setting in statement.settings}
    assert settings == {"time_limit": 2.5, "memory_limit": 256}


def test_plain_text_as_typed():
    text = "Constraints\n1 <= N <= 10^5\n0 <= A_i < N\n\nInput\nN\nA_1 A_2 ... A_N\n"
    assert read_statement(text).format == "N\nA[N]\n\n1 <= N <= 10^5\n0 <= A < N\n"


def test_an_interactive_problem_has_no_format():
    statement = read_statement(markdown("N", samples=["1"], story="This is an interactive task."))
    assert (statement.is_interactive, statement.format, statement.samples) == (True, "", ())
