"""What an answer holds, which decides the dimensions that raters are asked about."""

from collections.abc import Collection, Mapping

from pallye_agent.checks.binding.sentences import citations
from pallye_agent.contracts.base import Strict
from pallye_agent.contracts.deliverables import DeliverableKind
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.workspace.rubric import Content, Rubric, for_deliverable


class Contents(Strict):
    found: list[Content]
    deliverables: list[DeliverableKind]

    @classmethod
    def of(cls, record: TurnRecord) -> "Contents":
        cited = [each for each in record.evidence if each.id in citations(record.answer)]
        present: dict[Content, object] = {
            "figure": record.figures,
            "period": any(fact.start for each in cited for fact in each.facts),
            "document": any(each.document for each in cited),
            "advice": record.delegated or record.hypotheses or any(each.status == "plan" for each in record.figures),
            "deliverable": record.deliverables,
            "question": record.asks_back,
        }
        return cls(
            found=[name for name in present if present[name]], deliverables=[d.kind for d in record.deliverables]
        )

    def dimensions(self, rubrics: Mapping[str, Rubric], named: Collection[str]) -> list[str]:
        """The rubrics that apply: those `named` by the answer's case, and those that it gives something to judge."""
        guarding = {name for kind in self.deliverables for name in for_deliverable(rubrics, kind)}

        def applies(rubric: Rubric) -> bool:
            if rubric.applies_to != "answer":
                return rubric.name in guarding
            return rubric.name in named or not rubric.asked_of or any(each in self.found for each in rubric.asked_of)

        return [name for name, rubric in rubrics.items() if applies(rubric)]
