"""Find the layout of lines that a program reads, where the game file leaves that open."""

from collections.abc import Sequence
from functools import cached_property

from grundy.answers.referee import Answered, Effort, InputFile, Referee, file_with
from grundy.inputs.cases import Case
from grundy.inputs.invented import InventedInputs
from grundy.inputs.layout import Layout
from grundy.judging.judge import Judge
from grundy.judging.outputs import FaultKind
from grundy.judging.programs.running import Runner

SHORTEST, LONGEST = 2, 4  # of the small inputs, to try each layout on
HOW_TO_STATE = "the game file does not say where its lines end; give samples, or use reader.line()"


class LayoutFit:
    """Tries a program on a few small inputs in each layout that the game file allows."""

    def __init__(self, invented: InventedInputs | None, referee: Referee, runner: Runner) -> None:
        self._judge, self._statement = Judge(referee, runner), referee.statement
        self._layouts = [invented.layout, *invented.layout.others()] if invented else []
        guessed = invented.with_guessed_lines if invented else []
        chosen = dict.fromkeys(guessed[:SHORTEST] + guessed[-LONGEST:])
        self._cases = [referee.answered(Case.invented(each, self._layouts[0]), Effort.INSISTENT) for each in chosen]
        self._scores: dict[tuple[str, ...], tuple[int, int]] = {}

    @property
    def is_guessed(self) -> bool:
        return bool(self._cases)

    @cached_property
    def layout(self) -> Layout | None:
        """Give the layout in which the program does best, or None if the usual one is as good as any."""
        if not self.is_guessed or self._score(self._layouts[0]) == (0, 0):
            return None
        best = min(self._layouts, key=self._score)
        return None if best is self._layouts[0] else best

    def reads(self, layout: Layout | None) -> bool:
        """Tell whether the program does as well in a layout as in any."""
        return not self.is_guessed or self._score(layout or self._layouts[0]) == self._score(
            self.layout or self._layouts[0]
        )

    @property
    def reads_any(self) -> bool:
        """Tell whether the program gives an answer, right or wrong, to some small input in its best layout."""
        return not self.is_guessed or self._score(self.layout or self._layouts[0])[0] < len(self._cases)

    def excuse(self, file: InputFile) -> str:
        """Say why a failure on a file may be a matter of layout, or give "" if it is the program's own."""
        if not self.is_guessed:
            return ""
        if not self.reads_any:
            return f"the program could not read small inputs in any layout that was tried, and {HOW_TO_STATE}"
        scores = {self._score(layout)[0] for layout in self._layouts} if self._score(self._layouts[0])[0] else {0}
        if min(scores) and len(scores) > 1:
            return (
                f"the program reads by lines, and each layout that was tried stops it on a small input; {HOW_TO_STATE}"
            )
        others = {
            each.text: each
            for each in (self._file(file.cases, layout) for layout in self._layouts if self.reads(layout))
        }
        if any(
            not trial.fault
            for trial in list(self._judge.trials(each for each in others.values() if each.text != file.text))
        ):
            return f"the program fails on an input in one layout and passes in another, and {HOW_TO_STATE}"
        return ""

    def _file(self, cases: Sequence[Answered], layout: Layout) -> InputFile:
        return file_with(self._statement, cases, layout)

    def _score(self, layout: Layout) -> tuple[int, int]:
        """Count the runs in which the program gave no answer, and those in which it gave a wrong one."""
        files = [self._file([case], layout) for case in self._cases]
        if (texts := tuple(file.text for file in files)) not in self._scores:
            kinds = [trial.kind for trial in self._judge.trials(files) if trial.fault]
            self._scores[texts] = len(kinds) - kinds.count(FaultKind.WRONG_ANSWER), kinds.count(FaultKind.WRONG_ANSWER)
        return self._scores[texts]
