"""Which inputs a search tries, and which become cases."""

from itertools import islice

from judge.formats.input.validator import parse_input
from judge.formats.parser import parse_format
from judge.search.candidate import Candidate, Origin
from judge.search.guesses import Guesses
from judge.search.rounds import Rounds
from judge.search.supply import Supply, hints_in
from judge.search.trial import Trial
from judge.search.variety import Variety


def searched(format, count, *, samples=(), hints=None):
    """The first inputs of a search."""
    format = parse_format(format, "format")
    samples = [parse_input(format, sample, "sample") for sample in samples]
    rounds = Rounds(Supply(Guesses(format), samples, 1, hints), None, compares=True)
    return [job(None).text for job in islice(rounds.jobs(), count)]


def test_the_numbers_that_a_program_mentions_are_tried(tmp_path):
    (tmp_path / "a.py").write_text("print(int(input()) in (86413579, 7 ** 9))")
    hints = hints_in([str(tmp_path / "a.py")])
    assert {"86413579\n", "40353607\n"} <= set(searched("x; 1 <= x <= 10^9", 150, hints=hints))


def test_the_words_that_a_program_mentions_are_tried(tmp_path):
    (tmp_path / "a.py").write_text("print('chokudai' in input())")
    made = searched('S; string(S, "a-z", 20)', 150, hints=hints_in([str(tmp_path / "a.py")]))
    assert any("chokudai" in text for text in made)


def test_the_neighbours_of_a_case_are_tried():
    assert "86413580\n" in searched("x; 1 <= x <= 10^9", 300, samples=["86413579"])


def test_the_first_inputs_are_tiny():
    made = searched("N; A[N]; 1 <= N <= 10^4; 1 <= A <= 10^9", 12)
    assert max(int(word) for text in made for word in text.split()) < 200


def test_medium_and_large_inputs_come_in_the_first_round():
    made = searched("N; A[N]; 1 <= N <= 10^4; 1 <= A <= 10^9", 280)
    sizes = [int(text.split()[0]) for text in made]
    assert any(100 < size < 2000 for size in sizes)
    assert sizes.count(10**4) >= 3


def test_a_rare_answer_is_chosen_before_many_common_ones():
    def trial(number, answer):
        return Trial(Candidate(f"{number}\n", Origin.SMALL, "random"), answer=answer)

    trials = [trial(number, b"Yes" if number == 777 else b"No") for number in range(100, 1000)]
    chosen = islice(Variety([]).most_novel_first(trials), 2)
    assert [one.answer for one in chosen] == [b"No", b"Yes"]
