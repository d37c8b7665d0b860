"""Turn what the user named into a command that runs from any folder."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from grundy.model.errors import GrundyError

MAX_BUILD_SECONDS, MAX_DYING_SECONDS = 120, 0.5
MAX_MESSAGE_LINES = 30
SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# The variable that names a compiler, the usual compilers, and the standards to try in turn.
C = ("CC", ("gcc", "clang", "cc"), ("gnu17", "gnu89"))
CPP = ("CXX", ("g++", "clang++", "c++"), ("gnu++17", "gnu++20", "gnu++98"))
NATIVE = {".c": C, ".cpp": CPP, ".cc": CPP, ".cxx": CPP, ".c++": CPP, ".C": CPP}
RUST_EDITIONS = ("2024", "2021", "2018", "2015")
MACHINE_CODE = {*NATIVE, ".rs", ".go"}
COMPILED = {*MACHINE_CODE, ".java"}
JVM = ("-XX:+UseSerialGC", "-XX:-UsePerfData")
JDK_TOOL = tuple(f"-J{flag}" for flag in (*JVM, "-XX:TieredStopAtLevel=1", "-Duser.language=en"))  # for a quick start
# These match lines of javap's listing. From Java 25, whose class files have version 69, the second will do.
STATIC_MAIN = re.compile(r"^  public static [a-z ]*void main\(java\.lang\.String(\[]|\.\.\.)\)", re.MULTILINE)
ANY_MAIN = re.compile(r"^  (?!private)[a-z ]*void main\((java\.lang\.String(\[]|\.\.\.))?\)", re.MULTILINE)
JAVA_25 = 69
SOURCE_SUFFIXES = {
    *NATIVE,
    *(".bash", ".cjs", ".cs", ".dart", ".go", ".groovy", ".hs", ".java", ".jl", ".js", ".kt", ".kts", ".lua"),
    *(".mjs", ".ml", ".pas", ".php", ".pl", ".py", ".r", ".rb", ".rkt", ".rs", ".scala", ".sh", ".swift", ".ts"),
}
ARCHIVE_SUFFIXES = {".dll", ".exe", ".jar", ".phar", ".pyc", ".pyz", ".wasm", ".zip"}
# What follows these is code, a module or an output, as in `sh -ec`, `perl -e`, `python -m` and `cc -o`.
FLAG_BEFORE_NO_FILE = re.compile(r"-[a-zA-Z]{0,2}[cemo]|--(command|eval|output)")
# An option, a setting, a pattern, a list of paths or a URL.
NO_FILE_NAME = re.compile(r"^-|[=*:]")


@dataclass(frozen=True)
class RunOptions:
    sanitize: bool = False
    flags: str = ""
    time_limit: float | None = None
    memory: int = 1024
    stack: int = 256


@dataclass(frozen=True)
class Program:
    """A command that runs from any folder, with its limits."""

    command: list[str]
    time_limit: float
    memory: int  # MB
    stack: int  # MB
    source: Path | None = None  # the source file, or the first one that a command line names

    @property
    def on_default_stack(self) -> "Program | None":
        """Give a Java program as it runs on a judge that leaves the JVM's stack as it is."""
        command = [word for word in self.command if word != f"-Xss{self.stack}m"]
        return None if command == self.command else replace(self, command=command)


def require_posix() -> None:
    """Refuse a system that has no resource limits to run a program under."""
    try:
        import_module("resource")
    except ImportError as error:
        raise GrundyError("auditing needs a POSIX system such as Linux or macOS; on Windows, use WSL") from error


def require_writable(folder: Path) -> None:
    """Refuse a temporary folder in which no file can be made."""
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise GrundyError(f"cannot write to the temporary folder {folder}: {error.strerror}") from error


