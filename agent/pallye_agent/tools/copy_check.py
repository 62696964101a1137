"""The advertising gate, offered to the writer before it hands over."""

from pydantic import Field

from pallye_agent.checks.advertising.check import Violation, check_copy
from pallye_agent.checks.advertising.policy import Policy
from pallye_agent.contracts.base import Text
from pallye_agent.contracts.deliverables import Product
from pallye_agent.contracts.evidence import Evidence
from pallye_agent.tools.tool import Tool, ToolContext


class CheckCopy(Tool):
    """문구에 광고 규정이 금지하거나 인증을 요구하는 표현이 있는지 검사하고, 이유와 대안을 알려 줍니다."""

    name = "check_copy"
    caption = "광고 문구 검사"
    lines: list[Text] = Field(min_length=1, max_length=30, description="검사할 문구.")
    sponsored: bool = Field(default=False, description="각 문구가 협찬 게시물 한 편의 글이면 true.")

    def violations(self, product: Product, policies: list[Policy]) -> list[tuple[int, Violation]]:
        """Each violation, with its line's number."""
        lines = enumerate(self.lines, 1)
        return [(n, found) for n, line in lines for found in check_copy(line, product, self.sponsored, policies)]

    def run(self, context: ToolContext) -> list[Evidence]:
        product = context.world.campaign.profile.product
        # The lines are numbered and not repeated: figures that a model typed must not come back as evidence.
        report = [f"{number}번째 문구, {found}" for number, found in self.violations(product, context.policies)]
        report.append("그 밖에는 걸린 표현이 없습니다." if report else "걸린 표현이 없습니다.")
        report.append("목록에 있는 표현만 찾는 검사이며 적법하다는 보증이 아닙니다.")
        return [Evidence(title="초안 문구 검사", text="\n".join(report))]
