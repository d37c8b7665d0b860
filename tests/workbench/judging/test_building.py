"""Rust, Go and Java sources are built like C++."""

import re
import shutil
import subprocess

import pytest

from grundy.judging.programs.building import RunOptions, build
from grundy.model.errors import GrundyError

rust = pytest.mark.skipif(not shutil.which("rustc"), reason="rustc is not installed")
go = pytest.mark.skipif(not shutil.which("go"), reason="go is not installed")
java = pytest.mark.skipif(not shutil.which("javac"), reason="javac is not installed")


def version_of(*command):
    return tuple(map(int, re.search(r"(\d+)(?:\.(\d+))?", subprocess.check_output(command, text=True)).groups("0")))


def built(folder, name, code, flags=""):
    (folder / name).write_text(code)
    (folder / "build").mkdir()
    return build([str(folder / name)], RunOptions(flags=flags), folder / "build")


@rust
def test_rust_takes_flags_any_file_name_and_an_older_edition(tmp_path):
    code = 'fn main() { let gen = cfg!(mine) && !cfg!(debug_assertions); println!("{}", gen); }'
    program = built(tmp_path, "my sol.v2.rs", code, "--cfg mine")
    assert (subprocess.check_output(program.command), program.time_limit) == (b"true\n", 2)


@go
def test_go_takes_flags_and_any_file_name_and_leaves_home_alone(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    code = 'package main\nvar word = "no"\nfunc main() { println(word) }\n'
    program = built(tmp_path, "_a_test.go", code, "-ldflags '-X main.word=yes'")
    assert (subprocess.run(program.command, capture_output=True).stderr, program.time_limit) == (b"yes\n", 2)
    assert not list(home.iterdir())


@go
def test_go_behaves_as_its_own_version_does_whatever_module_is_above(tmp_path):
    (tmp_path / "go.mod").write_text("module other\ngo 1.16\n")
    code = "package main\nfunc id[T any](x T) T { return x }\n"
    code += "func main() { defer func() { print(id(recover() != nil)) }(); panic(nil) }\n"
    done = subprocess.run(built(tmp_path, "a.go", code).command, capture_output=True)
    assert done.stderr == (b"true" if version_of("go", "version") >= (1, 21) else b"false")


@rust
def test_the_real_error_comes_before_those_of_a_wrong_edition(tmp_path):
    with pytest.raises(GrundyError) as caught:
        built(tmp_path, "a.rs", 'fn main() { let gen = 1; let x: i32 = "a"; }')
    assert "mismatched types" in re.search("^error.*", str(caught.value), re.MULTILINE)[0]


MAIN = "public static void main(String[] words) { System.out.print(1); }"


@java
@pytest.mark.parametrize(
    ("since", "code"),
    [
        (8, f"package a.b; public class Sol {{ {MAIN} }} class Main {{ public static void main(String[] a) {{}} }}"),
        (8, f'class A {{ String s = "public class X"; void f(String[] a) {{ B.main(a); }} }} class B {{ {MAIN} }}'),
        (8, f"class A {{ void main() {{}} }} class B {{ public static class C {{}} {MAIN} }}"),
        (8, f"public interface Sol {{ {MAIN.replace('[]', '...')} }}"),
        (25, "public class Edge { int x = 1; } void main() { IO.print(new Edge().x); }"),
        (25, "class Sol { void main() { IO.print(1); } }"),
    ],
)
def test_java_starts_the_class_that_has_main(tmp_path, since, code):
    if version_of("javac", "--version") < (since, 0):
        pytest.skip(f"this needs Java {since}")
    assert subprocess.check_output(built(tmp_path, "my sol.java", code).command) == b"1"


@java
def test_an_instance_main_is_refused_before_java_25(tmp_path):
    with pytest.raises(GrundyError, match="no main method that this version"):
        built(tmp_path, "A.java", "class A { void main() {} }", "--release 11")


@java
def test_java_runs_with_its_optimizing_compiler(tmp_path):
    runtime, *arguments = built(tmp_path, "A.java", f"class A {{ {MAIN} }}").command
    settings = subprocess.check_output([runtime, "-XX:+PrintFlagsFinal", *arguments], text=True)
    assert re.search(r"TieredStopAtLevel += (\d)", settings)[1] == "4"


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        pytest.param("a.rs", "fn main() { missing(); }", "a.rs:1", marks=rust),
        pytest.param("a.go", "package main\nfunc main() { missing() }", "a.go:2", marks=go),
        pytest.param("a.java", "public class B { int x = y; }", "cannot find symbol", marks=java),
        pytest.param("a.go", "package other\n", "package main", marks=go),
        pytest.param("a.go", 'package main\nimport _ "not.here/x"\nfunc main() {}', "not.here/x", marks=go),
    ],
)
def test_a_failed_build_gives_the_cause(tmp_path, name, code, cause):
    with pytest.raises(GrundyError, match=cause):
        built(tmp_path, name, code)


@pytest.mark.parametrize(("name", "tool"), [("a.rs", "rustc"), ("a.go", "go")])
def test_a_missing_compiler_is_named(tmp_path, monkeypatch, name, tool):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GrundyError, match=f"needs {tool},"):
        built(tmp_path, name, "")