@contextlib.contextmanager
def temporary_folder() -> Iterator[Path]:
    """Provide a folder to build and run a program in, and remove it afterwards."""
    try:
        folder = tempfile.TemporaryDirectory(prefix="grundy-", ignore_cleanup_errors=True)
    except OSError as error:
        raise GrundyError(f"cannot make a temporary folder, so set TMPDIR: {error.strerror}") from error
    try:
        with folder as name:
            yield Path(name)
    finally:
        folder.cleanup()  # again, in case a signal cut the first removal short


def build(words: Sequence[str], options: RunOptions, folder: Path) -> Program:
    """Compile a source file in `folder`, or check an executable or a command line, and give the program to run."""
    require_posix()
    require_writable(folder)
    try:
        return _build(words, options, folder.absolute())
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise GrundyError(f"the program cannot be built: {place}{error.strerror}") from error


def takes_flags(name: str) -> bool:
    """Tell whether a program is a source file that goes through a compiler."""
    return _suffix(Path(name)) in COMPILED and os.path.isfile(name)


def _suffix(source: Path) -> str:
    return source.suffix if source.suffix in NATIVE else source.suffix.lower()


def _build(words: Sequence[str], options: RunOptions, folder: Path) -> Program:
    source = Path(words[0]).absolute()
    is_file = len(words) == 1 and os.path.isfile(source)
    suffix = _suffix(source) if is_file else ""
    if options.sanitize and suffix not in NATIVE:
        raise GrundyError("--sanitize needs a C or C++ source file")
    if options.flags and suffix not in COMPILED:
        raise GrundyError("--flags needs a C, C++, Rust, Go or Java source file")

    if suffix in NATIVE:
        command = _build_native(source, suffix, options, folder)
    elif suffix == ".rs":
        command = _build_rust(source, options, folder)
    elif suffix == ".go":
        command = _build_go(source, options, folder)
    elif suffix == ".java":
        command = _build_java(source, options, folder)
    elif suffix == ".py":
        check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
        _compile([sys.executable, "-I", "-c", check, str(source)], folder)
        command = [sys.executable, "-B", str(source)]
    elif is_file and not os.access(source, os.X_OK):
        raise GrundyError(f"{words[0]} is neither an executable nor a C, C++, Rust, Go, Python or Java source file")
    else:
        command = [str(source)] if is_file else _own_command(words if len(words) > 1 else _split(words[0]))
    default_limit = 2 if suffix in MACHINE_CODE and not options.sanitize else 4
    named = [str(source)] if is_file else command
    sources = (Path(word) for word in named if _has_suffix(word, SOURCE_SUFFIXES) and os.path.isfile(word))
    return Program(command, options.time_limit or default_limit, options.memory, options.stack, next(sources, None))


def _has_suffix(word: str, suffixes: set[str]) -> bool:
    return os.path.splitext(word)[1].lower() in suffixes


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise GrundyError(f"{text} is no file, and as a command line it has {str(error).lower()}") from error


def _own_command(words: Sequence[str]) -> list[str]:
    """Check that a command's files exist, and make their names absolute, as the program runs elsewhere."""
    executable = shutil.which(words[0]) if words else None
    if executable is None:
        if words and os.path.isdir(words[0]):
            raise GrundyError(f"{words[0]} is a folder, not a program")
        if words and os.path.isfile(words[0]):
            remedy = f"write ./{words[0]} to run it" if os.access(words[0], os.X_OK) else "it is not executable"
            raise GrundyError(f"{words[0]} is no command: {remedy}")
        raise GrundyError(f"{shlex.join(words)}: no such file or command")
    for previous, word in pairwise(words):
        could_be_a_file = not (FLAG_BEFORE_NO_FILE.fullmatch(previous) or NO_FILE_NAME.search(word))
        if could_be_a_file and _has_suffix(word, SOURCE_SUFFIXES | ARCHIVE_SUFFIXES) and not os.path.exists(word):
            raise GrundyError(f"{word}: no such file")
    return [os.path.abspath(executable), *(os.path.abspath(w) if os.path.exists(w) else w for w in words[1:])]


