"""`coursekit mark --share` and `--progress`."""

from coursekit.common.language import text
from coursetools.grading.desk.cards import Cards
from coursetools.grading.desk.shares import Plan, progress_text, sharing
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.report.files import write_results
from coursetools.grading.report.wording import offers_text


def share_out(book: GradeBook, options: list[str]) -> None:
    """Replace the plan. Each option is "Ana,Ben", or "question=Ana,Ben"."""
    typed: dict[str, str] = {}
    for option in options:
        question, _, names = (part.strip() for part in option.rpartition("="))
        typed[question] = f"{typed.get(question, '')},{names}"
    with book.locked():
        journal = book.journal
        journal.record(sharing(typed, Cards(book.rows(), journal.state), journal.author))


def progress_report(book: GradeBook) -> str:
    """Bring the results up to date, if this marker leads, and say what is left."""
    with book.locked():
        plan = Plan.of(book.journal.state)
        if plan.is_led_by(book.journal.author):
            write_results(book)
            last = [] if plan.shares else [text("desk.not_shared")]
        else:
            last = [text("desk.lead_uploads")]
        return "\n".join(what_is_left(book) + last)


def what_is_left(book: GradeBook) -> list[str]:
    """Lines on each marker, the final grades, the disagreements and the missing reasons."""
    rows, plan = book.rows(), Plan.of(book.journal.state)
    cards = Cards(rows, book.journal.state)
    lines = [progress_text(marker, plan) for marker in plan.progress(cards)]
    lines.append(text("desk.final", final=sum(row.is_final for row in rows), rows=len(rows)))
    if disputes := sum(bool(card.disputes) for card in cards.all):
        lines.append(text("desk.disputes", count=disputes))
    return lines + offers_text(rows)
