"""Tests the result of `cmake --install` without the checkout or its toolchain."""

import json
import re
import shutil
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support.program import ROOT, make_row

GLIBC_LIBRARY = re.compile(r"lib(c|dl|m|pthread|rt)\.so")
# Maps a library's file name to its conda package, where they differ.
PACKAGE_NAMES = {
    "stdc++": "stdcxx",
    "icudata": "icu",
    "icui18n": "icu",
    "icuuc": "icu",
    "z": "zlib",
}

CORE_ONLY_SOURCE = """
#include <iostream>
#include "core/layout/layout.h"

int main() {
  const anyswipe::Layout layout({{U"a", {{0.25, 0.5}, {0.25, 0.5}}},
                                 {U"b", {{0.75, 0.5}, {0.25, 0.5}}}});
  std::cout << layout.pitch().x;
}
"""


def run_command(*command: str | Path, env: dict[str, str] | None = None, stdin: bytes = b"") -> str:
    process = subprocess.run(command, input=stdin, capture_output=True, env=env, cwd="/")
    assert process.returncode == 0, (process.stdout + process.stderr).decode()
    return process.stdout.decode()


@pytest.fixture(scope="module")
def prefix(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Returns an install prefix that was moved after installation."""
    directory = tmp_path_factory.mktemp("install")
    run_command(
        "cmake", "--install", ROOT / "build/native", "--prefix", directory / "original prefix"
    )
    return (directory / "original prefix").rename(directory / "moved prefix")


@pytest.fixture
def cli_path(prefix: Path) -> Path:
    return prefix / "bin/anyswipe"


def build_project(project: Path, prefix: Path) -> Path:
    build_directory = project / "out"
    run_command(
        "cmake",
        "-G",
        "Ninja",
        "-S",
        project,
        "-B",
        build_directory,
        f"-DCMAKE_PREFIX_PATH={prefix}",
    )
    run_command("cmake", "--build", build_directory)
    return build_directory


def test_prefix_has_standard_directories_and_no_checkout_paths(prefix: Path) -> None:
    assert sorted(path.name for path in prefix.iterdir()) == ["bin", "include", "lib", "share"]
    assert not list(prefix.glob("lib/*.so*")), "other programs could load libraries from lib/"
    # The lookbehind keeps a checkout in /src from matching a path such as /build/src in a library.
    checkout = re.compile(rb"(?<![\w.-])" + re.escape(bytes(ROOT)) + rb"/(build|cli|core|native)/")
    for path in prefix.rglob("*"):
        assert path.resolve().is_relative_to(prefix)
        if path.is_file() and not path.is_symlink():
            contents = path.read_bytes()
            assert bytes(ROOT) not in contents or not checkout.search(contents), path


def test_loads_only_bundled_libraries_and_glibc(cli_path: Path, prefix: Path) -> None:
    listing = run_command(cli_path, env={"LD_TRACE_LOADED_OBJECTS": "1"})
    loaded = dict(re.findall(r"(lib\S+) => (.*?)(?: \(0x|$)", listing, re.MULTILINE))
    assert "libstdc++.so.6" in loaded
    for name, path in loaded.items():
        assert GLIBC_LIBRARY.match(name) or Path(path).resolve().is_relative_to(prefix), path


def test_decodes_through_symlink_with_empty_environment(cli_path: Path, tmp_path: Path) -> None:
    (tmp_path / "link").symlink_to(cli_path)
    swipe = make_row("world", sentence="hello world", word_idx=1)
    line = run_command(tmp_path / "link", "decode", "--context", "-", env={}, stdin=swipe)
    assert json.loads(line)["words"][0] == "world"


def test_finds_layouts_in_installed_assets(cli_path: Path, prefix: Path) -> None:
    layouts = prefix / "share/anyswipe/assets/layouts"
    shutil.copy(layouts / "dvorak.json", layouts / "mine.json")
    line = run_command(cli_path, "layout", "score", "--swipes", "300", "mine", env={})
    assert 0 < json.loads(line)["error_rate"] < 1


def test_serves_the_installed_site_and_study(cli_path: Path, prefix: Path, tmp_path: Path) -> None:
    share_directory = prefix / "share/anyswipe"
    (share_directory / "site/mine.txt").write_text("only here")
    english = share_directory / "assets/texts/en.json"
    english.write_text(json.dumps(json.loads(english.read_text()) | {"page_title": "Only here"}))
    command = [str(cli_path), "serve", "--port", "0", "--data", str(tmp_path / "donations")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={}, cwd="/") as server:
        try:
            assert server.stdout
            (port,) = re.findall(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())

            def fetch_text(path: str) -> str:
                with closing(HTTPConnection("127.0.0.1", int(port))) as connection:
                    connection.request("GET", path)
                    response = connection.getresponse()
                    assert response.status == 200, path
                    return response.read().decode()

            assert "<swipe-keyboard" in fetch_text("/")
            assert fetch_text("/mine.txt") == "only here"
            consent = json.loads(fetch_text("/donate/study.json"))["consent"]
            texts = json.loads(fetch_text(f"/donate/documents/{consent}.json"))["texts"]
            assert texts["page_title"] == "Only here"
        finally:
            server.terminate()


def test_notices_contain_license_of_every_bundled_library(prefix: Path) -> None:
    notices = (prefix / "share/doc/anyswipe/notices.txt").read_text()
    sections = dict(
        re.findall(r"-{80}\n\n([\w-]+)\n\n(.*?)(?=-{80}\n\n[\w-]+\n\n|\Z)", notices, re.S)
    )
    bundled = {path.name.split(".")[0][3:] for path in prefix.glob("lib/anyswipe/*")} - {"gcc_s"}
    for name in [*bundled, "boost", "cli11", "nlohmann_json", "utfcpp"]:
        package = PACKAGE_NAMES.get(name, name.removesuffix("3"))
        (text,) = [text for title, text in sections.items() if package in title]
        assert "copyright" in text.lower(), name


def test_the_example_decodes_a_swipe(prefix: Path, tmp_path: Path) -> None:
    example = shutil.copytree(ROOT / "examples/cpp", tmp_path / "example")
    lines = run_command(build_project(example, prefix) / "decode_swipe", env={}).splitlines()
    assert len(lines) == 3
    assert lines[0].split()[0] == "world"


def test_core_links_without_other_libraries(prefix: Path, tmp_path: Path) -> None:
    (tmp_path / "main.cpp").write_text(CORE_ONLY_SOURCE)
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 4.4)\n"
        "project(alone CXX)\n"
        "find_package(anyswipe REQUIRED)\n"
        "add_executable(alone main.cpp)\n"
        "target_link_libraries(alone anyswipe::core)\n"
    )
    assert run_command(build_project(tmp_path, prefix) / "alone", env={}) == "0.5"
