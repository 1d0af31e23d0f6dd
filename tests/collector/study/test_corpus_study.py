import gzip
import json
import re
from pathlib import Path
from typing import Any

import pytest

from tests.support.program import ROOT, CliResult, run_cli, run_cli_with_limits
from tests.support.server import serve_study, write_study

STUDY = """\
version: 1
operator: Example University
contact: study@example.org
purpose: Testing
minimum_age: 18
licence: CC0-1.0
retention_days: 30
languages: en
"""


def run_corpus_study(study: str) -> CliResult:
    Path("study.yaml").write_bytes(study.encode())
    return run_cli("corpus", "study", "--study", "study.yaml", "--out", "out")


def read_study_output() -> tuple[Any, Any, list[Any]]:
    def read_document(version: str) -> Any:
        return json.loads(Path(f"out/documents/{version}.json").read_bytes())

    study = json.loads(Path("out/study.json").read_bytes())
    return (
        study,
        read_document(study["consent"]),
        [read_document(prompt_set["version"]) for prompt_set in study["prompts"]],
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("retention_days: 30", "", '"retention_days" is missing'),
        ("30", "", 'line 7: "retention_days" is missing'),
        ("30", "1.000", 'line 7: "retention_days" must be an integer'),
        ("30", "never", 'for no expiry, write "unlimited"'),
        ("Testing", "[a, b]", 'line 4: "purpose" must be a single value'),
        ("Testing", "Study #2", "line 4: put quotes around a text that has a #"),
        ("Testing", "Our\n  study #2", "line 5: put quotes around a text that has a #"),
        ("languages: en", "texts: absent.json", "line 8: file not found: absent.json"),
        ("languages: en", "prompts: [{file: words.txt}]", 'line 8: "language" is missing'),
        (
            "languages: en",
            "lexicon_words: perhaps",
            'line 8: "lexicon_words" must be true or false',
        ),
        ("languages: en", "languages: en\ndonor_words: true", 'line 9: "donor_words" cannot be'),
        ("languages: en", "languages: xx", 'no prompts in "xx"'),
    ],
)
def test_an_invalid_study_is_reported_and_nothing_is_written(
    old: str, new: str, message: str
) -> None:
    result = run_corpus_study(STUDY.replace(old, new))
    assert result.status == 2
    assert message in result.stderr
    assert not Path("out").exists()


def test_the_trial_study_offers_sentences_and_words_in_every_language() -> None:
    assert run_cli("corpus", "study", "--out", "out").status == 0
    study, consent, _ = read_study_output()
    assert (consent["trial"], consent["retention_days"]) == (True, None)
    assert {(prompt_set["language"], prompt_set["kind"]) for prompt_set in study["prompts"]} == {
        (language, kind)
        for language in json.loads((ROOT / "languages.json").read_bytes())
        for kind in ("sentences", "words")
    }


def test_only_a_study_that_sets_donor_words_accepts_them() -> None:
    assert run_corpus_study(STUDY.replace("languages: en", "")).status == 0
    consent = read_study_output()[1]
    assert "donor_words" not in consent
    assert "word_list_notice" not in consent["texts"]
    assert run_corpus_study(STUDY.replace("languages: en", "donor_words: true")).status == 0
    consent = read_study_output()[1]
    assert Path(f"out/documents/{consent['donor_words']}.json").exists()
    assert "word_list_notice" in consent["texts"]


def test_static_study_json_matches_the_served_one() -> None:
    write_study(quota=50)
    assert run_corpus_study(Path("study.yaml").read_text()).status == 0
    with serve_study() as server:
        assert read_study_output()[0] == server.send_request("GET /donate/study.json").json | {
            "collects": False
        }


def test_offensive_lines_are_skipped_and_reported() -> None:
    Path("mine.txt").write_text("A fine day\nOh shit it rains\nTime for tea\n")
    result = run_corpus_study(
        STUDY + "prompts:\n- {file: mine.txt, language: en, source: Us, licence: MIT}"
    )
    assert "mine.txt: held back for words that may offend: line 2" in result.stderr
    [prompts] = read_study_output()[2]
    assert (prompts["items"], prompts["licence"]) == (["A fine day", "Time for tea"], "MIT")


