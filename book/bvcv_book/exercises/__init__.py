"""Exercises: a starter, hints, a folded solution, and checks that the build proves sound."""

lazy from sphinx.application import Sphinx

from bvcv_book.exercises.source import prepare
lazy from bvcv_book.exercises.directives import Checks, Exercise, Hint, Solution, Starter

__all__ = ["prepare", "setup"]


def setup(app: Sphinx) -> None:
    app.add_directive("exercise", Exercise)
    app.add_directive("starter", Starter)
    app.add_directive("checks", Checks)
    app.add_directive("solution", Solution)
    app.add_directive("hint", Hint, override=True)
