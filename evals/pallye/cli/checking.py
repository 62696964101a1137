"""`pallye check`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from pallye.cli.terminal import AsJson, Exit, note, say, say_json


def check(
    file: Annotated[Path, typer.Argument(help="Text, or JSON lines: {id, text, category, sponsored, certified}.")],
    category: Annotated[
        Literal["cosmetics", "food"] | None, typer.Option(help="With none, both policies apply.")
    ] = None,
    certified: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Such as 미백. Repeatable.")] = None,
    sponsored: Annotated[
        bool, typer.Option("--sponsored", help="It is a paid post, so it needs a disclosure.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check copy against the advertising rules. Exits 1 unless all of it passes."""
    from pallye.copy_lines import read_copy
    from pallye.starter import starter
    from pallye_agent.advertising.check import verdict_of
    from pallye_agent.advertising.policy import read_policies
    from pallye_agent.workspace.layout import Workspace

    policies, counts = read_policies(Workspace.around() or starter()), Counter[str]()
    for line in list(read_copy(file, category=category, certified=certified or [], sponsored=sponsored)):
        found = line.violations(policies)
        counts[verdict := verdict_of(found)] += 1
        if as_json:
            say_json({"id": line.id, "verdict": verdict, "findings": [each.model_dump() for each in found]})
        else:
            say(
                "\n".join(
                    [f"{line.id}: {verdict}", *(f"  {each.start}-{each.end} {each} ({each.source})" for each in found)]
                )
            )
    note(f"{counts['pass']} of {counts.total()} passed. A pass means no listed expression, not that it is legal.")
    raise typer.Exit(Exit.DONE if counts["pass"] == counts.total() else Exit.FINDINGS)
