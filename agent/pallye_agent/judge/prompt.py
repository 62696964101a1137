"""The judge's instructions for one rubric."""

from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.prompts import Prompts
from pallye_agent.workspace.rubric import Rubric


def judge_prompt(prompts: Prompts, rubric: Rubric) -> str:
    """Render judge.md. Raises InputError if it would leave out the rubric's guidelines or examples."""
    prompt = prompts.render("judge", rubric=rubric)
    if not all(text in prompt for text in (*rubric.guidelines, *(example.why for example in rubric.examples))):
        raise InputError(
            f"agent/prompts/judge.md does not show the guidelines and examples of rubric {rubric.name}; "
            "copy those two sections from the judge.md that `pallye init` writes"
        )
    return prompt
