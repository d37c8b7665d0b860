"""A file whose cases are solved in batches gets the answers, and the errors, that the plain code gives."""

from random import Random

import networkx
import pytest
from games import built_in
from harness import run

import grundy
from grundy.answers.chain import Chain
from grundy.answers.files import answers_in
from grundy.games.hackenbush import batches
from grundy.games.hackenbush.evidence import at_size
from grundy.games.hackenbush.generators import random_multigraph
from grundy.games.hackenbush.python_graphs import as_graph
from grundy.inputs.reader import Reader
from grundy.judges import find_problem
from grundy.model.answer import Wanted
from grundy.model.parts import UNSETTLED

NAMES = ["poj3710", "hdu3590", "lightoj1355"]
ODD_TOKENS = ["", "0", "1", "2", "3", "7", "+1", "-0", "-1", "01", "1x", "1.0", "1_0", "é", "\0", "1 1"]
ODD_TOKENS += [str(number) for number in (10**9, 2**31 - 2, 2**31 - 1, 2**32 + 1, 10**18 - 1, 2**64 + 1)]


def many_cases(name, rng, count):
    problem = find_problem(name)
    return problem.write_file([problem.respell(problem.random(rng.randint(2, 6), rng), rng) for _ in range(count)])


def outcome(name, data, move=False):
    chain, wanted = Chain(built_in(name), 10**7), Wanted(move=move)
    try:
        return repr(answers_in(chain, Reader(data), wanted, "file"))
    except grundy.GrundyError as error:
        return type(error), str(error)


@pytest.fixture
def in_batches(monkeypatch):
    def call(function, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr("grundy.inputs.reader.LARGE_INPUT", 0)
            patch.setattr(batches, "BATCH", 40)
            return function(*arguments)

    return call


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("move", [False, True])
def test_batches_answer_alike(name, move, in_batches):
    data = many_cases(name, Random(1), 200).encode()
    assert UNSETTLED not in in_batches(lambda: find_problem(name).settle_file(Reader(data))).results
    assert in_batches(outcome, name, data, move) == outcome(name, data, move)


@pytest.mark.parametrize("name", NAMES)
def test_any_spelling_gives_the_same_answers(name, in_batches):
    text = many_cases(name, Random(2), 30)
    spellings = [text.replace("\n", gap).encode() for gap in ("\r\n", "\r", " \t\v\f", "\xa0")]
    spellings += [text.encode("utf-8-sig"), text.encode("utf-16"), text.strip().encode(), text.encode() + b"\x1a"]
    spellings += [text.replace(" ", " +").encode(), text.replace(" ", " " + "0" * 20, 5).encode()]
    assert {in_batches(outcome, name, data) for data in spellings} == {outcome(name, text.encode())}


@pytest.mark.parametrize("name", NAMES)
def test_a_corrupted_file_fares_alike(name, in_batches):
    rng = Random(3)
    for _ in range(250):
        lines = [line.split() for line in many_cases(name, rng, 6).splitlines()]
        for line in rng.sample(lines, rng.randint(1, 2)):
            line[rng.randrange(len(line))] = rng.choice(ODD_TOKENS)
        data = "\n".join(map(" ".join, lines)).encode()
        data = data[: rng.randrange(len(data))] if rng.random() < 0.1 else data
        assert in_batches(outcome, name, data) == outcome(name, data), data


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("poj3710", "0 1 1 0 0 2 1 1 1 1 3 1 2 3"),
        ("poj3710", "1 2000000000 2 1 2000000000 2000000000 7\n" * 5),
        ("poj3710", "3" + " 2000000000 1 1 2000000000" * 3),
        ("hdu3590", "0 1 1 2 1 2 1 2 1 3 1 2 2 2"),
        ("hdu3590", "1 2 1 2  2 2 1 2 3 1 2 2 1"),
        ("hdu3590", "1 2 1 1  1 2 1 x"),
        ("lightoj1355", "0"),
        ("lightoj1355", "0 1"),
        ("lightoj1355", "3  1  3 0 1 0 1 2 1  2 0 0 99999999999"),
        ("lightoj1355", "1 200" + " 0 1 4" * 199),
    ],
)
def test_unusual_cases_fare_alike(name, text, in_batches):
    assert in_batches(outcome, name, text.encode()) == outcome(name, text.encode())


@pytest.mark.parametrize("limit", range(8, 12))
def test_edges_count_once_towards_the_limit(limit, in_batches, monkeypatch):
    monkeypatch.setattr("grundy.inputs.reader.MAX_ITEMS", limit)
    data = b"1 3 2 1 2 2 3\n" * 3 + b"1 3 2 1 2 2 +3\n" + b"1 3 2 2 1 2 3\n"
    assert in_batches(outcome, "poj3710", data, True) == outcome("poj3710", data, True)


def test_the_command_on_a_file_that_is_really_large():
    text = "120000\n" + "2\n0 1 1\n2\n0 1 2\n" * 60_000
    printed = "".join(f"Case {case}: {'Emily' if case % 2 else 'Jolly'}\n" for case in range(1, 120_001))
    assert run("solve", "lightoj1355", stdin=text).stdout == printed
    assert "<stdin>:240002: too many items" in run("solve", "lightoj1355", stdin=text + "7").stderr


def test_verify_finds_a_fault_that_only_batches_have(monkeypatch):
    right = batches._results
    monkeypatch.setattr(batches, "_results", lambda *arguments: right(*arguments) % 2**16)
    assert "does not get its certified answer" in at_size.CHECKS[-1].pieces[0].run().fault


@pytest.mark.parametrize("kind", [list, networkx.Graph, networkx.MultiGraph])
def test_a_python_graph_in_an_array_is_the_same_graph(kind, monkeypatch):
    graph = kind([(str(a), str(b)) for a, b in random_multigraph(Random(4), 60)])
    (edges, numbered, labels), answer = as_graph(graph, "1"), grundy.hackenbush(graph, "1")
    assert [(labels[a - 1], labels[b - 1]) for a, b in numbered.edges] == [edge[:2] for edge in edges]
    monkeypatch.setattr("grundy.games.hackenbush.python_graphs.LARGE_GRAPH", 1)
    assert as_graph(graph, "1")[1].ends.tolist() == list(numbered.ends)
    assert grundy.hackenbush(graph, "1") == answer
    with pytest.raises(grundy.GrundyError, match="not a vertex"):
        grundy.hackenbush(graph, 1)
