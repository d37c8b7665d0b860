"""Turn what the user named into a command that runs from any folder."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grundy.errors import GrundyError

BUILD_SECONDS = 120
MOST_MESSAGE_LINES = 30
SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# The variable that names a compiler, the usual compilers, and the standards to try in turn.
C = ("CC", ("gcc", "clang", "cc"), ("gnu17", "gnu89"))
CPP = ("CXX", ("g++", "clang++", "c++"), ("gnu++17", "gnu++20", "gnu++98"))
NATIVE = {".c": C, ".cpp": CPP, ".cc": CPP, ".cxx": CPP, ".c++": CPP, ".C": CPP}
JAVA_MAIN = (b"\x04main", b"([Ljava/lang/String;)V")


@dataclass(frozen=True)
class Options:
    sanitize: bool = False
    flags: str = ""
    time_limit: float | None = None
    memory: int = 1024
    stack: int = 256


@dataclass(frozen=True)
class Program:
    command: list[str]
    time_limit: float
    memory: int  # MB
    stack: int  # MB

    @property
    def on_default_stack(self) -> "Program | None":
        """A Java program as it runs on a judge that leaves the JVM's stack as it is."""
        command = [word for word in self.command if word != f"-Xss{self.stack}m"]
        return None if command == self.command else replace(self, command=command)


def build(words: Sequence[str], options: Options, folder: Path) -> Program:
    source = Path(words[0]).absolute()
    is_file = len(words) == 1 and os.path.isfile(source)
    suffix = (source.suffix if source.suffix in NATIVE else source.suffix.lower()) if is_file else ""
    if options.sanitize and suffix not in NATIVE:
        raise GrundyError("--sanitize needs a C or C++ source file")
    if options.flags and suffix not in (*NATIVE, ".java"):
        raise GrundyError("--flags needs a C, C++ or Java source file")

    if suffix in NATIVE:
        command = _build_native(source, suffix, options, folder)
    elif suffix == ".java":
        command = _build_java(source, options, folder)
    elif suffix == ".py":
        check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
        _compile([[sys.executable, "-I", "-c", check, str(source)]], folder)
        command = [sys.executable, "-B", str(source)]
    elif is_file and not os.access(source, os.X_OK):
        raise GrundyError(f"{words[0]} is neither an executable nor a C, C++, Python or Java source file")
    else:
        command = [str(source)] if is_file else _own_command(words if len(words) > 1 else _split(words[0]))
    default_limit = 2 if suffix in NATIVE and not options.sanitize else 4
    return Program(command, options.time_limit or default_limit, options.memory, options.stack)


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise GrundyError(f"{text} is no file, and as a command line it has {str(error).lower()}") from error


def _own_command(words: Sequence[str]) -> list[str]:
    """The program runs elsewhere, so arguments that name files here are made absolute."""
    executable = shutil.which(words[0]) if words else None
    if executable is None:
        raise GrundyError(f"{shlex.join(words)}: no such file or command")
    return [os.path.abspath(executable), *(os.path.abspath(w) if os.path.exists(w) else w for w in words[1:])]


def _find_tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return os.path.abspath(found)
    raise GrundyError(f"this program needs {' or '.join(names)}, which is not on the PATH")


def _build_native(source: Path, suffix: str, options: Options, folder: Path) -> list[str]:
    variable, compilers, standards = NATIVE[suffix]
    chosen, *its_arguments = _split(os.environ.get(variable, "")) or [""]
    compiler = [_find_tool(chosen), *its_arguments] if chosen else [_find_tool(*compilers)]
    executable = str(folder / "program")
    flags = ["-O1", *SANITIZERS] if options.sanitize else ["-O2"]
    flags += ["-DONLINE_JUDGE", "-w", "-o", executable, "-x", "c" if variable == "CC" else "c++", str(source)]
    _compile(
        [[*compiler, f"-std={std}", *flags, "-x", "none", "-lm", *_split(options.flags)] for std in standards], folder
    )
    return [executable]


def _build_java(source: Path, options: Options, folder: Path) -> list[str]:
    """Judges take any file name, but javac wants that of the public class."""
    compiler, runtime = _find_tool("javac"), _find_tool("java")
    text, classes = source.read_text(encoding="utf-8-sig", errors="replace"), folder / "classes"
    code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", text)
    public = min(re.finditer(r"\bpublic\s+(?:final\s+|abstract\s+)*class\s+(\w+)", code), default=None, key=_depth)
    copy = folder / f"{public[1] if public else 'Main'}.java"
    copy.write_text(text, encoding="utf-8")
    fast_start = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
    arguments = ["-nowarn", "-encoding", "UTF-8", "-d", str(classes), *_split(options.flags), copy.name]
    _compile([[compiler, *(f"-J{flag}" for flag in fast_start), *arguments]], folder)

    mains = [path for path in sorted(classes.rglob("*.class")) if all(m in path.read_bytes() for m in JAVA_MAIN)]
    if not mains:
        raise GrundyError(f"{source.name} has no main method")
    main = min(mains, key=lambda path: (path.stem != copy.stem, "$" in path.stem))
    name = ".".join(main.relative_to(classes).with_suffix("").parts)
    sizes = [f"-Xss{options.stack}m", f"-Xmx{options.memory}m"]
    return [runtime, *fast_start, *sizes, "-DONLINE_JUDGE=true", "-cp", str(classes), name]


def _depth(match: re.Match[str]) -> int:
    before = match.string[: match.start()]
    return before.count("{") - before.count("}")


def _compile(attempts: Sequence[Sequence[str]], folder: Path) -> None:
    """Stop at the first command that succeeds. If none does, give the first one's message."""
    messages = []
    for command in attempts:
        try:
            done = subprocess.run(
                command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=BUILD_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise GrundyError(f"the build took more than {BUILD_SECONDS} s") from error
        if done.returncode == 0:
            return
        messages.append(done.stdout.expandtabs().splitlines()[:MOST_MESSAGE_LINES])
    advice = "Add compiler arguments with --flags, or build it yourself and audit the executable or command."
    raise GrundyError("\n".join(["the program does not build:", *messages[0], advice]))
