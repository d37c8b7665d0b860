import pytest

import grundy
from grundy.problems import find_problem
from grundy.reader import Reader

CLEAN = {
    "agc017d": "3\n1 2\n3 2\n",
    "hdu3590": "1\n2\n1 2\n",
    "lightoj1355": "1\n3\n0 1 7\n2 1 1\n",
    "cf455b": "2 2\na\nba\n",
    "hackenbush": "3 3\n1 2\n1 2\n2 3\n",
    "poj3710": "1\n2 1\n1 2\n1\n1 0\n",
}
SPELLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "blank lines": lambda text: "\n" + text.replace("\n", "  \n\n"),
    "no last newline": str.rstrip,
    "one line": lambda text: " ".join(text.split()),
    "one token a line": lambda text: "\n".join(text.split()),
}
REFUSALS = [
    ("hackenbush", "", "1: the input is empty"),
    ("poj3710", " \n\n", "1: the input is empty"),
    ("hackenbush", "3 2\n1 2\n2\n\n", "3: the input ends where a vertex should follow"),
    ("hackenbush", "2 1\n1 2\n1 2\n", "3: too many items: '1'"),
    ("hackenbush", "2 1\r\n1 x\r\n", "2: a vertex must be a whole number, not 'x'"),
    ("hackenbush", "2 1\r1 2.0\r", "2: a vertex must be a whole number, not '2.0'"),
    ("hackenbush", "2 1\n1 1_0", "2: a vertex must be a whole number"),
    ("hackenbush", "2 1\n1 \u0662", "2: a vertex must be a whole number, not '\\u0662'"),
    ("hackenbush", "2 1\n1 3", "2: a vertex must be at most 2, not 3"),
    ("hackenbush", "2 1\n0 1", "2: a vertex must be at least 1, not 0"),
    ("hackenbush", "2 1\n1 4294967298", "2: a vertex must be at most 2, not 4294967298"),
    ("hackenbush", "2 1\n1 18446744073709551618", "2: a vertex must be at most 2"),
    ("hackenbush", "0 0", "1: the number of vertices must be at least 1"),
    ("hackenbush", "2 -1", "1: the number of edges must be at least 0"),
    ("hackenbush", "2 50000001", "1: the input has more than the limit of 50,000,000 edges"),
    ("hackenbush", "2 50000000\n1 2", "2: the input ends"),
    ("poj3710", "1\n2 1\n1 2\n999999999999\n1 0", "5: the input ends where the number of vertices"),
    ("agc017d", "3\n1 2\n", "2: the input ends where a vertex"),
    ("lightoj1355", "1\n2\n0 2 1", "3: a vertex must be at most 1, not 2"),
    ("lightoj1355", "1\n2\n0 1", "3: the input ends where a weight"),
    ("lightoj1355", "1\n2\n0 1 -1", "3: a weight must be at least 0"),
    ("lightoj1355", "2\n2\n0 1 1", "3: the input ends where the number of vertices"),
    ("cf455b", "1 0\na", "1: k, the number of rounds, must be at least 1, not 0"),
    ("cf455b", "1 " + "9" * 5000 + " a", "1: k, the number of rounds, has more than the limit"),
    ("cf455b", "2 1\nab\naBc", "3: word 2 has 'B', which is not a letter from a to z"),
    ("cf455b", "1 1\ncaf\u00e9", "2: word 1 has '\\xe9'"),
    ("cf455b", "2 1\na\x1cb c", "2: word 1 has '\\x1c'"),
    ("cf455b", "3 1\na\nb\n\n", "3: the input ends where word 3 of 3 should follow"),
    ("cf455b", "1 1\na\nb\n", "3: too many items: 'b'"),
    ("cf455b", "0 1\na\n", "2: too many items: 'a'"),
    ("cf455b", "50000001 1\na", "1: the number of words must be at most 50000000"),
]


@pytest.fixture(autouse=True, params=["plain", "compiled"])
def on_both_paths(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr("grundy.reader.LARGE_INPUT", 0)


@pytest.mark.parametrize("problem", CLEAN)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_files_as_people_save_them(problem, spelling):
    assert grundy.solve(problem, SPELLINGS[spelling](CLEAN[problem])) == grundy.solve(problem, CLEAN[problem])


@pytest.mark.parametrize(("problem", "text", "message"), REFUSALS, ids=range(len(REFUSALS)))
def test_bad_input_names_the_line_and_cause(problem, text, message):
    with pytest.raises(grundy.InputError) as caught:
        grundy.solve(problem, text)
    assert str(caught.value).startswith(f"<input>:{message}")


def test_numbers_in_other_spellings():
    assert grundy.solve("hackenbush", f"{10**30} 3  +1 002  2 {10**30}  7 7")[0].value == 2
    assert grundy.solve("hackenbush", "2000000000 3  +1 00000000000002  2 2000000000  7 7")[0].value == 2
    assert grundy.solve("hackenbush", "2000000000 1  5 6")[0].value == 0


def test_utf16_is_named():
    with pytest.raises(grundy.InputError, match="save the file as UTF-8"):
        find_problem("hackenbush").cases_in(Reader("1 0".encode("utf-16")))


def test_the_limit_counts_the_whole_file(monkeypatch):
    monkeypatch.setattr("grundy.reader.MOST_ITEMS", 3)
    with pytest.raises(grundy.InputError, match="limit of 3 edges"):
        grundy.solve("poj3710", "1 2 2 1 2 1 2 " * 2)
    with pytest.raises(grundy.InputError, match="limit of 3 letters"):
        grundy.solve("cf455b", "2 1 ab cd")
