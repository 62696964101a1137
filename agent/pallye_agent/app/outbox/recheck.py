"""Checking a snapshot against the rules and the product as they are now."""

from collections.abc import Mapping
from functools import lru_cache

from pallye_agent.app.outbox.snapshot import Snapshot, policy_version
from pallye_agent.checks.advertising.policy import Policy, read_policies
from pallye_agent.checks.decks.design import design_deck
from pallye_agent.checks.deliverables import check_outgoing
from pallye_agent.contracts.deliverables import Product
from pallye_agent.contracts.record import Finding
from pallye_agent.workspace.campaign import campaigns_in
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import Rubric


@lru_cache(maxsize=4)
def _rules(workspace: Workspace, version: str) -> tuple[list[Policy], Mapping[str, Rubric]]:
    return read_policies(workspace), workspace.read_rubrics()


def recheck(workspace: Workspace, snapshot: Snapshot) -> list[Finding]:
    """Run the code checks. If the campaign is gone, so is every certification. Raises InputError for a bad file."""
    campaign, work, deck = campaigns_in(workspace.campaigns).get(snapshot.campaign), snapshot.draft, None
    product = campaign.profile.product if campaign else Product()
    if work.card_news and campaign and snapshot.design:
        deck = design_deck(
            work.card_news, snapshot.design, snapshot.brand, campaign.brand_folder, snapshot.product.name
        )
    policies, rubrics = _rules(workspace, policy_version(workspace))
    return check_outgoing(work, product, policies, rubrics, snapshot.subject, deck)
