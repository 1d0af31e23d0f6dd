"""--revise, and several --lexicon options."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.program import CLI_PATH, SMALL_LEXICON_OPTIONS, make_row, run_cli


def make_run(sentence: str, *swipes: str | None, session: str = "a") -> list[bytes]:
    """Returns a row for each of `swipes`, the letters swiped for a token. None has no row."""
    tokens = sentence.split()
    return [
        make_row(
            letters,
            id=index,
            word=tokens[index],
            sentence=sentence,
            word_idx=index,
            session=session,
        )
        for index, letters in enumerate(swipes)
        if letters
    ]


def decode_rows(rows: list[bytes], *options: str) -> list[str | None]:
    return run_cli("decode", *options, "-", stdin=b"".join(rows)).top_words


AMBIGUOUS_RUN = make_run("well done there", "well", "done", "there")


@pytest.mark.parametrize("top", ["1", "10"])
def test_next_swipe_revises_previous_word(top: str) -> None:
    assert decode_rows(AMBIGUOUS_RUN, "--context") == ["we'll", "done", "there"]
    result = run_cli("decode", "--revise", "--top", top, "-", stdin=b"".join(AMBIGUOUS_RUN))
    assert result.top_words == ["well", "done", "there"]
    for line in result.json_lines:
        assert len(line["words"]) <= int(top)
        assert line["scores"] == sorted(line["scores"], reverse=True)


@pytest.mark.parametrize(
    "changed_fields",
    [{"session": "b"}, {"sentence": "well done"}, {"word_idx": 0}, {"word_idx": 2}],
    ids=["another session", "another sentence", "a repeated index", "a word in between"],
)
def test_only_the_next_word_of_a_run_revises(changed_fields: dict[str, object]) -> None:
    second = json.dumps(json.loads(AMBIGUOUS_RUN[1]) | changed_fields).encode() + b"\n"
    assert decode_rows([AMBIGUOUS_RUN[0], second], "--revise")[0] == "we'll"


def test_sentence_is_read_only_for_words_without_a_row() -> None:
    def decode_sentence(sentence: str) -> str:
        rows = make_run(sentence, None, "see", None, "later")
        return run_cli("decode", "--revise", "-", stdin=b"".join(rows)).stdout

    expected = decode_sentence("I see you later on")
    assert decode_sentence("I x. you y z") == expected
    assert decode_sentence("the see you later on") != expected
    assert decode_sentence("I see the later on") != expected


def test_context_passes_case_and_punctuation() -> None:
    def decode_after(text: str) -> str:
        row = make_row("you", sentence=f"{text} you", word_idx=1)
        return run_cli("decode", "--context", "-", stdin=row).stdout

    assert decode_after("thank") != decode_after("thank.")
    assert decode_after("us") != decode_after("US")


def test_invalid_row_is_reported_in_order_and_its_word_is_not_read() -> None:
    def decode_sentence(sentence: str) -> list[object]:
        rows = make_run(sentence, "we", "x", "you")
        rows[1] = json.dumps(json.loads(rows[1]) | {"data": []}).encode() + b"\n"
        result = run_cli("decode", "--revise", "-", stdin=b"".join(rows))
        assert (result.status, result.top_words) == (1, ["we", None, "you"])
        return result.json_lines

    assert decode_sentence("we thank you") == decode_sentence("we table you")


def test_each_line_is_printed_after_the_next_row() -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [CLI_PATH, "decode", "--revise", "-"], stdin=pipe, stdout=pipe
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.write(AMBIGUOUS_RUN[0])
        for row, expected in zip(AMBIGUOUS_RUN[1:], ["well", "done"], strict=True):
            process.stdin.write(row)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["words"][0] == expected
        process.stdin.close()
        assert json.loads(process.stdout.readline())["words"][0] == "there"


def test_output_is_the_same_on_one_core() -> None:
    rows = b"".join((AMBIGUOUS_RUN + make_run("its a dog", "its", None, "dog")) * 80)
    first_core = {min(os.sched_getaffinity(0))}
    on_one_core = subprocess.run(
        [CLI_PATH, "decode", "--revise", "-"],
        input=rows,
        capture_output=True,
        check=True,
        preexec_fn=lambda: os.sched_setaffinity(0, first_core),
    )
    assert len(on_one_core.stdout.splitlines()) == 400
    assert run_cli("decode", "--revise", "-", stdin=rows).stdout == on_one_core.stdout.decode()


def test_eval_scores_the_revised_words() -> None:
    def get_top1(*options: str) -> float:
        rows = b"".join(make_run("too late", "to", "late"))
        result = run_cli("eval", "--json", "--against", "template", *options, "-", stdin=rows)
        return float(result.json_lines[0]["top1"]["value"])

    assert get_top1("--context") < get_top1("--revise") == 1


def test_second_lexicon_adds_a_language() -> None:
    rows = [make_row(word) for word in ("gracias", "through", "nosotros")]
    expected = ["gracias", "through", "nosotros"]
    assert decode_rows(rows, "--lexicon", "es", "--lexicon", "en") == expected
    assert decode_rows(rows, "--lexicon", "en") != expected


def test_second_lexicon_adds_extra_words() -> None:
    Path("extra.txt").write_text("Quorbix\n")
    rows = b"".join(make_row(word) for word in ("quorbix", "hello", "zyzzy"))
    options = (*SMALL_LEXICON_OPTIONS, "--lexicon", "extra.txt")
    assert run_cli("decode", *options, "-", stdin=rows).top_words[:2] == ["Quorbix", "hello"]
    [report] = run_cli("eval", "--json", *options, "-", stdin=rows).json_lines
    assert report["out_of_lexicon"] == 1
    [report] = run_cli("eval", "--json", "--add-targets", *options, "-", stdin=rows).json_lines
    assert (report["added_targets"], report["top1"]["value"]) == (1, 1)


def test_rejects_a_repeated_lexicon() -> None:
    result = run_cli("decode", *SMALL_LEXICON_OPTIONS, *SMALL_LEXICON_OPTIONS, "-")
    assert result.status == 2
    assert "--lexicon words.txt is given more than once" in result.stderr
