"""What a run is expected to cost, in model calls."""

from pallye.runs.lineup import Lineup
from pallye.suite.case import Case

# A route, a look-up, a specialist's reply and the answer.
_CALLS_A_TURN = 4


def expected_calls(case: Case, lineup: Lineup) -> int:
    """For one answer that passes. The case's good script shows how long the direct path is."""
    agent = sum(map(len, case.good.values())) if case.good else _CALLS_A_TURN * len(case.turns)
    return agent * bool(lineup.roles) + len(case.dimensions) * bool(lineup.judge)
