"""Imports follow the dependency table in docs/development/architecture.md."""

import shutil
from pathlib import Path

import pytest

from tests.architecture import rules
from tests.architecture.references import Reference, find_references

ROOT = Path(__file__).parents[2]
ARCHITECTURE_DOC_PATH = ROOT / "docs/development/architecture.md"
TABLE = rules.read_table(ARCHITECTURE_DOC_PATH, 0)
CORE_TABLE = rules.read_table(ARCHITECTURE_DOC_PATH, 1)


@pytest.fixture(scope="module")
def references() -> list[Reference]:
    root_entries = [
        entry for entry in ROOT.glob("[!.]*") if entry.name not in ("build", "dist", "node_modules")
    ]
    files = [
        path for entry in root_entries for path in (entry, *entry.rglob("*")) if path.is_file()
    ]
    return list(find_references(ROOT, [str(path.relative_to(ROOT)) for path in files]))


def create_fixture_tree(root: Path, files: dict[str, str]) -> list[Reference]:
    shutil.copy(ROOT / "tsconfig.json", root)
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return list(find_references(root, list(files)))


def test_the_table_names_real_directories_and_is_acyclic() -> None:
    restricted = {directory: uses for directory, uses in TABLE.items() if uses is not None}
    assert [directory for directory in TABLE if not (ROOT / directory).exists()] == []
    assert {used for uses in restricted.values() for used in uses} <= restricted.keys()
    assert rules.find_cycle(restricted) == []


def test_each_directory_uses_only_what_the_table_allows(references: list[Reference]) -> None:
    assert rules.find_dependency_violations(references, TABLE) == []


def test_the_table_allows_nothing_that_is_not_used(references: list[Reference]) -> None:
    allowed = {(directory, used) for directory, uses in TABLE.items() for used in uses or []}
    actual = {
        (rules.find_table_directory(r.source, TABLE), rules.find_table_directory(r.target, TABLE))
        for r in references
    }
    assert allowed - actual == set()


def test_the_core_has_no_files_sockets_clocks_threads_or_runtime(
    references: list[Reference],
) -> None:
    assert rules.find_forbidden_core_headers(references) == []


def test_core_groups_use_only_what_their_table_allows(references: list[Reference]) -> None:
    core_references = [
        reference for reference in references if reference.source.startswith("core/")
    ]
    assert rules.find_dependency_violations(core_references, CORE_TABLE) == []


def test_the_decoder_depends_on_neither_simulation_nor_layout_tools() -> None:
    reachable = {"core/decoder/"}
    for _ in CORE_TABLE:
        reachable |= {used for group in reachable for used in CORE_TABLE[group] or []}
    assert not reachable & {"core/simulation/", "core/layout_tools/"}


@pytest.mark.parametrize("top_directory", ["core", "collector"])
def test_subdirectories_form_no_cycle(references: list[Reference], top_directory: str) -> None:
    assert rules.find_subdirectory_cycle(references, top_directory) == []


@pytest.mark.parametrize(
    ("source", "text", "target"),
    [
        ("core/base/a.cpp", '#include "native/files.h"', "native/files.h"),
        ("native/a.h", "#include <cli/a.h>", "cli/a.h"),
        ("collector/store/a.cpp", '#include "../../cli/a.h"', "cli/a.h"),
        ("wasm/a.ts", 'import type {\n  A,\n} from "../web/keyboard/b.ts";', "web/keyboard/b.ts"),
        ("wasm/a.ts", 'import "anyswipe/keyboard";', "web/keyboard/index.ts"),
        ("web/keyboard/a.ts", 'await import("../site/b.css?inline");', "web/site/b.css"),
        ("web/keyboard/a.ts", 'new URL("../site/b.svg", import.meta.url);', "web/site/b.svg"),
        ("web/keyboard/a.css", '@import "../site/b.css";', "web/site/b.css"),
        ("web/keyboard/a.css", "a { background: url(../site/b.svg) }", "web/site/b.svg"),
        ("web/site/a.html", '<script src="../../wasm/b.ts"></script>', "wasm/b.ts"),
        ("web/site/a.ts", 'import "../keyboard/b.ts";', "web/keyboard/b.ts"),
        ("collector/web/a.ts", 'import "../../wasm/rpc/b.ts";', "wasm/rpc/b.ts"),
        ("training/a.py", "from bench import accuracy", "bench/accuracy.py"),
        ("training/a.py", "def f():\n    import tests.support.program", "tests/support/program.py"),
    ],
)
def test_a_forbidden_import_is_found(tmp_path: Path, source: str, text: str, target: str) -> None:
    references = create_fixture_tree(tmp_path, {source: text, target: ""})
    assert rules.find_dependency_violations(references, TABLE) == [f"{source} uses {target}"]


def test_a_directory_that_the_table_lacks_is_found(tmp_path: Path) -> None:
    references = create_fixture_tree(tmp_path, {"new/a.py": "import json"})
    assert rules.find_dependency_violations(references, TABLE) == [
        "new/a.py is in no directory of the table"
    ]


@pytest.mark.parametrize(
    "header", ["fstream", "filesystem", "sys/socket.h", "chrono", "thread", "onnxruntime_cxx_api.h"]
)
def test_a_forbidden_core_header_is_found(tmp_path: Path, header: str) -> None:
    references = create_fixture_tree(
        tmp_path, {"core/base/a.h": f"#include <vector>\n#include <{header}>"}
    )
    assert rules.find_forbidden_core_headers(references) == [f"core/base/a.h uses {header}"]


def test_a_dependency_cycle_is_found(tmp_path: Path) -> None:
    files = {f"core/{a}/x.h": f'#include "core/{b}/x.h"' for a, b in ["ab", "bc", "ca"]}
    assert set(rules.find_subdirectory_cycle(create_fixture_tree(tmp_path, files), "core")) == {
        "a",
        "b",
        "c",
    }
