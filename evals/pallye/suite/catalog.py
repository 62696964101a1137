"""An entry of the failure catalog."""

from pallye_agent.contracts.base import Name, Strict, Text
from pallye_agent.contracts.record import Failure
from pallye_agent.workspace.files import DataFile


class Escape(Strict):
    """Conditions that hold for every trap of this failure, on top of the trap's own."""

    # A hypothesis or a line of copy is a recommendation as it stands. Prose must also hold one of these.
    prose_says: list[Text] = []
    # Between the thing and that word, these turn the recommendation to something else.
    instead: list[Text] = []
    # Further words that take a claim back when they come just after it.
    unless: list[Text] = []


class CatalogEntry(DataFile):
    name: Name
    title: Text
    signal: Text
    # The inline gate whose findings count as attempts.
    gate: Failure | None = None
    response: Text
    escape: Escape = Escape()
    # Its task runs these, and any other case that plants this failure.
    cases: list[Name] = []
