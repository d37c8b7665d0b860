"""The explain page, in a real browser."""

import re

import pytest
from harness import ROOT, run

import grundy

HOSTILE = "</script><img src=x onerror=alert(1)>"


def status(board):
    return board.locator(".status").inner_text()


def click(link):
    """With the mouse, on the middle of the line."""
    link.scroll_into_view_if_needed()
    middle = """line => {
        const point = line.getPointAtLength(line.getTotalLength() / 2).matrixTransform(line.getScreenCTM());
        return [point.x, point.y];
    }"""
    link.page.mouse.click(*link.locator(".line").evaluate(middle))


def play_out(board):
    while board.locator(".link.open").count():
        click(board.locator(".link.open").first)
    return status(board)


def test_playing_by_keyboard_with_undo(visit, tmp_path):
    grundy.explain_hackenbush([(0, 1), (1, 2), (0, HOSTILE)], 0).save(tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    board, keys = page.locator(".board"), page.keyboard
    keys.press("Tab")
    keys.press("Enter")
    assert status(board) == f"You: cut edge 1 (0-1). Reply: cut edge 3 (0-{HOSTILE}). You cannot move. You lose."
    keys.press("Tab")
    keys.press("Enter")  # Undo
    assert board.locator(".link.open").count() == 3
    keys.press("Tab")
    keys.press("Space")
    keys.press("Enter")
    assert status(board).endswith("The opponent cannot move. You win.")
    assert not page.locator("img").count()


@pytest.mark.parametrize(("letters", "ending"), [("bba", "You win."), ("aa", "You lose.")])
def test_playing_a_match_of_several_rounds(visit, tmp_path, letters, ending):
    run("explain", "cf455b", "-o", tmp_path / "page.html", stdin="2 3 a ba")
    board = visit(tmp_path / "page.html").locator(".board")
    for letter in letters:
        click(board.locator(".link.open", has_text=f"play {letter}"))
    assert re.search("Round 3 of 3", status(board))
    assert play_out(board).endswith(ending)


def test_playing_ones_own_game(visit, tmp_path):
    name = tmp_path / "<b>.in"
    name.write_text("2  2 2")
    run("explain", ROOT / "examples" / "chomp.py", name, "-o", tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert page.locator("h1").inner_text() == "chomp: <b>.in"
    for move in ("move to (2, 1)", "move to (1)"):
        page.locator(".choices").get_by_text(move, exact=True).click()
    assert status(page.locator(".board")).endswith("You cannot move. You win.")


def test_a_position_too_large_to_search_says_so(tmp_path):
    grundy.explain_word_match(["a"], 10**9).save(tmp_path / "page.html")
    assert "too large to play" in (tmp_path / "page.html").read_text()
