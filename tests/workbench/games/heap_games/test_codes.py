import pytest
from harness import claims_of, edited_source, run

import grundy
from grundy.games.heap_games.codes import heap_game
from grundy.model.errors import GrundyError


def values(code, count):
    return grundy.table(code, count).values


@pytest.mark.parametrize(
    ("code", "start", "period"), [("0.77", 71, 12), ("0.137", 52, 34), (".07", 53, 34), ("0.45", 498, 20)]
)
def test_published_periods(code, start, period):
    table = values(code, start + 4 * period)
    assert table[start:-period] == table[start + period :]
    assert table[start - 1] != table[start - 1 + period]


def test_first_values():
    assert values("0.77", 12) == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
    assert values("4.0", 6) == [0, 0, 1, 0, 1, 0]
    assert values("take:4, 1,3", 9) == [0, 1, 0, 1, 2, 3, 2, 0, 1]


@pytest.mark.parametrize("code", ["0.8", "1.7", "take:", "take:0", "take:1,,2", "take:-1"])
def test_a_malformed_code_is_refused(code):
    with pytest.raises(GrundyError, match="as in"):
        heap_game(code)


def test_whole_search_catches_a_wrong_way_to_combine_parts(tmp_path):
    env = edited_source(tmp_path, "solver/sums.py", "total ^= value_of[part]", "total |= value_of[part]")
    done = run("verify", "nim-sum", "--json", env=env)
    assert (done.returncode, claims_of(done)["nim-sum"]["status"]) == (1, "failed")
    assert "but XOR gives" in done.stdout
