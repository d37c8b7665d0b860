"""Point out the usual slips behind a finding. A hint never changes a verdict."""

import re

from grundy.judging.judge import Trial
from grundy.judging.outputs import FaultKind
from grundy.judging.programs.building import Program
from grundy.model.parts import Format

FILE_OPENING = re.compile(
    r"""^(?!\s*(?://|\#)).*\b(?:f?open|freopen|[io]?fstream|File\w*|Path\w*|read_to_string|Open\w*|Create|(?:Read|Write)File)\b"""
    r"""[^\n"']*["']([^"'\n]+\.(?:txt|in|out|inp|dat))["']""",
    re.MULTILINE | re.IGNORECASE,
)
LINE_ERROR = re.compile(r"EOFError|values to unpack|invalid literal for int|NumberFormatException")
SMALL_INPUT = 200  # characters; a program that reads the wrong file fails on the first input


def hint_for(form: Format, program: Program, failure: Trial, expected: str | None) -> str:
    got, wanted = failure.run.output.split(), (expected or "").split()
    if wanted and got != wanted and [*map(str.casefold, got)] == [*map(str.casefold, wanted)]:
        return "The output differs only in upper and lower case, which is compared exactly."
    if len(failure.file.text) <= SMALL_INPUT and program.source:
        opened = FILE_OPENING.search(_without_local_code(program.source.read_text("utf-8", "replace")))
        if opened:
            return f"The source opens {opened[1]}. The program must read standard input and write standard output."
    is_invented = all(each.case.transcript for each in failure.file.cases) and not (form.samples or form.write)
    if is_invented and len(failure.file.text) <= SMALL_INPUT and LINE_ERROR.search(failure.run.errors):
        return (
            "The lines of the input follow from read. If the statement has others, give samples or use reader.line()."
        )
    return form.caveat if failure.kind is FaultKind.WRONG_ANSWER else ""


def _without_local_code(source: str) -> str:
    """Drop what a C or C++ program compiles only on its author's machine."""
    local = r"#\s*if(?:ndef\s+ONLINE_JUDGE|def\s+(?:LOCAL|_?DEBUG)\w*)\b.*?#\s*(?:endif|else)|/\*.*?\*/"
    return re.sub(local, "", source, flags=re.DOTALL)
