"""Run `grundy discover --winner` on every game file in a folder, and hold each proved rule to search.

python benchmarks/discovery.py FOLDER [--sample N] [--seconds S] [--jobs N] [--log FILE]
"""

import argparse
import json
import random
import re
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import NamedTuple

from grundy.answers.searching import searcher_for
from grundy.discovery.numeric import numeric_game
from grundy.loading.opening import open_game
from grundy.model.answer import Wanted

BOX_CELLS = 900
START_UP_SECONDS = 1  # of the limit, which is for the whole process


class Run(NamedTuple):
    name: str
    status: str
    seconds: float
    remark: str  # the rule, or why there is none


def run(game: Path, seconds: float, folder: Path) -> Run:
    options = ["--winner", "--json", "--seconds", str(seconds - START_UP_SECONDS), "-o", str(folder / game.name)]
    started = time.monotonic()
    done = subprocess.run([sys.executable, "-m", "grundy", "discover", game, *options], capture_output=True, text=True)
    elapsed = time.monotonic() - started
    if not done.stdout:
        return Run(game.name, "faulty rules" if done.returncode == 2 else "crashed", elapsed, done.stderr.strip())
    found = json.loads(done.stdout)
    status = "too slow" if found["status"] == "proved" and elapsed > seconds else found["status"]
    return Run(game.name, status, elapsed, found["rule"] or found["note"])


def agrees_with_search(file: Path, solved: Path) -> bool:
    """Hold a written solver to search on the positions in a box."""
    solve = runpy.run_path(str(solved))["solve"]
    with open_game(file) as problem:
        game, searcher = numeric_game(problem), searcher_for(problem.rules)
        numbers = game.shape.length
        box = map(game.shape.position, product(range(round(BOX_CELLS ** (1 / numbers))), repeat=numbers))
        wanted = Wanted(value=False, move=False)
        return all(
            solve(position) == searcher.answer(position, wanted).first_wins
            for position in box
            if not problem.rules.why_outside(position)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, help="run only so many of the files, drawn with --seed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=10, help="for each whole process")
    parser.add_argument("--jobs", type=int, default=1, help="processes at a time")
    parser.add_argument("--log", type=Path, help="write a line of JSON for each game")
    arguments = parser.parse_args()
    games = sorted(arguments.folder.glob("*.py"))
    random.Random(arguments.seed).shuffle(games)
    runs = []
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(arguments.jobs) as pool:
        for each in pool.map(lambda game: run(game, arguments.seconds, Path(folder)), games[: arguments.sample]):
            is_wrong = each.status == "proved" and not agrees_with_search(
                arguments.folder / each.name, Path(folder, each.name)
            )
            runs.append(each._replace(status="DIFFERS FROM SEARCH") if is_wrong else each)
            if arguments.log:
                with arguments.log.open("a") as log:
                    print(json.dumps(runs[-1]._asdict()), file=log)
    for status, count in Counter(each.status for each in runs).most_common():
        print(f"{count:6,} {count / len(runs):6.1%}  {status}")
    print(f"The median is {statistics.median(each.seconds for each in runs):.2f} s. What is left, by cause:")
    causes = Counter(
        re.sub(r"\S+\.py\S*|\(.*?\)|\d+", "_", each.remark)[:100] for each in runs if each.status != "proved"
    )
    for cause, count in causes.most_common():
        print(f"{count:6,}  {cause}")
    sys.exit(any(each.status in ("crashed", "DIFFERS FROM SEARCH") for each in runs))


if __name__ == "__main__":
    main()
