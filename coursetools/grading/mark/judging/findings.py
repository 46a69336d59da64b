"""What the grader found in one notebook. It is plain data, and `answers.json` stores it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from coursekit.questions.verdict import Verdict
from coursetools.grading.mark.notes import RowNote


@dataclass(frozen=True)
class Part:
    """A piece of a written answer. All of it is the student's, and none of it is trusted."""

    kind: Literal["text", "code", "picture", "file"]
    text: str  # Markdown with formulas, or code; for a picture or a file, the student's name for it
    file: str = ""  # its copy in the folder of attachments; empty if it could not be copied
    elsewhere: bool = False  # found outside the question's place: it may be about something else

    @property
    def is_note(self) -> bool:
        """Whether it is prose or a picture found elsewhere, which may go on with the answer."""
        return self.elsewhere and self.kind != "code"


@dataclass(frozen=True)
class Evidence:
    """For a dispute, and for the teacher alone: it quotes hidden cases."""

    code: str = ""  # the student's cells that the answer comes from
    numbers: str = ""  # those of the student's statement
    case: str = ""  # the first call that went wrong
    returned: str = ""
    expected: str = ""
    error: str = ""
    check: str = ""  # what the public check said in the student's kernel
    solution: str = ""  # on the student's own numbers


@dataclass(frozen=True)
class FailedCases:
    """How widely a function is wrong. It quotes nothing, so the student may read it."""

    count: int
    out_of: int
    has_public_one: bool


@dataclass(frozen=True)
class NearMiss:
    """An answer that would be right but for its form. The teacher may credit it."""

    kind: Literal["printed", "other_name", "rounded", "percent", "quoted"]
    found: str = ""  # the other name, or what was printed; for the teacher alone


@dataclass(frozen=True)
class Hold:
    """Why the grader leaves an answer to the teacher. It may quote hidden cases."""

    reason: str  # an entry of the catalogue's topic "holds"
    facts: dict[str, str] = field(default_factory=dict)  # the fields of that entry


@dataclass(frozen=True)
class Proposal:
    """Follow-through: what the answer earns once the wrong answers that it uses are put right."""

    verdict: Verdict
    follows: list[str]  # the names of those wrong answers


@dataclass(frozen=True)
class Answer:
    """One question of one notebook."""

    verdict: Verdict | None  # None for written work that there is to read
    fingerprint: str  # changes with the answer, and not with the grader or a mere saving
    hold: Hold | None = None
    proposal: Proposal | None = None
    parts: list[Part] = field(default_factory=list)
    evidence: Evidence = Evidence()
    signature: str = ""  # equal for answers that failed in the same way; empty if unknown
    near_miss: NearMiss | None = None
    failed_cases: FailedCases | None = None
    # The `text` of each version that an earlier run of `grade` met, by fingerprint.
    earlier: dict[str, str] = field(default_factory=dict)
    group_since: int = 0  # how many updates the release had taken when its group began
    former_groups: list[str] = field(default_factory=list)  # see `mark/past.py`

    @property
    def text(self) -> str:
        """What the student wrote, to compare two versions."""
        in_place = [part for part in self.parts if not part.elsewhere]
        written = [part.file or part.text for part in in_place or self.parts]
        return "\n".join(written) or self.evidence.code

    @property
    def share(self) -> float | None:
        """The share of the points that it earns, or None if the teacher must decide."""
        if self.verdict is None or self.hold or self.proposal:
            return None
        return float(self.verdict.share)

    @property
    def is_made_right(self) -> bool:
        """Whether it is right, though an earlier run found it wrong, as a wrong key does."""
        return bool(self.former_groups) and self.share == 1

    @property
    def comment_version(self) -> str:
        """What a new comment is about. It always starts with the fingerprint."""
        return f"{self.fingerprint}/right" if self.is_made_right else self.fingerprint

    @staticmethod
    def read(data: dict[str, Any]) -> "Answer":
        verdict, hold, proposal = data["verdict"], data["hold"], data["proposal"]
        near_miss, failed_cases = data.get("near_miss"), data.get("failed_cases")
        return Answer(
            verdict=verdict and Verdict(**verdict),
            fingerprint=data["fingerprint"],
            hold=hold and Hold(**hold),
            proposal=proposal and Proposal(Verdict(**proposal["verdict"]), proposal["follows"]),
            parts=[Part(**part) for part in data["parts"]],
            evidence=Evidence(**data["evidence"]),
            signature=data["signature"],
            near_miss=near_miss and NearMiss(**near_miss),
            failed_cases=failed_cases and FailedCases(**failed_cases),
            earlier=data.get("earlier", {}),
            group_since=data.get("group_since", 0),
            former_groups=data.get("former_groups", []),
        )


@dataclass(frozen=True)
class Findings:
    answers: dict[str, Answer] = field(default_factory=dict)  # in the order of the sheet
    notes: list[RowNote] = field(default_factory=list)
    cell_errors: list[tuple[str, str]] = field(default_factory=list)  # first line, exception
