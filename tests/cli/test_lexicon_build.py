import gzip
from pathlib import Path

from tests.support.program import make_row, run_cli


def test_binary_lexicon_decodes_like_its_word_list() -> None:
    assert run_cli("lexicon", "build", "words.txt", "--out", "words.lexicon").status == 0
    built, from_list = (
        run_cli("decode", "--lexicon", lexicon, "-", stdin=make_row("world"))
        for lexicon in ("words.lexicon", "words.txt")
    )
    assert (built.status, built.stdout) == (from_list.status, from_list.stdout)
    assert built.top_words == ["world"]


def test_invalid_word_list_leaves_output_file_unchanged() -> None:
    Path("bad.txt").write_text("fine\n" + "x" * 65)
    Path("out.lexicon").write_text("before")
    result = run_cli("lexicon", "build", "bad.txt", "--out", "out.lexicon")
    assert result.status == 2
    assert "bad.txt" in result.stderr
    assert "line 2" in result.stderr
    assert Path("out.lexicon").read_text() == "before"


def test_reports_unwritable_output_path() -> None:
    result = run_cli("lexicon", "build", "words.txt", "--out", "absent/out.lexicon")
    assert result.status == 2
    assert "cannot write absent/out.lexicon" in result.stderr


def test_single_invalid_line_in_long_list_is_skipped_and_reported() -> None:
    Path("long.txt").write_text("hello\ncat 12\n" + "".join(f"w{i}\n" for i in range(1000)))
    built = run_cli("lexicon", "build", "long.txt", "--out", "out.lexicon")
    assert built.status == 1
    assert "long.txt: left out line 2" in built.stderr
    assert "out.lexicon: 1001 words" in built.stderr
    decoded = run_cli("decode", "--lexicon", "long.txt", "-", stdin=make_row("hello"))
    assert decoded.top_words == ["hello"]
    assert "long.txt: left out line 2" in decoded.stderr


def test_rejects_output_path_equal_to_input() -> None:
    before = Path("words.txt").read_text()
    result = run_cli("lexicon", "build", "words.txt", "--out", "./words.txt")
    assert (result.status, Path("words.txt").read_text()) == (2, before)


def test_symlinked_output_is_replaced_atomically_and_remains_a_symlink() -> None:
    Path("real.lexicon").write_text("before")
    Path("link.lexicon").symlink_to("real.lexicon")
    with Path("real.lexicon").open() as old_file:
        assert run_cli("lexicon", "build", "words.txt", "--out", "link.lexicon").status == 0
        assert old_file.read() == "before"
    assert Path("link.lexicon").is_symlink()
    assert b"SWIPLEX" in Path("real.lexicon").read_bytes()


def test_lexicon_from_gzipped_text_decodes_with_its_context() -> None:
    text = "\ufeff" + "We go to town.\r\nIt is too late.\r\n" * 40
    Path("book.txt.gz").write_bytes(gzip.compress(text.encode()))
    built = run_cli("lexicon", "build", "--text", "book.txt.gz", "--out", "book.lexicon")
    assert built.status == 0
    assert "book.lexicon: 8 words" in built.stderr
    rows = b"".join(
        make_row("to", sentence=sentence, word_idx=2) for sentence in ("We go x", "It is x")
    )
    decoded = run_cli("decode", "--context", "--lexicon", "book.lexicon", "-", stdin=rows)
    assert decoded.top_words == ["to", "too"]


def test_invalid_text_is_reported_with_its_file_and_line() -> None:
    Path("book.txt").write_bytes("one\ncafé\n".encode("latin-1"))
    result = run_cli("lexicon", "build", "--text", "book.txt", "--out", "book.lexicon")
    assert result.status == 2
    assert "book.txt: line 2 is not UTF-8" in result.stderr
    assert not Path("book.lexicon").exists()


def test_requires_exactly_one_input_that_is_not_the_output() -> None:
    for inputs in ([], ["words.txt", "--text", "words.txt"], ["--text", "out.txt"]):
        Path("out.txt").write_text("some text")
        assert run_cli("lexicon", "build", *inputs, "--out", "out.txt").status == 2
        assert Path("out.txt").read_text() == "some text"
