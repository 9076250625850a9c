"""A run of practice: which question comes next, and the replies that `practice.js` shows."""

from typing import Any

import numpy as np

from ._numbers import CORRECT, MARKS, is_attempt
from ._progress import names_by_lesson
from ._record import Event, Record
from .derivations import Derivation
from .pages import question_html, text_html
from .questions import Choice, Kind, kinds


class Session:
    """Questions on `lesson` or, with None, on every lesson that the record has met."""

    def __init__(self, lesson: str | None, record: Record, seed: int | None = None) -> None:
        self.lesson, self.record, self.rng = lesson, record, np.random.default_rng(seed)
        self.shown: dict[str, float] = {}
        self.counts = True  # Whether the next answer goes on the record.
        self.another()

    def reply(self, request: dict[str, str]) -> dict[str, Any]:
        """To {"action": "show"}, "another", "solution", or "check" with an "answer"."""
        if request["action"] == "check":
            return self.check(request["answer"])
        if request["action"] == "solution":
            self.record.add(self.kind.name, "solution", self.seed)
            return {"solution": text_html(self.question.solution)}
        if request["action"] == "another":
            self.another()
        question = self.question
        return {
            "title": self.kind.title if self.lesson else f"{self.source} · {self.kind.title}",
            "question": question_html(question),
            "options": list(question.options) if isinstance(question, Choice) else None,
            "typing": question.typing if isinstance(question, Derivation) else None,
        }

    def check(self, answer: str) -> dict[str, Any]:
        message = self.question.judge(answer)
        if is_attempt(message) and self.counts:
            self.record.add(self.kind.name, "right" if message == CORRECT else "wrong", self.seed)
            # Anyone can find the right option by trying each.
            self.counts = message != CORRECT and not isinstance(self.question, Choice)
        mark = MARKS.get(message, "✗")
        return {"verdict": f"{mark} {message[0].upper()}{message[1:]}"}

    def another(self) -> None:
        events = self.record.events()
        pool = [(lesson, kind) for lesson in self._lessons(events) for kind in kinds(lesson)]
        weights = self._weights([kind for _, kind in pool], events)
        self.source, self.kind = pool[self.rng.choice(len(pool), p=weights / weights.sum())]
        self.seed = int(self.rng.integers(2**31))
        self.question, self.counts = self.kind.draw(self.seed), True
        self.shown[self.kind.name] = max(self.shown.values(), default=0) + 1

    def _lessons(self, events: list[Event]) -> list[str]:
        if self.lesson:
            return [self.lesson]
        tried = {event.name for event in events}
        names = names_by_lesson()
        with_questions = list(filter(kinds, names))
        begun = [lesson for lesson in with_questions if tried & {*names[lesson]}]
        return begun or with_questions[:1]

    def _weights(self, pool: list[Kind], events: list[Event]) -> Any:
        """The longer since a kind was seen, the likelier. One that was missed counts fourfold."""
        seen, missed = {}, {}
        seeds: dict[str, int | None] = {}
        for time, name, outcome, seed in events:
            seen[name] = time
            if seeds.get(name, -1) != seed:  # The first outcome on each draw is what counts.
                seeds[name], missed[name] = seed, outcome != "right"
        recency = [(self.shown.get(kind.name, 0), seen.get(kind.name, 0)) for kind in pool]
        newer = np.array([sum(other > own for other in recency) for own in recency])
        weights = (newer + 1.0) * [4 if missed.get(kind.name) else 1 for kind in pool]
        if self.shown and len(pool) > 1:  # Never the same kind twice running.
            weights *= [kind is not self.kind for kind in pool]
        return weights
