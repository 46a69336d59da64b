"""Propose points for an answer that is only wrong because it uses a wrong one.

The page is run again with the solution in place of the wrong answer. The student's code can tell
that run from the first, so it never awards a point: the teacher reads the code and decides.
"""

import re
from collections.abc import Callable

from coursekit.questions.verdict import unwrapped
from coursetools.grading.mark.judging.findings import Proposal
from coursetools.grading.mark.judging.versions import Judge, Versions, likeliest
from coursetools.grading.run.supervision import Run


def proposals(
    answers: dict[str, Versions],
    judges: dict[str, Judge],
    solutions: dict[str, str],
    run_again: Callable[[list[str], dict[str, str]], Run],
) -> dict[str, Proposal]:
    """A proposal for each answer that earns more once the wrong ones that it uses are put right.

    `run_again(names, solutions)` tries those questions in a process that gets those solutions.
    """
    followers: dict[tuple[str, ...], list[str]] = {}
    for name, versions in answers.items():
        if versions.graded.verdict.status == "right" or _can_be_guessed(judges[name]):
            continue
        uses = versions.page.trial.sources.uses
        wrong = tuple(used for used in uses if _can_follow(name, answers[used], solutions))
        if wrong:
            followers.setdefault(wrong, []).append(name)

    better = {}
    for wrong, names in followers.items():
        run = run_again(names, {used: solutions[used] for used in wrong})
        for name in names:
            second = likeliest([judges[name].version(trial) for trial in run.on_page(name)])
            was_watched = second.trial.attempt and not second.trial.attempt.unwatched
            if was_watched and second.verdict.share > answers[name].graded.verdict.share:
                better[name] = Proposal(second.verdict, list(wrong))
    return {name: _from_the_first_error(found, better) for name, found in better.items()}


def _can_be_guessed(judge: Judge) -> bool:
    """Whether it is a choice, a word or a truth value, for which a second run is a second guess."""
    is_a_label = isinstance(unwrapped(judge.draw.key.expected), bool | str)
    return bool(judge.item.options) or is_a_label


def _can_follow(name: str, used: Versions, solutions: dict[str, str]) -> bool:
    """Whether the answer `name` may be tried with the solution in place of one that it uses."""
    trial = used.page.trial
    solution = solutions.get(trial.name)
    if not solution or used.graded.verdict.status == "right":
        return False
    was_tried = trial.attempt and any(result is not None for result in trial.attempt.results)
    is_circular = name in trial.sources.uses
    gives_it_away = re.search(rf"\bdef {name}\b|\b{name} *=[^=]", solution)
    return bool(was_tried) and not is_circular and not gives_it_away


def _from_the_first_error(proposal: Proposal, all_found: dict[str, Proposal]) -> Proposal:
    """The proposal, without naming the answers that themselves only follow a wrong one."""
    blameless = {name for name, found in all_found.items() if found.verdict.status == "right"}
    at_fault = [name for name in proposal.follows if name not in blameless]
    return Proposal(proposal.verdict, at_fault or proposal.follows)
