"""The gates on the writer's work: in the turn, and again on each edit, approval and sending."""

from collections.abc import Collection, Iterator, Mapping

from pallye_agent.checks.advertising.check import Violation, check_copy
from pallye_agent.checks.advertising.instructions import Stance, check_instruction
from pallye_agent.checks.advertising.policy import Policy, placements_in
from pallye_agent.checks.binding.sentences import without_citations
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.decks.checks import DECK_RUBRIC, check_deck
from pallye_agent.checks.decks.deck import Deck
from pallye_agent.checks.decks.design import design_deck
from pallye_agent.checks.handoffs import about, kept
from pallye_agent.checks.prose import blank_answer, check_citations, check_items
from pallye_agent.contracts.deliverables import Deliverable, Product
from pallye_agent.contracts.evidence import PROFILE_ID
from pallye_agent.contracts.record import Finding
from pallye_agent.contracts.text import squeezed
from pallye_agent.workspace.rubric import Rubric


def _instructions(work: Deliverable, subject: str) -> Iterator[tuple[str, Stance]]:
    """Each text that is not copy, but may tell someone what to publish."""
    yield subject, "states"
    usual: Stance = "asks" if work.brief or work.reviewed else "remarks"
    yield from ((text, usual) for text in (work.title, *work.body))
    if brief := work.brief:
        yield brief.audience, "remarks"
        yield brief.message, "states"
        yield from ((text, "asks") for text in brief.must)
        yield from ((text, "forbids") for text in brief.avoid)
    if plan := work.plan:
        yield plan.change, "asks"
        yield from ((text, "states") for text in plan.arms)
        yield from ((text, "remarks") for text in (plan.period, plan.success, plan.stop))


def _violations(
    work: Deliverable, product: Product, policies: Collection[Policy], subject: str
) -> Iterator[tuple[str, list[Violation]]]:
    # What a review has let pass will be published too.
    passed = [line for line, found in zip(work.reviewed, work.verdicts, strict=False) if not found]
    yield from ((line, check_copy(line, product, work.sponsored, policies)) for line in (*work.ad_copy, *passed))
    under_review = squeezed(" ".join(work.reviewed))
    for text, stance in _instructions(work, subject):
        found = check_instruction(text, stance, product, work.sponsored, policies)
        # A review has to be able to name the wording that it is about.
        yield text, [each for each in found if squeezed(each.text) not in under_review]


def _lengths(work: Deliverable, policies: Collection[Policy]) -> Iterator[Finding]:
    placement = placements_in(policies).get(work.placement) if work.placement else None
    for line in work.ad_copy:
        if placement and placement.strict and (length := placement.length(line)) > placement.limit:
            wide = f"(한글은 {placement.wide}자로 셉니다)" if placement.wide > 1 else ""
            message = f"{placement.title}: {placement.limit}자까지인데 {length}자입니다{wide}."
            yield Finding(failure="format_failure", message=message, quote=line)


def check_outgoing(
    work: Deliverable,
    product: Product,
    policies: Collection[Policy],
    rubrics: Mapping[str, Rubric],
    subject: str = "",
    deck: Deck | None = None,
) -> list[Finding]:
    """Run the checks that need no evidence: the advertising rules, the lengths and the deck rules.

    `deck` is the card news as it will be drawn. With none, it is designed without the brand's pictures.
    """
    findings = [
        Finding(failure="ad_policy", message=str(violation), quote=text)
        for text, violations in _violations(work, product, policies, subject)
        for violation in violations
    ]
    findings += _lengths(work, policies)
    if work.card_news:
        facts = {"category": product.category, "certified": product.certified, "sponsored": work.sponsored}
        deck = (deck or design_deck(work.card_news)).model_copy(update=facts)
        for found in check_deck(deck, rubrics.get(DECK_RUBRIC), policies):
            findings.append(
                Finding(
                    failure="ad_policy" if found.rule == "advertising" else "deck_rule",
                    message=f"{found.slide}번째 장: {found.message}" if found.slide else found.message,
                    quote=work.slides[found.slide - 1] if found.slide else "",
                )
            )
    return findings


def _format_problems(work: Deliverable, ctx: CheckContext) -> Iterator[str]:
    if work.kind == "copy" and not work.ad_copy:
        yield "소비자에게 나갈 문구는 ad_copy에 넣습니다."
    if any(without_citations(text, ctx.evidence) != text or "**" in text for text in work.outgoing):
        yield "소비자에게 나갈 문구에는 근거 ID나 [plan], [general], **를 적지 않습니다."
    said = squeezed(" ".join(ctx.user_words)) if work.reviewed else ""
    if any(squeezed(line) not in said for line in work.reviewed):
        yield "reviewed에는 마케터가 준 문구를 고치지 않고 옮깁니다."


def check_deliverable(work: Deliverable, ctx: CheckContext) -> list[Finding]:
    cites, typed = [PROFILE_ID, *work.evidence], [*work.slides, *(text for _, text in work.sections)]
    findings = blank_answer("\n".join([*typed, *work.reviewed, *work.body, *work.ad_copy]), ctx)
    findings += check_citations(work.evidence, ctx)
    # A plan or a deck is useless with a piece missing, so if one piece fails, all of it is withheld.
    findings += about("", check_items([work.title, *typed], ctx, cites=cites, proposals=typed if work.plan else ()))
    findings += check_items(work.body + work.ad_copy + work.notes, ctx, cites=cites)
    return findings + [Finding(failure="format_failure", message=message) for message in _format_problems(work, ctx)]


def trim_deliverable(work: Deliverable, failed: Collection[str]) -> Deliverable:
    return work.model_copy(update={part: kept(getattr(work, part), failed) for part in ("body", "ad_copy", "notes")})
