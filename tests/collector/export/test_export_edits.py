"""Exporting again over files that the operator has edited."""

import shutil
from pathlib import Path

import pytest

from tests.collector.store.test_stored_collection import SAMPLE_DIRECTORY, restore_database
from tests.support.program import CliResult, run_cli
from tests.support.saved_files import export_rows, import_files, make_saved_file, read_exported_text

DATASET_CARD_PATH = Path("out/README.md")
GENERATED_CARD = Path("out/README.generated.md")


def run_export(output_directory: str = "out") -> CliResult:
    return run_cli("corpus", "export", "--data", "data", "--out", output_directory)


def generate_card() -> str:
    assert run_export("fresh").status == 0
    return Path("fresh/README.md").read_text()


def edit_card(card: str) -> str:
    return (
        card.replace("pretty_name: Donated swipes", "pretty_name: Our corpus\ntags: [keyboard]")
        .replace("\n\n## Consent", "\nA note under the table.\n\n## Consent")
        .replace("| `dual_finger` | always 0 |\n", "")
        + "\n## Citation\n\nCite us.\n"
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_edits_to_the_card_survive_while_its_counts_are_updated(newline: str) -> None:
    import_files(make_saved_file(1))
    export_rows()
    DATASET_CARD_PATH.write_text(edit_card(DATASET_CARD_PATH.read_text()), newline=newline)
    for number, licence in enumerate(["CC0-1.0", "MIT", "CC BY 4.0"], 2):
        import_files(make_saved_file(number, has_custom_layout=number > 2, licence=licence))
        assert "anyswipe:" not in run_export().stderr
        assert DATASET_CARD_PATH.read_bytes().decode() == edit_card(generate_card()).replace(
            "\n", newline
        )
    assert not GENERATED_CARD.exists()


def test_an_edit_to_a_line_that_changes_is_kept_and_reported() -> None:
    import_files(make_saved_file(1))
    export_rows()
    DATASET_CARD_PATH.write_text(
        DATASET_CARD_PATH.read_text().replace('license: "cc0-1.0"', "license: ours")
    )
    import_files(make_saved_file(2, licence="MIT"))
    result = run_export()
    assert (result.status, "out/README.generated.md" in result.stderr) == (0, True)
    assert GENERATED_CARD.read_text() == generate_card()
    assert DATASET_CARD_PATH.read_text() == generate_card().replace('["cc0-1.0","mit"]', "ours")
    export_rows()
    assert not GENERATED_CARD.exists()


def test_a_completely_rewritten_card_is_unchanged() -> None:
    import_files(make_saved_file(1))
    export_rows()
    DATASET_CARD_PATH.write_text("# Mine\n")
    import_files(make_saved_file(2))
    assert len(export_rows()) == 4
    assert DATASET_CARD_PATH.read_text() == "# Mine\n"


@pytest.mark.parametrize("sample", ["export-1", "export-2"])
@pytest.mark.parametrize("note", ["", "\nOur note.\n"])
def test_a_stored_exports_card_is_replaced_only_if_unedited(sample: str, note: str) -> None:
    shutil.copytree(SAMPLE_DIRECTORY / sample, "out")
    DATASET_CARD_PATH.write_text(DATASET_CARD_PATH.read_text() + note)
    restore_database()
    import_files(make_saved_file(7))
    assert len(export_rows()) == 4
    assert DATASET_CARD_PATH.read_text().endswith(note)
    up_to_date = GENERATED_CARD if GENERATED_CARD.exists() else DATASET_CARD_PATH
    assert up_to_date.read_text().removesuffix(note) == generate_card()


@pytest.mark.parametrize("name", ["metadata/sessions.jsonl", "layouts/qwerty.json"])
def test_an_edited_data_file_stops_the_export(name: str) -> None:
    import_files(make_saved_file(1))
    export_rows()
    file = Path("out", name)
    file.write_text(file.read_text(), newline="\r\n")
    export_rows()
    file.write_text(file.read_text().replace("qwerty", "edited"))
    before = read_exported_text()
    result = run_export()
    assert (result.status, f"out/{name} has been edited" in result.stderr) == (2, True)
    assert read_exported_text() == before
    file.unlink()
    assert len(export_rows()) == 2
