"""`pallye outbox ...`."""

from datetime import datetime, tzinfo
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pallye import api
from pallye.cli.terminal import AsJson, Exit, say, say_either, say_json, say_table
from pallye_agent.contracts.errors import InputError

if TYPE_CHECKING:
    from pallye_agent.app.outbox.store import Message

app = typer.Typer(help="Messages on their way out: approved, queued, sent.", no_args_is_help=True)
MessageId = Annotated[str, typer.Argument(metavar="ID", help="The start of a message's ID.")]
By = Annotated[str, typer.Option(metavar="NAME", help="The person who decides.")]


def _line(message: "Message") -> dict[str, Any]:
    snapshot, detail = message.snapshot, message.story[-1].detail if message.story else ""
    about = {
        "recipients": snapshot.recipients if snapshot else [],
        "subject": snapshot.subject if snapshot else "(altered)",
    }
    return {"id": message.id, "state": message.state, "detail": detail} | about


def _local(value: object, zone: tzinfo) -> object:
    return value.astimezone(zone).isoformat(" ", "seconds") if isinstance(value, datetime) else value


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
    _say_lines(api.outbox.messages(), as_json)


@app.command()
def show(name: MessageId, as_json: AsJson = False) -> None:
    """Show one message and its history."""
    message = api.outbox.find(name)
    receipt = message.receipt.model_dump(mode="json") if message.receipt else None
    cautions = api.outbox.cautions(message)
    if as_json:
        without_files = {"snapshot": {"attachments": {"__all__": {"base64"}}}}
        say_json(message.model_dump(mode="json", exclude=without_files) | {"receipt": receipt, "cautions": cautions})
        return
    _say_lines([message], as_json=False)
    if snapshot := message.snapshot:
        attached = (f"Attached: {each.name}" for each in snapshot.attachments)
        replies = [f"Reply-To: {snapshot.typed_reply_to}"] if snapshot.reply_to else []
        sender = f"From: {snapshot.typed(snapshot.sender)}"
        say("\n".join([sender, *replies, "", snapshot.body, *attached, *cautions, ""]))
    zone = api.workspace.settings().zone
    events = ((_local(e.at, zone), e.state, e.by, e.detail) for e in message.story)
    say_table(("at", "state", "by", ""), events)
    if message.receipt:
        say()
        say_table(("receipt", ""), ((key, _local(value, zone)) for key, value in message.receipt))


@app.command()
def send(as_json: AsJson = False) -> None:
    """Try each queued message once. Exits 1 if one was not sent, or if any waits for a person to say whether it was."""
    _say_lines(messages := api.outbox.send(), as_json)
    raise typer.Exit(Exit.DONE if all(message.state == "sent" for message in messages) else Exit.FINDINGS)


@app.command()
def approve(
    name: MessageId,
    by: By,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Accept its cautions and a rubric's human criteria.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Approve a snapshot under today's policy, which queues it."""
    _say_lines([api.outbox.approve(name, by, confirm)], as_json)


@app.command()
def resolve(
    name: MessageId,
    by: By,
    arrived: Annotated[bool | None, typer.Option("--arrived/--resend", help="What the person found out.")] = None,
    as_json: AsJson = False,
) -> None:
    """Decide about a message that may or may not have been sent."""
    if arrived is None:
        raise InputError("give --arrived or --resend")
    _say_lines([api.outbox.resolve(name, by, arrived)], as_json)
