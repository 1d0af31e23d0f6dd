"""What each source file of a tree refers to, whatever its language."""

import ast
import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

INCLUDE_PATTERN = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.M)
# from "x", import "x" and import("x"), with CSS's @import "x".
IMPORT_PATTERN = re.compile(r"""\b(?:from|import)\s*\(?\s*["']([^"'\s]+)["']""")
# Vite bundles what these name.
ASSET_URL_PATTERN = re.compile(r"""new URL\(\s*["']([^"']+)["'],\s*import\.meta\.url""")
ATTRIBUTE_PATTERN = re.compile(r"""\b(?:src|href)=["']([^"']+)["']""")
CSS_URL = re.compile(r"""\burl\(\s*["']?([^"')]+)""")
WEB_PATTERNS = {
    ".ts": [IMPORT_PATTERN, ASSET_URL_PATTERN],
    ".html": [IMPORT_PATTERN, ATTRIBUTE_PATTERN],
    ".css": [IMPORT_PATTERN, CSS_URL],
}
SOURCE_SUFFIXES = {".cpp", ".h", ".py", *WEB_PATTERNS}

# The module that training/bindings/ is compiled to.
NATIVE_MODULE = {"anyswipe_native": "training/bindings/module.cpp"}


@dataclass(frozen=True)
class Reference:
    source: str
    # A path from the tree's root if `is_internal`, else a library's header or module.
    target: str
    is_internal: bool

    def __str__(self) -> str:
        return f"{self.source} uses {self.target}"


def find_references(root: Path, paths: list[str]) -> Iterator[Reference]:
    files = set(paths)
    for source in paths:
        if Path(source).suffix not in SOURCE_SUFFIXES:
            continue
        for name, candidates in find_imported_names(root, source):
            found = [path for path in map(posixpath.normpath, candidates) if path in files]
            yield Reference(source, found[0] if found else name, bool(found))


def find_imported_names(root: Path, source: str) -> Iterator[tuple[str, list[str]]]:
    """Each name that a file refers to, with the paths that it may mean."""
    text, directory, suffix = (root / source).read_text(), Path(source).parent, Path(source).suffix
    if suffix == ".py":
        for module in find_imported_modules(text, directory):
            stems = [
                f"{start}/{module.replace('.', '/')}" for start in (".", "training", directory)
            ]
            candidates = [stem + end for stem in stems for end in (".py", "/__init__.py")]
            yield module, [NATIVE_MODULE[module]] if module in NATIVE_MODULE else candidates
    elif suffix in WEB_PATTERNS:
        aliases = json.loads((root / "tsconfig.json").read_text())["compilerOptions"]["paths"]
        for pattern in WEB_PATTERNS[suffix]:
            for name in pattern.findall(text):
                yield name, aliases.get(name, [f"{directory}/{name.partition('?')[0]}"])
    else:
        for name in INCLUDE_PATTERN.findall(text):
            yield name, [f"{directory}/{name}", name]


def find_imported_modules(text: str, directory: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = directory.parts[: len(directory.parts) + 1 - node.level] if node.level else ()
            package = ".".join(filter(None, [*start, node.module]))
            yield package
            yield from (f"{package}.{alias.name}" for alias in node.names)
