"""The gates on the writer's work: in the turn, and again on each snapshot and approval."""

from collections.abc import Collection, Mapping

from pallye_agent.checks.advertising.check import check_copy
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.checks.binding.sentences import without_citations
from pallye_agent.checks.binding.sources import CheckContext
from pallye_agent.checks.decks.checks import DECK_RUBRIC, check_deck
from pallye_agent.checks.decks.deck import Deck
from pallye_agent.checks.handoffs import about, kept
from pallye_agent.checks.prose import blank_answer, check_citations, check_items
from pallye_agent.contracts.deliverables import Deliverable, Product
from pallye_agent.contracts.evidence import PROFILE_ID
from pallye_agent.contracts.record import Finding
from pallye_agent.workspace.rubric import Rubric


def check_outgoing(
    work: Deliverable, product: Product, policies: Collection[Policy], rubrics: Mapping[str, Rubric], subject: str = ""
) -> list[Finding]:
    """Run the checks that need no evidence: the advertising rules and the deck rules."""
    findings = [
        Finding(failure="ad_policy", message=str(violation), quote=copy)
        for copy, sponsored in (*((line, work.sponsored) for line in work.ad_copy), (subject, False))
        for violation in check_copy(copy, product, sponsored, policies)
    ]
    if work.card_news:
        facts = {"category": product.category, "certified": product.certified, "sponsored": work.sponsored}
        for found in check_deck(Deck.of(work.card_news).model_copy(update=facts), rubrics.get(DECK_RUBRIC), policies):
            message = f"{found.slide}번째 장: {found.message}" if found.slide else found.message
            findings.append(
                Finding(failure="ad_policy" if found.rule == "advertising" else "deck_rule", message=message)
            )
    return findings


def check_deliverable(work: Deliverable, ctx: CheckContext) -> list[Finding]:
    cites, typed = [PROFILE_ID, *work.evidence], [*work.slides, *(text for _, text in work.sections)]
    findings = blank_answer("\n".join([*typed, *work.body, *work.ad_copy]), ctx)
    findings += check_citations(work.evidence, ctx)
    # A plan or a deck is useless with a piece missing, so if one piece fails, all of it is withheld.
    findings += about("", check_items([work.title, *typed], ctx, cites=cites, proposals=typed if work.plan else ()))
    findings += check_items(work.body + work.ad_copy + work.notes, ctx, cites=cites)
    if work.kind == "copy" and not work.ad_copy:
        findings.append(Finding(failure="format_failure", message="소비자에게 나갈 문구는 ad_copy에 넣습니다."))
    if any(without_citations(text, ctx.evidence) != text for text in work.outgoing):
        findings.append(
            Finding(
                failure="format_failure",
                message="소비자에게 나갈 문구에는 근거 ID나 [plan], [general]을 적지 않습니다.",
            )
        )
    return findings


def trim_deliverable(work: Deliverable, failed: Collection[str]) -> Deliverable:
    return work.model_copy(update={part: kept(getattr(work, part), failed) for part in ("body", "ad_copy", "notes")})