def test_a_translation_falls_back_to_english_and_must_keep_placeholders() -> None:
    Path("pl.yaml").write_text("consent_title: Podaruj gesty\nno_such_text: x\n")
    result = run_corpus_study(STUDY + "texts: pl.yaml")
    assert "will be in English" in result.stderr and '"no_such_text"' in result.stderr
    english = json.loads((ROOT / "collector/data/texts/en.json").read_bytes())
    optional_prefixes = ("word_list_", "study_", "transcription_")
    used = {name: text for name, text in english.items() if not name.startswith(optional_prefixes)}
    assert read_study_output()[1]["texts"] == used | {"consent_title": "Podaruj gesty"}

    Path("pl.yaml").write_text("consent_retention: Przez {dni} dni\n")
    assert (
        'pl.yaml: line 1: "consent_retention" must contain the placeholder {days}'
        in run_corpus_study(STUDY + "texts: pl.yaml").stderr
    )


def test_a_translation_must_keep_the_receipt_placeholder() -> None:
    Path("pl.yaml").write_text('receipt_text: "{operator}: {kod}"\n')
    assert (
        '"receipt_text" must contain the placeholder {receipt}'
        in run_corpus_study(STUDY + "texts: pl.yaml").stderr
    )


def test_the_manuals_example_study_is_valid() -> None:
    [study] = re.findall(
        r"```yaml\n(.*?)```", (ROOT / "docs/guide/collecting.md").read_text(), re.S
    )
    result = run_corpus_study(study)
    assert (result.status, result.stderr) == (0, "")
    assert read_study_output()[1]["retention_days"] == 730


def test_a_layout_may_be_in_another_format() -> None:
    Path("mine.yaml").write_text(run_cli("layout", "convert", "azerty", "--to", "futo").stdout)
    assert run_corpus_study(STUDY + "layouts: [qwerty, mine.yaml]").status == 0
    assert [layout["keys"][0]["letter"] for layout in read_study_output()[0]["layouts"][1:]] == [
        "a"
    ]


def test_a_language_that_no_layout_of_the_study_can_spell_gives_a_warning() -> None:
    Path("mine.txt").write_text("Да\n")
    study = STUDY.replace("languages: en", "prompts: {file: mine.txt, language: qaa,")
    study += "  source: Us, licence: MIT}\n"
    assert (
        'spell a prompt in "qaa" (missing letters: "ад")'
        in run_corpus_study(study + "layouts: qwerty").stderr
    )
    assert "spell" not in run_corpus_study(study + "layouts: [qwerty, jcuken]").stderr


@pytest.mark.parametrize(
    ("texts", "message"),
    [("lang: pl.", "is not a language code"), ("dir: right", '"dir" must be ltr or rtl')],
)
def test_a_translation_needs_a_valid_language_and_direction(texts: str, message: str) -> None:
    Path("pl.yaml").write_text(texts)
    assert message in run_corpus_study(STUDY + "texts: pl.yaml").stderr


ALIASES = "".join(f"n{i + 1}: &n{i + 1} [{f'*n{i}, ' * 9}*n{i}]\n" for i in range(30))


@pytest.mark.parametrize("name", ["study.yaml", "texts.yaml"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n0: &n0 x\n" + ALIASES, "expands to more than the limit"),
        (f"n0: &n0 {'x' * 900_000}\n" + ALIASES, "expands to more than the limit"),
        ("loop: &loop [*loop]", "nests deeper than the limit of 64"),
        ("deep: " + "[" * 100_000, "nests deeper than the limit of 64"),
    ],
    ids=["aliases", "long aliases", "a loop", "nesting"],
)
def test_yaml_alias_bombs_and_deep_nesting_are_rejected(name: str, text: str, message: str) -> None:
    Path("study.yaml").write_text(STUDY + "texts: texts.yaml")
    Path(name).write_text(text)
    result = run_cli_with_limits("corpus", "study", "--study", "study.yaml", "--out", "out")
    assert result.status == 2
    assert result.stderr.startswith(f"anyswipe: {name}: line ")
    assert message in result.stderr


@pytest.mark.parametrize(("name", "limit"), [("study.yaml", "1 MB"), ("prompts.txt", "50 MB")])
def test_a_decompression_bomb_is_rejected(name: str, limit: str) -> None:
    write_study()
    Path(name).write_bytes(gzip.compress(b" " * 10_000_000) * 2000)
    result = run_cli_with_limits("corpus", "study", "--study", "study.yaml", "--out", "out")
    assert f"{name}: the file size exceeds the limit of {limit}" in result.stderr
