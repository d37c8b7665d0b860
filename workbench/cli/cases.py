"""Read the input file that a subcommand is given."""

from pathlib import Path

from click import argument

from grundy.cli.streams import own_streams
from grundy.inputs.reader import Reader

file_argument = argument("file", default="-")


def read_file(file: str) -> Reader:
    if file in ("-", "/dev/stdin"):
        return Reader.from_stream(own_streams()[0], "<stdin>")
    with Path(file).open("rb") as stream:
        return Reader.from_stream(stream, file)
