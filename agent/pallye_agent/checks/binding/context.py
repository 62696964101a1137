"""Parsing one sentence, and working out the context that it passes on to the text after it."""

from dataclasses import dataclass, replace

from pallye_agent.checks.binding.claims import Claim, Context, Labels
from pallye_agent.checks.binding.cursor import Cursor
from pallye_agent.checks.binding.dates import CURRENT
from pallye_agent.checks.binding.lexicon import WHOLE
from pallye_agent.checks.binding.links import Base
from pallye_agent.checks.binding.parser import Parser
from pallye_agent.checks.binding.resolution import resolved
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.binding.tokens import Token, Tokeniser, union


@dataclass(slots=True)
class Parsed:
    tokens: list[Token]
    claims: list[Claim]
    base: Base | None


def own_labels(tokens: list[Token], kind: str) -> list[Token]:
    return [token for token in tokens if token.kind == kind and not token.is_base]


def has_figure(tokens: list[Token]) -> bool:
    """Whether the tokens hold a figure other than a rank or a tally, such as the 5개 of "소재 5개"."""
    figures = (token.value for token in tokens if token.kind == "figure")
    return any(f.unit != "other" and not f.is_plain_integer and not f.text.endswith("개") for f in figures)


class SentenceReader:
    def __init__(self, ctx: CheckContext, running: bool) -> None:
        self.ctx, self.calendar = ctx, ctx.calendar(running)
        self._tokeniser = Tokeniser(ctx, self.calendar)
        # Whether, with no date given, the text may take the latest period for the current one.
        self.may_be_running = False

    def tokens(self, text: str) -> list[Token]:
        return self._tokeniser.read(text)

    def parse(self, text: str, tokens: list[Token], context: Context) -> Parsed:
        if not tokens:
            return Parsed(tokens, [], context.base)
        at = Cursor(text, tokens, context, self.ctx, self.calendar, self._tokeniser.lexicon)
        claims = Parser(at).claims()
        if self.calendar.guessed:
            self.may_be_running |= any(t.role in CURRENT or (t.is_base and t.role.startswith("last_")) for t in tokens)
        return Parsed(tokens, claims, at.scope.base)

    def _pass_on_period(self, parsed: Parsed, labels: Labels, firm: bool) -> None:
        whens = resolved(own_labels(parsed.tokens, "period"), labels, self.calendar)
        if not (whens := [when for when in whens if when.spans or (firm and not when.vague and not when.future)]):
            return
        exact = [when for when in whens if not when.future and (not when.vague or (firm and when.days))]
        main = next((when for when in exact if when.shift is None), exact[0] if exact and firm else None)
        others = frozenset().union(*(when.spans for when in whens))
        # A sentence with no figure may only be saying what the period in force is compared with.
        if main and main is not whens[0] and labels.when and not parsed.claims:
            others |= labels.when.spans
        labels.when, labels.also = (main, others) if main else (labels.when, labels.also | others)
        labels.also -= labels.when.spans if labels.when else frozenset()

    def after(self, parsed: Parsed, context: Context, firm: bool, in_table: bool = False) -> Context:
        """Return the context after a sentence. Its subject replaces the current one if `firm`, else either may hold."""
        labels, tokens, order = replace(context.labels), parsed.tokens, context.order
        if metrics := [token for token in tokens if token.kind == "metric"]:
            labels.metrics = union(metrics)
        if subjects := own_labels(tokens, "subject"):
            named = [token for token in subjects if token.value is not None] or subjects
            # A word such as 소재 passes on the subject that it stood for, or none.
            found = union(named) or (parsed.claims[-1].labels.subjects if parsed.claims else None)
            found = found or (None if in_table else labels.subjects)
            replaces = firm and (not parsed.claims or all(token.depth == 0 for token in named))
            labels.subjects = found if replaces or found is None else found | (labels.subjects or WHOLE)
            labels.together = (found or labels.together) - WHOLE
            listed = (member for token in subjects for member in token.members or [token])
            order = tuple({token.value: token for token in listed if token.value}.values()) or order
        self._pass_on_period(parsed, labels, firm)
        cues = context.cues.union(*(token.value for token in tokens if token.kind == "cue"))
        base = replace(parsed.base, figure=None) if parsed.base and parsed.base.figure else parsed.base
        return Context(labels, base, cues, order=order)
