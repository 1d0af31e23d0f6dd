"""The collector's tests run the CLI, and so use the fixtures of its tests."""

from tests.cli.conftest import data_directory, working_directory

__all__ = ["data_directory", "working_directory"]
