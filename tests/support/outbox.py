"""Messages for the outbox's tests, and a real SMTP server on loopback."""

from contextlib import contextmanager

from aiosmtpd.controller import Controller

from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.snapshot import Snapshot
from pallye_agent.app.outbox.store import Outbox
from support.served import free_port
from support.suites import edit


def snapshot(number=0, **changes):
    draft = {"kind": "copy", "title": "카피", "ad_copy": [f"촉촉한 하루 {number}"]}
    about = {"sender": "team@example.invalid", "recipients": ["a@example.invalid"], "subject": f"봄 카피 {number}"}
    return Snapshot(
        **about
        | {"body": f"본문 {number}\n.\n끝", "campaign": "c", "run_id": "t1", "draft": draft, "product": {}}
        | changes
    )


def approved(workspace, content):
    outbox = Outbox(workspace.outbox)
    approval.approve(workspace, outbox.get(name := outbox.add(content, "가")), "나", [])
    return name


class Mailbox:
    """`on[step]` is called at EHLO, RCPT or DATA, and may return a reply in place of success."""

    def __init__(self):
        self.received, self.offered, self.on, self.greeted_as = [], [], {}, None

    def _reply(self, step):
        return self.on.get(step, lambda: None)()

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        session.host_name = self.greeted_as = hostname
        self._reply("EHLO")
        return responses

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return "550 no such user" if address.startswith("nobody") else self._reply("RCPT") or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.offered.append(envelope.content)
        if refusal := self._reply("DATA"):
            return refusal
        self.received.append(envelope.content)
        return "250 OK"


@contextmanager
def smtp_server(root, scheme="smtp", **options):
    server = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), server_hostname="localhost", **options)
    edit(root / "pallye.toml", '# smtp = "smtp://HOST:587"', f'smtp = "{scheme}://127.0.0.1:{server.port}"')
    server.start()
    try:
        yield server.handler
    finally:
        server.stop()
