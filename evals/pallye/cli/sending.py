"""`pallye outbox ...`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from pallye.cli.terminal import AsJson, Exit, open_workspace, say, say_either, say_json, say_table
from pallye_agent.errors import InputError

if TYPE_CHECKING:
    from pallye_agent.outbox.store import Message, Outbox
    from pallye_agent.workspace.layout import Workspace

app = typer.Typer(help="Messages on their way out: approved, queued, sent.", no_args_is_help=True)
MessageId = Annotated[str, typer.Argument(metavar="ID", help="The start of a message's ID.")]
By = Annotated[str, typer.Option(metavar="NAME", help="The person who decides.")]


def _open() -> tuple["Workspace", "Outbox"]:
    from pallye_agent.outbox.store import Outbox
    from pallye_agent.outbox.worker import settle

    workspace = open_workspace()
    settle(outbox := Outbox(workspace.outbox))
    return workspace, outbox


def _line(message: "Message") -> dict[str, Any]:
    about = (
        message.snapshot.model_dump(include={"recipients", "subject"})
        if message.snapshot
        else {"recipients": [], "subject": "(altered)"}
    )
    return {
        "id": message.id,
        "state": message.state,
        "detail": message.story[-1].detail if message.story else "",
    } | about


def _say_lines(messages: list["Message"], as_json: bool) -> None:
    lines = list(map(_line, messages))
    if as_json or not lines:
        say_either(as_json, {"messages": lines}, "No messages.")
    else:
        rows = ((e["id"][:12], e["state"], ", ".join(e["recipients"]), e["subject"], e["detail"]) for e in lines)
        say_table(("id", "state", "to", "subject", ""), rows)


@app.command("list")
def list_messages(as_json: AsJson = False) -> None:
    """List every message with its state."""
    outbox = _open()[1]
    _say_lines([outbox.get(name) for name in outbox.names()], as_json)


@app.command()
def show(name: MessageId, as_json: AsJson = False) -> None:
    """Tell one message's whole story."""
    message = _open()[1].find(name)
    if as_json:
        without_files = {"snapshot": {"attachments": {"__all__": {"base64"}}}}
        say_json(
            message.model_dump(mode="json", exclude=without_files)
            | {"receipt": message.receipt and message.receipt.model_dump(mode="json")}
        )
        return
    _say_lines([message], as_json=False)
    if snapshot := message.snapshot:
        say(
            "\n".join(
                [
                    f"From: {snapshot.sender}",
                    "",
                    snapshot.body,
                    *(f"Attached: {each.name}" for each in snapshot.attachments),
                    "",
                ]
            )
        )
    say_table(
        ("at", "state", "by", ""), ((f"{e.at:%Y-%m-%d %H:%M:%S}Z", e.state, e.by, e.detail) for e in message.story)
    )
    if message.receipt:
        say()
        say_table(("receipt", ""), message.receipt.model_dump(mode="json").items())


@app.command()
def send(as_json: AsJson = False) -> None:
    """Try each queued message once. Exits 1 if one was not sent, or if any waits for a person to say whether it was."""
    from pallye_agent.outbox.transport import transport_of
    from pallye_agent.outbox.worker import Worker

    workspace, outbox = _open()
    taken = Worker(workspace, transport_of(workspace)).send_queued()
    messages = [outbox.get(name) for name in dict.fromkeys([*taken, *outbox.names("uncertain")])]
    _say_lines(messages, as_json)
    raise typer.Exit(Exit.DONE if all(message.state == "sent" for message in messages) else Exit.FINDINGS)


@app.command()
def approve(
    name: MessageId,
    by: By,
    confirm: Annotated[bool, typer.Option("--confirm", help="The criteria that are left to a person hold.")] = False,
    as_json: AsJson = False,
) -> None:
    """Approve a snapshot under today's policy, which queues it."""
    from pallye_agent.outbox import approval
    from pallye_agent.workspace.names import person

    workspace, outbox = _open()
    message = outbox.find(name)
    approval.approve(
        workspace,
        message,
        person(by),
        approval.questions(workspace, message.snapshot) if confirm and message.snapshot else [],
    )
    _say_lines([outbox.get(message.id)], as_json)


@app.command()
def resolve(
    name: MessageId,
    by: By,
    arrived: Annotated[bool | None, typer.Option("--arrived/--resend", help="What the person found out.")] = None,
    as_json: AsJson = False,
) -> None:
    """Decide about a message that may or may not have been sent."""
    from pallye_agent.outbox import approval
    from pallye_agent.workspace.names import person

    if arrived is None:
        raise InputError("give --arrived or --resend")
    workspace, outbox = _open()
    approval.resolve(workspace, message := outbox.find(name), person(by), arrived)
    _say_lines([outbox.get(message.id)], as_json)
