"""An assignment as pages to print, and its key. Each is one HTML file that needs nothing else."""

import re
from collections.abc import Callable, Sequence
from html import escape

from perceptron_lab.course.homework import Assignment
from perceptron_lab.course.question import LETTERS, Question

STYLE = """
body { font: 11pt/1.4 system-ui, sans-serif; margin: 1.5em auto; max-width: 44em; }
h1 { font-size: 1.4em; } h2 { font-size: 1em; margin-bottom: 0; } p { margin: 0.4em 0; }
article + article { break-before: page; } section { break-inside: avoid; }
table { border-collapse: collapse; } td, th { border: 1px solid #888; padding: 0.1em 0.6em; }
pre { border-left: 3px solid #888; padding-left: 1em; white-space: pre-wrap; }
.blanks { margin: 4em 0 1em; } .blanks span { margin-right: 1.5em; white-space: nowrap; }
"""
BLANK = "_" * 10


def worksheet(assignment: Assignment, students: Sequence[str]) -> str:
    """A sheet for each student, with the numbers of their homework; or one sheet for everyone."""
    return _document(assignment, students, "", _asked)


def answer_key(assignment: Assignment, students: Sequence[str]) -> str:
    return _document(assignment, students, ": key", _answered)


def _document(
    assignment: Assignment, students: Sequence[str], suffix: str, body: Callable[[Question], str]
) -> str:
    title = escape((assignment.title or "Perceptron Lab") + suffix)
    sheets = []
    for student in students or [""]:
        sections = "".join(
            f"<section><h2>{count}. {escape(task.title)}</h2>{body(task.question)}</section>"
            for count, task in enumerate(assignment.tasks(student), 1)
        )
        whose = f"For {escape(student)}" if student else "" if suffix else f"Name: {BLANK * 3}"
        sheets.append(f"<article><h1>{title}</h1><p>{whose}</p>{sections}</article>")
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{STYLE}</style>{''.join(sheets)}</html>"
    )


def _asked(question: Question) -> str:
    parts = [_paragraphs(question.prompt)]
    if question.table:
        rows = ("".join(f"<td>{escape(str(cell))}</td>" for cell in row) for row in question.table)
        parts.append(f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>")
    if question.code:
        parts.append(f"<pre>{escape(question.code)}</pre>")
    options = zip(LETTERS, question.options, strict=False)
    parts += [f"<p>☐ {letter}. {escape(option)}</p>" for letter, option in options]
    if question.blanks:
        blanks = " ".join(f"<span>{escape(name)}: {BLANK}</span>" for name in question.blanks)
        parts.append(f'<p class="blanks">{blanks}</p>')
    return "".join(parts)


def _answered(question: Question) -> str:
    return _paragraphs(f"**{question.key}**\n\n{question.solution}")


def _paragraphs(text: str) -> str:
    bold = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text))
    return "".join(f"<p>{paragraph}</p>" for paragraph in bold.split("\n\n"))
