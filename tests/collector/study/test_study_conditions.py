"""The fields of a study file with conditions, and the schedule that they give."""

import json
from pathlib import Path
from typing import Any

import pytest

from tests.support.layout_study import write_layout_study
from tests.support.program import ROOT, CliResult, run_cli
from tests.support.server import write_study


def write_static_study() -> CliResult:
    return run_cli("corpus", "study", "--study", "study.yaml", "--out", "donate")


def load_study() -> tuple[Any, Any]:
    """Returns study.json and its consent document."""
    result = write_static_study()
    assert result.status == 0, result.stderr
    study = json.loads(Path("donate/study.json").read_text())
    return study, json.loads(Path(f"donate/documents/{study['consent']}.json").read_text())


def test_each_condition_gets_the_same_phrases_and_no_participant_repeats_one() -> None:
    write_layout_study()
    study, _ = load_study()
    design = study["design"]
    assert "hello world" in [phrase["text"] for phrase in design["phrases"]]
    measured: list[list[int]] = [[], []]
    for order in design["orders"]:
        indices = [index for step in order for block in step["blocks"] for index in block]
        assert sorted(indices) == list(range(6))
        for step in order:
            measured[step["condition"]] += step["blocks"][1] + step["blocks"][2]
    assert sorted(measured[0]) == sorted(measured[1])
    assert load_study()[0] == study
    assert "donate/?order=1 to donate/?order=2" in write_static_study().stderr


def test_only_a_study_with_conditions_has_their_consent_fields_and_texts() -> None:
    def list_prefixes(consent: Any) -> set[str]:
        return {name.split("_")[0] for name in consent["texts"]} & {"study", "transcription"}

    write_study()
    study, consent = load_study()
    assert not {"design", "linked"} & {*study, *consent}
    assert list_prefixes(consent) == set()
    write_layout_study(task="donation")
    assert list_prefixes(load_study()[1]) == {"study"}
    write_layout_study()
    _, consent = load_study()
    assert (consent["linked"], list_prefixes(consent)) == (True, {"study", "transcription"})


def test_conditions_may_share_a_layout_or_define_it_inline() -> None:
    keys = json.loads((ROOT / "layouts/dvorak.json").read_text())["keys"]
    conditions = [
        {"layout": "qwerty", "name": "Small", "board_width": 300, "board_height": 140},
        {"layout": "qwerty"},
        {"layout": {"version": 1, "keys": keys}, "name": "Mine"},
    ]
    write_layout_study(conditions=json.dumps(conditions), order="fixed", practice=0)
    study, _ = load_study()
    assert [layout["name"] for layout in study["layouts"]] == ["qwerty", "Mine"]
    assert [key["letter"] for key in study["layouts"][1]["keys"]] == [key["letter"] for key in keys]
    assert [
        (condition["name"], condition["layout"], condition["board_width"])
        for condition in study["design"]["conditions"]
    ] == [("Small", 0, 300), ("qwerty", 0, None), ("Mine", 1, None)]
    [order] = study["design"]["orders"]
    assert [(step["condition"], step["blocks"][0]) for step in order] == [(0, []), (1, []), (2, [])]


def test_design_id_ignores_names_and_terms() -> None:
    def get_design_id(**fields: object) -> str:
        write_layout_study(**fields)
        return str(load_study()[0]["design"]["id"])

    renamed = get_design_id(conditions="[{layout: qwerty, name: Usual}, dvorak]", purpose="Other")
    assert get_design_id() == renamed != get_design_id(blocks=1)


def test_design_id_depends_on_aspect_and_function_keys() -> None:
    layout = json.loads((ROOT / "layouts/qwerty.json").read_text())

    def get_design_id(**fields: object) -> str:
        write_layout_study(conditions=json.dumps([{"layout": layout | fields}]))
        return str(load_study()[0]["design"]["id"])

    function_keys = layout["function_keys"]
    original = get_design_id()
    assert get_design_id(function_keys=function_keys[::-1]) == original
    assert get_design_id(function_keys=function_keys[:1]) != original
    assert get_design_id(aspect=3) != original


def test_only_a_transcription_task_requires_a_lexicon() -> None:
    prompts = "[{file: prompts.txt, language: sw, source: A test, licence: MIT}]"
    write_layout_study(prompts=prompts)
    result = write_static_study()
    assert result.status == 2
    assert 'study.yaml: there is no lexicon for "sw"' in result.stderr
    write_layout_study(prompts=prompts, task="donation")
    assert write_static_study().status == 0
    write_layout_study()
    result = write_static_study()
    assert (result.status, 'there is no lexicon for "qaa"' in result.stderr) == (0, True)


def test_too_few_phrases_cause_a_warning() -> None:
    write_layout_study(phrases=5)
    assert 'needs 22 phrases in "qaa", but the layouts can spell only 6' in (
        write_static_study().stderr
    )


def test_built_in_prompts_serve_each_conditions_language() -> None:
    conditions = "[{layout: qwerty, language: en}, {layout: azerty, language: fr}]"
    write_layout_study(prompts=None, conditions=conditions, starter_prompts="false")
    study, _ = load_study()
    languages = {prompts["version"]: prompts["language"] for prompts in study["prompts"]}
    for step in study["design"]["orders"][1]:
        phrase = study["design"]["phrases"][step["blocks"][1][0]]
        assert (languages[phrase["set"]], len(phrase["items"])) == (
            ["en", "fr"][step["condition"]],
            5,
        )


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"task": "typing"}, 'line 9: "task" must be donation or transcription, but is "typing"'),
        ({"conditions": None}, 'line 10: "phrases" requires "conditions"'),
        ({"conditions": None, "phrases": None}, 'line 9: "task" requires "conditions"'),
        ({"conditions": "[qwerty, qwerty]"}, 'line 10: two conditions are named "qwerty"'),
        ({"conditions": "[{name: A}]"}, 'line 10: "layout" is missing'),
        ({"conditions": "[{layout: qwerty, size: 3}]"}, 'line 10: unknown field "size"'),
        ({"conditions": "[{layout: qwerty, board_width: 0.5}]"}, "integer from 100 to 2000"),
        ({"conditions": "[{layout: qwerty, language: en}]"}, '"en" is not among the languages'),
        ({"conditions": '[{layout: qwerty, name: "a\\tb"}]'}, "must be one line of at most 64"),
        ({"conditions": "[{name: A, layout: {keys: [{letter: a}]}}]"}, 'line 10: key 1 ("a")'),
        ({"conditions": f"[{'qwerty, ' * 9}]"}, "at most 8 conditions"),
        ({"conditions": "[qwerty, jcuken]"}, 'no prompt in "qaa" can be spelled'),
        ({"prompts": None}, "line 9: the condition has no language"),
        (
            {"languages": "[qaa, en]", "conditions": "[{layout: qwerty, language: qaa}]"},
            'no condition has the language "en"',
        ),
        ({"blocks": 0}, 'line 12: "blocks" must be an integer from 1 to 50'),
        ({"order": "random"}, '"order" must be balanced or fixed'),
        ({"layouts": "[qwerty]"}, 'line 12: "layouts" cannot be combined with "conditions"'),
        ({"quota": 10}, '"quota" cannot be combined with "conditions"'),
    ],
)
def test_error_names_the_file_and_the_cause(fields: dict[str, object], expected: str) -> None:
    write_layout_study(**fields)
    result = write_static_study()
    assert result.status == 2
    assert result.stderr.startswith("anyswipe: study.yaml: ")
    assert expected in result.stderr