def _find_tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return os.path.abspath(found)
    raise GrundyError(f"this program needs {' or '.join(names)}, which is not on the PATH")


def _build_native(source: Path, suffix: str, options: RunOptions, folder: Path) -> list[str]:
    variable, compilers, standards = NATIVE[suffix]
    chosen, *its_arguments = _split(os.environ.get(variable, "")) or [""]
    compiler = [_find_tool(chosen), *its_arguments] if chosen else [_find_tool(*compilers)]
    executable = str(folder / "program")
    flags = ["-O1", *SANITIZERS] if options.sanitize else ["-O2"]
    flags += ["-DONLINE_JUDGE", "-w", "-o", executable, "-x", "c" if variable == "CC" else "c++", str(source)]
    command = [*flags, "-x", "none", "-lm", *_split(options.flags)]
    _compile_any({f"-std={std}": [*compiler, f"-std={std}", *command] for std in standards}, folder)
    return [executable]


def _build_rust(source: Path, options: RunOptions, folder: Path) -> list[str]:
    """Compile in the newest edition that both the compiler and the source allow, unless the flags name one."""
    executable, flags = str(folder / "program"), _split(options.flags)
    command = [_find_tool("rustc"), "--crate-name", "program", "--cfg", "ONLINE_JUDGE", "-A", "warnings"]
    command += [] if any(flag == "-O" or "opt-level" in flag for flag in flags) else ["-O"]
    command += ["-o", executable, *flags, str(source)]
    offline = {"RUSTUP_AUTO_INSTALL": "0"}
    if any(flag.startswith("--edition") for flag in flags):
        _compile(command, folder, offline)
    else:
        _, usage = _run_compiler([command[0], "--help"], folder, offline)
        editions = [edition for edition in RUST_EDITIONS if edition in usage] or RUST_EDITIONS
        _compile_any({f"edition {edition}": [*command, "--edition", edition] for edition in editions}, folder, offline)
    return [executable]


def _build_go(source: Path, options: RunOptions, folder: Path) -> list[str]:
    """Compile a copy, as Go reads meaning into names such as `a_test.go`. Nothing is fetched or left behind."""
    compiler, executable = _find_tool("go"), folder / "program"
    text = source.read_bytes().removeprefix(b"\xef\xbb\xbf")
    (folder / "main.go").write_bytes(b"//line " + os.fsencode(source.name) + b":1:1\n" + text)
    settings = {
        "GOCACHE": os.environ.get("GOCACHE") or str(folder / "go-cache"),
        "GOPATH": str(folder / "go-path"),
        "XDG_CONFIG_HOME": str(folder / "go-config"),  # where Go keeps its usage counters
        "TMPDIR": str(folder / "go-path"),  # Go ignores a go.mod that lies in the temporary folder itself
        "GO111MODULE": "on",  # with modules off, a newer Go behaves as 1.20 did
        "GOWORK": "off",
        "GOFLAGS": "",
        "GOPROXY": "off",
        "GOTOOLCHAIN": "local",
    }
    (folder / "go-path").mkdir()
    _compile([compiler, "mod", "init", "program"], folder, settings)
    _compile([compiler, "build", "-o", str(executable), *_split(options.flags), "main.go"], folder, settings)
    if not os.access(executable, os.X_OK):
        raise GrundyError(f"{source.name} is no program: it must be in package main")
    return [str(executable)]


