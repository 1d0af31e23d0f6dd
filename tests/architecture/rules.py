"""The rules of docs/development/architecture.md, as functions that return the violations."""

import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from tests.architecture.references import Reference

# Each directory with those that it may use, or None for any.
type Table = dict[str, list[str] | None]

# An allowlist, so that an unforeseen header is rejected. cstdio is there for
# snprintf, and istream and sstream for streams over memory.
CORE_HEADERS = re.compile(
    r"algorithm|array|bit|bitset|cassert|cctype|charconv|cmath|compare|concepts|cstddef|cstdint"
    r"|cstdio|cstdlib|cstring|deque|exception|functional|initializer_list|istream|iterator"
    r"|limits|list|map|memory|numbers|numeric|optional|queue|random|ranges|set|span|sstream|stack"
    r"|stdexcept|string|string_view|tuple|type_traits|unordered_map|unordered_set|utility|variant"
    r"|vector|nlohmann/json(_fwd)?\.hpp|utf8\.h|fmt/format\.h"
)


def read_table(page: Path, table_index: int) -> Table:
    text = page.read_text().split("| may use |\n")[1 + table_index]
    rows = text.partition("\n\n")[0].splitlines()[1:]
    table: Table = {}
    for row in rows:
        directories, _, uses = (cell.strip() for cell in row.strip("|").split("|"))
        for directory in re.findall(r"`(.+?)`", directories):
            table[directory] = None if uses == "anything" else re.findall(r"`(.+?)`", uses)
    return table


def find_table_directory(path: str, table: Table) -> str | None:
    return max(
        (directory for directory in table if path.startswith(directory)), key=len, default=None
    )


def find_dependency_violations(references: list[Reference], table: Table) -> list[str]:
    violations = []
    for reference in references:
        importer, imported = (
            find_table_directory(reference.source, table),
            find_table_directory(reference.target, table),
        )
        if importer is None:
            violations.append(f"{reference.source} is in no directory of the table")
        elif (
            reference.is_internal
            and table[importer] is not None
            and imported not in [importer, *table[importer]]
        ):
            violations.append(str(reference))
    return violations


def find_forbidden_core_headers(references: list[Reference]) -> list[str]:
    return [
        str(reference)
        for reference in references
        if reference.source.startswith("core/")
        and not (reference.is_internal or CORE_HEADERS.fullmatch(reference.target))
    ]


def find_cycle(graph: dict[str, list[str]]) -> list[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def find_subdirectory_cycle(references: list[Reference], top: str) -> list[str]:
    graph = defaultdict(list)
    for reference in references:
        importer, imported = Path(reference.source).parts[:2], Path(reference.target).parts[:2]
        if importer[0] == imported[0] == top and importer != imported:
            graph[importer[1]].append(imported[1])
    return find_cycle(graph)
