"""What a load's summary tells the user beside its totals."""

from dataclasses import dataclass, field

EXAMPLE_CHARACTERS = 200


@dataclass
class _Tally:
    count: int
    example: str
    advice: str


@dataclass
class Report:
    """Remarks, and counts of what was left out or merged, each with its first example.

    >>> report = Report()
    >>> report.count("Rows with no name were left out", "line 4")
    >>> report.count("Rows with no name were left out", "line 9", 2)
    >>> report.lines()
    ['Rows with no name were left out: 3, such as line 4.']
    """

    _entries: dict[str, _Tally | None] = field(default_factory=dict)

    def say(self, remark: str) -> None:
        self._entries.setdefault(remark)

    def count(self, what: str, example: str, count: int = 1, advice: str = "") -> None:
        """`what` is a sentence without its full stop, and `advice` a whole one."""
        if tally := self._entries.get(what):
            tally.count += count
        elif count:
            if len(example) > EXAMPLE_CHARACTERS:
                example = example[:EXAMPLE_CHARACTERS] + "…"
            self._entries[what] = _Tally(count, example, advice)

    def include(self, other: "Report") -> None:
        """Add the report of a later part of the same load."""
        for what, tally in other._entries.items():
            if tally:
                self.count(what, tally.example, tally.count, tally.advice)
            else:
                self.say(what)

    def lines(self) -> list[str]:
        return [
            f"{what}: {tally.count:,}, such as {tally.example}. {tally.advice}".rstrip()
            if tally
            else what
            for what, tally in self._entries.items()
        ]