def _build_java(source: Path, options: RunOptions, folder: Path) -> list[str]:
    """Compile a copy, under the name that javac asks for if it has a public class. Judges take any name."""
    javac = [_find_tool("javac"), *JDK_TOOL, "-nowarn", "-encoding", "UTF-8", "-d", "classes", *_split(options.flags)]
    copy = folder / f"{source.stem if source.stem.isascii() and source.stem.isidentifier() else 'Main'}.java"
    copy.write_text(source.read_text(encoding="utf-8-sig", errors="replace"), encoding="utf-8")
    status, message = _run_compiler([*javac, copy.name], folder, {})
    if wanted := re.search(r"should be declared in a file named ([\w$]+\.java)", message):
        _compile([*javac, copy.rename(folder / wanted[1]).name], folder)
    elif status:
        raise _build_error({message: []})
    if not (main := _main_class(folder / "classes")):
        raise GrundyError(f"{source.name} has no main method that this version of Java can start")
    sizes = [f"-Xss{options.stack}m", f"-Xmx{options.memory}m"]
    return [_find_tool("java"), *JVM, *sizes, "-DONLINE_JUDGE=true", "-cp", str(folder / "classes"), main]


def _main_class(classes: Path) -> str | None:
    """Name the class to start. Of several with a main method, prefer an outer one, a public one, and then `Main`."""
    ranked = []
    for file in classes.rglob("*.class"):
        if b"\x04main" in (code := file.read_bytes()):
            listing = _compile([_find_tool("javap"), *JDK_TOOL, str(file)], classes)
            if (ANY_MAIN if int.from_bytes(code[6:8]) >= JAVA_25 else STATIC_MAIN).search(listing):
                name = ".".join(file.relative_to(classes).with_suffix("").parts)
                rank = ("$" in name, "\npublic " not in listing, file.stem != "Main", not STATIC_MAIN.search(listing))
                ranked.append((rank, name))
    return min(ranked)[1] if ranked else None


def _compile(command: Sequence[str], folder: Path, settings: Mapping[str, str] | None = None) -> str:
    return _compile_any({"": command}, folder, settings)


def _compile_any(attempts: Mapping[str, Sequence[str]], folder: Path, settings: Mapping[str, str] | None = None) -> str:
    """Try a command for each dialect of a language, and give what the first one that succeeds prints."""
    failures: dict[str, list[str]] = {}
    for dialect, command in attempts.items():
        status, message = _run_compiler(command, folder, settings or {})
        if status == 0:
            return message
        failures.setdefault(message, []).append(dialect)
    raise _build_error(failures)


def _build_error(failures: Mapping[str, Sequence[str]]) -> GrundyError:
    """Show each distinct message with its dialects. The shortest comes first, as a wrong dialect adds errors."""
    lines = ["the program does not build:"]
    for message in sorted(failures, key=len):
        lines += [f"With {', '.join(failures[message])}:"] if len(failures) > 1 else []
        lines += message.expandtabs().splitlines()[:MAX_MESSAGE_LINES]
    lines.append("Add compiler arguments with --flags, or build it yourself and audit the executable or command.")
    return GrundyError("\n".join(lines))


def _run_compiler(command: Sequence[str], folder: Path, settings: Mapping[str, str]) -> tuple[int, str]:
    """Run a compiler, and give its exit status and message once nothing that it started is left."""
    with tempfile.TemporaryFile("w+", dir=folder, errors="replace") as log:
        with _process_group() as group:
            compiler = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, "TMPDIR": str(folder), **settings},  # a killed compiler leaves its temporary files
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=group,
            )
            try:
                status = compiler.wait(MAX_BUILD_SECONDS)
            except subprocess.TimeoutExpired as error:
                raise GrundyError(f"the build took more than {MAX_BUILD_SECONDS} s") from error
            finally:
                compiler.kill()
                compiler.wait()
        log.seek(0)
        return status, log.read()


@contextlib.contextmanager
def _process_group() -> Iterator[int]:
    """Provide a process group whose members are killed on leaving, and also if this process is killed."""
    command = ["/bin/sh", "-c", "read line; kill -s KILL 0"]  # the read ends when this process does
    with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as leader:
        try:
            yield leader.pid
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(leader.pid, signal.SIGKILL)
                leader.wait()
                deadline = time.monotonic() + MAX_DYING_SECONDS
                while time.monotonic() < deadline:
                    os.killpg(leader.pid, 0)  # raises once the group is empty
                    time.sleep(0.005)
