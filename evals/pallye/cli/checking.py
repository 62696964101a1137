"""`pallye check`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pallye.cli.terminal import AsJson, Exit, note, say, say_json
from pallye_agent.errors import InputError

if TYPE_CHECKING:
    from pallye_agent.decks.deck import Deck
    from pallye_agent.workspace.layout import Workspace


def _check_deck(
    name: str, deck: "Deck", workspace: "Workspace", links: bool, private: bool, folder: Path | None, as_json: bool
) -> Exit:
    from pallye_agent.advertising.policy import read_policies
    from pallye_agent.decks.checks import DECK_RUBRIC, DeckFinding, check_deck
    from pallye_agent.decks.drawing import draw_slide
    from pallye_agent.decks.links import link_problem
    from pallye_agent.judge.rubric import Rubric
    from pallye_agent.workspace.files import read_named

    rubric = read_named(Rubric, workspace.rubrics).get(DECK_RUBRIC)
    found = check_deck(deck, rubric, read_policies(workspace))
    for number, slide in enumerate(deck.slides, 1):
        if links and slide.link and (problem := link_problem(slide.link, private)):
            found.append(DeckFinding(rule="link", slide=number, message=f"{slide.link}: {problem}"))
    if folder:
        drawn = [draw_slide(slide) for slide in deck.slides]
        folder.mkdir(parents=True, exist_ok=True)
        for number, png in enumerate(drawn, 1):
            (folder / f"slide-{number:02}.png").write_bytes(png)
    verdict = next((each for each in ("block", "needs_evidence") if any(f.verdict == each for f in found)), "pass")
    left = [f"{each.by}: {each.text}" for each in (rubric.criteria if rubric else ()) if each.by != "code"]
    left += ["links"] * (not links and any(slide.link for slide in deck.slides))
    if as_json:
        say_json(
            {"id": name, "verdict": verdict, "findings": [each.model_dump() for each in found], "not_checked": left}
        )
    else:
        lines = (f"  {f'slide {each.slide}, ' if each.slide else ''}{each.rule}: {each.message}" for each in found)
        say("\n".join([f"{name}: {verdict}", *lines, f"Not checked here: {'; '.join(left)}"]))
    return Exit.FINDINGS if found else Exit.DONE


def check(
    file: Annotated[
        Path, typer.Argument(help="Text, a deck, or JSON lines: {id, text, category, sponsored, certified}.")
    ],
    category: Annotated[
        Literal["cosmetics", "food"] | None, typer.Option(help="With none, both policies apply.")
    ] = None,
    certified: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Such as 미백. Repeatable.")] = None,
    sponsored: Annotated[
        bool, typer.Option("--sponsored", help="It is a paid post, so it needs a disclosure.")
    ] = False,
    links: Annotated[bool, typer.Option("--links", help="Open a deck's links, to see that they are alive.")] = False,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Open links to private addresses too.")
    ] = False,
    render: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw a deck's slides into this folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check copy against the advertising rules, or card news against its rubric. Exits 1 unless all of it passes."""
    from pallye.copy_lines import read_copy, read_deck
    from pallye.starter import starter
    from pallye_agent.advertising.check import verdict_of
    from pallye_agent.advertising.policy import read_policies
    from pallye_agent.workspace.layout import Workspace

    workspace, counts = Workspace.around() or starter(), Counter[str]()
    if deck := read_deck(file):
        given = {"category": category, "certified": certified, "sponsored": sponsored}
        deck = deck.model_copy(update={key: value for key, value in given.items() if value})
        raise typer.Exit(_check_deck(file.name, deck, workspace, links, allow_private, render, as_json))
    if links or render:
        raise InputError(f"{file}: --links and --render are for a deck, a JSON file with `slides`")
    policies = read_policies(workspace)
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
