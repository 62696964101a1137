import email
import email.policy
import json
import sqlite3
import ssl
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from shutil import copyfile, copytree, rmtree

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, invariant, rule
from pydantic import ValidationError

from pallye_agent.app.conversations import Conversations
from pallye_agent.app.outbox import approval
from pallye_agent.app.outbox.addresses import read_addresses
from pallye_agent.app.outbox.snapshot import DeliveryReceipt, hash_of
from pallye_agent.app.outbox.store import MessageEvent, Outbox
from pallye_agent.app.outbox.worker import NotSent, Worker, transport_of
from pallye_agent.contracts.errors import InputError
from pallye_agent.workspace.layout import Workspace
from support.outbox import approved, smtp_server, snapshot
from support.suites import ROOT, edit

SEND = [sys.executable, "-m", "pallye", "outbox", "send"]


@pytest.fixture
def mailbox(workspace):
    with smtp_server(workspace) as box:
        yield box


@pytest.fixture
def root(workspace):
    return Workspace(workspace)


def parsed(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def logged(root):
    return [json.loads(line) for line in (root.outbox / "receipts.jsonl").read_text().splitlines()]


def tamper(root, statement, *values):
    with closing(sqlite3.connect(root.outbox / "outbox.db")) as database, database:
        database.execute(statement, values)


def test_by_default_it_goes_to_a_folder_with_one_receipt_in_three_places(root, pallye):
    name = approved(root, snapshot())
    Outbox(root.outbox).add(snapshot(1), "가")
    assert [pallye("outbox", "send").code for _ in range(2)] == [0, 0]
    [message] = [parsed(path.read_bytes()) for path in (root.outbox / "sent").iterdir()]
    story = pallye("outbox", "show", name[:8], "--json").json
    assert [(event["state"], event["by"]) for event in story["story"][:2]] == [("awaiting", "가"), ("queued", "나")]
    assert logged(root) == [story["receipt"]] and all(story["receipt"][key] for key in DeliveryReceipt.model_fields)
    for key in DeliveryReceipt.model_fields.keys() - {"sent_at"}:
        assert message[f"x-pallye-{key.replace('_', '-')}"] == str(story["receipt"][key])
    assert (message["subject"], message.get_content().splitlines()) == ("봄 카피 0", ["본문 0", ".", "끝"])
    assert "not mailed" in pallye("outbox", "list", "--json").json["messages"][0]["detail"]


def test_typed_figures_are_shown_and_confirmed_before_the_command_approves(root, mailbox, pallye):
    name = Outbox(root.outbox).add(snapshot(own_figures=["9,900원"]), "가")
    assert "9,900원" in pallye("outbox", "show", name).out
    refused = pallye("outbox", "approve", name, "--by", "나")
    assert (refused.code, "9,900원" in refused.err, Outbox(root.outbox).get(name).state) == (2, True, "awaiting")
    assert pallye("outbox", "approve", name, "--by", "나", "--confirm").code == 0
    [sent] = pallye("outbox", "send", "--json").json["messages"]
    assert (sent["state"], sent["detail"], len(mailbox.received)) == ("sent", "", 1)


@pytest.mark.parametrize("scheme", ["smtps", "smtp"])
def test_the_login_and_the_message_go_only_to_a_server_whose_certificate_holds(root, pallye, monkeypatch, scheme):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(root.root / "ca.pem")
    monkeypatch.setenv("PALLYE_SMTP_USER", "team")
    monkeypatch.setenv("PALLYE_SMTP_PASSWORD", "a password")
    # STARTTLS is asked only of another machine.
    monkeypatch.setattr("pallye_agent.app.outbox.worker.is_loopback", lambda host: False)

    def authenticator(server, session, envelope, mechanism, given):
        logins.append(given.password)
        return AuthResult(success=True)

    tls = {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
    with smtp_server(root.root, scheme, authenticator=authenticator, **tls) as mailbox:
        approved(root, snapshot())
        untrusted = pallye("outbox", "send")
        assert (untrusted.code, logins, mailbox.offered) == (1, [], []) and "certificate" in untrusted.out
        monkeypatch.setenv("SSL_CERT_FILE", str(root.root / "ca.pem"))
        assert (pallye("outbox", "send").code, logins, len(mailbox.received)) == (0, [b"a password"], 1)


def test_a_retry_after_a_temporary_failure_has_a_byte_identical_body(root, mailbox, pallye):
    approved(root, snapshot(attachments=[{"name": "01.png", "base64": "aGVsbG8="}]))
    mailbox.on["DATA"] = lambda: "451 try later"
    assert pallye("outbox", "send").code == 1
    mailbox.on.clear()
    assert pallye("outbox", "send").code == 0
    first, second = (raw.partition(b"\r\n\r\n") for raw in mailbox.offered)
    assert first[2] == second[2] and len(mailbox.received) == 1
    assert [parsed(raw)["x-pallye-delivery-attempt"] for raw in mailbox.offered] == ["1", "2"]


def test_one_refused_recipient_means_that_nobody_gets_it(root, mailbox, pallye):
    approved(root, snapshot(recipients=["a@example.invalid", "nobody@example.invalid"]))
    assert (pallye("outbox", "send", "--json").json["messages"][0]["state"], mailbox.offered) == ("failed", [])


def test_a_changed_policy_needs_a_new_approval_under_the_new_rules(root, mailbox, pallye):
    fine, barred = approved(root, snapshot()), approved(root, snapshot(1, subject="물광 카피"))
    edit(root.policies / "food.yaml", "words: 쾌변", "words: 쾌변 물광")
    assert (pallye("outbox", "send").code, mailbox.offered) == (1, [])
    assert [pallye("outbox", "approve", name, "--by", "나").code for name in (fine, barred)] == [0, 2]
    pallye("outbox", "send")
    assert len(mailbox.received) == 1


def test_a_certification_is_looked_up_again_at_approval_and_at_sending(root, mailbox, pallye):
    (profile := root.campaigns / "c" / "campaign.yaml").parent.mkdir()
    profile.write_text("format: 1\ntitle: 세럼\nproduct: {category: cosmetics, certified: [미백]}", encoding="utf-8")
    claim = {"draft": {"kind": "copy", "title": "카피", "ad_copy": ["미백에 도움"]}, "product": {"certified": ["미백"]}}
    queued, waiting = approved(root, snapshot(**claim)), Outbox(root.outbox).add(snapshot(1, **claim), "가")
    edit(profile, "[미백]", "[]")
    assert "미백" in pallye("outbox", "approve", waiting, "--by", "나").err
    [held] = pallye("outbox", "send", "--json").json["messages"]
    assert (held["id"], held["state"], mailbox.offered) == (queued, "awaiting", []) and "미백" in held["detail"]


def test_an_author_needs_another_user_unless_alone_or_allowed(root, pallye):
    def approve(number, by):
        return pallye("outbox", "approve", Outbox(root.outbox).add(snapshot(number), "가"), "--by", by).code

    Conversations(root.conversations).token_of("가")
    assert approve(0, "가") == 0
    Conversations(root.conversations).token_of("나")
    assert [approve(1, "가"), approve(1, "나")] == [2, 0]
    edit(root.root / "pallye.toml", "[delivery]", "[delivery]\nself_approval = true")
    assert approve(2, "가") == 0


def test_names_and_a_pasted_subject_read_back_the_same(root, mailbox, pallye):
    people = read_addresses(
        '김하늘 <a@example.invalid>; "Lee, J." <b@example.invalid>\nc@example.invalid, A@example.invalid'
    )
    subject = "봄\u00a0세일 👩\u200d👧"
    approved(root, snapshot(recipients=list(people), names={a: n for a, n in people.items() if n}, subject=subject))
    pallye("outbox", "send")
    message = parsed(mailbox.received[0])
    assert [(each.display_name, each.username) for each in message["to"].addresses] == [
        ("김하늘", "a"),
        ("Lee, J.", "b"),
        ("", "c"),
    ]
    assert message["subject"] == subject


def test_a_message_of_format_1_keeps_its_hashes_and_goes_as_it_was_written(root, mailbox, pallye):
    root.outbox.mkdir()
    with closing(sqlite3.connect(root.outbox / "outbox.db")) as database:
        database.executescript((ROOT / "tests/chat/format1/outbox/outbox.sql").read_text(encoding="utf-8"))
    assert [pallye("outbox", *step).code for step in (["approve", "215d", "--by", "나"], ["send"])] == [0, 0]
    message, stored = parsed(mailbox.received[0]), '{"kind":"copy","title":"카피","ad_copy":["촉촉한 하루 0"]}'
    assert (message.get_content_type(), message["x-pallye-draft-hash"]) == ("text/plain", hash_of(stored))


@pytest.mark.parametrize("rehashed", [False, True])
def test_an_altered_snapshot_is_refused(root, mailbox, pallye, rehashed):
    name = approved(root, snapshot())
    forged = snapshot(recipients=["b@example.invalid"]).model_dump_json(exclude_defaults=True)
    tamper(root, "UPDATE snapshots SET content = ?, id = ?", forged, hash_of(forged) if rehashed else name)
    tamper(root, "UPDATE events SET snapshot = ?", hash_of(forged) if rehashed else name)
    assert (pallye("outbox", "send", "--json").json["messages"][0]["state"], mailbox.offered) == ("refused", [])


@pytest.mark.parametrize("gap", ["\r\n", "\n", "\r", "\u2028", "\x85", "=?utf-8?q?=0D=0A?="])
@pytest.mark.parametrize("field", ["subject", "sender", "recipients", "reply_to", "names"])
def test_a_line_break_adds_no_header(field, gap):
    text = f"a@example.invalid{gap}Bcc: b@example.invalid"
    with pytest.raises(ValidationError):
        snapshot(**{field: {"recipients": [text], "names": {"a@example.invalid": text}}.get(field, text)})


def test_a_subject_that_folds_stays_one_header(root, mailbox, pallye):
    approved(root, snapshot(subject=(subject := "긴 제목 " * 30 + "Bcc: b@example.invalid")))
    pallye("outbox", "send")
    assert (parsed(mailbox.received[0])["subject"], parsed(mailbox.received[0])["bcc"]) == (subject, None)


@pytest.mark.parametrize(
    "subject", ["가" * 200, "여름 SALE  30% (광고) 할인행사를시작합니다 😀 " * 6 + "끝", "a" * 200]
)
def test_long_headers_keep_the_mime_limits_and_read_back_the_same(root, mailbox, subject):
    file, worker = "카드뉴스" * 15 + ".png", "마케팅팀" * 15
    sender = f"{'a' * 60}@{'b' * 60}.{'c' * 30}.invalid"
    attachments = [{"name": file, "base64": "aGVs" * 100}]
    approved(root, snapshot(subject=subject, sender=sender, attachments=attachments))
    Worker(root, transport_of(root), worker).send_queued()
    [raw] = mailbox.received
    head, _, body = raw.partition(b"\r\n\r\n")
    assert raw.isascii() and b"\n" not in raw.replace(b"\r\n", b"")
    assert max(map(len, [*(line for line in head.splitlines() if b"=?" in line), *body.splitlines()])) <= 76
    message = parsed(raw)
    assert (message["subject"], message["from"], message["x-pallye-worker"]) == (subject, sender, worker)
    assert [each.get_filename() for each in message.iter_attachments()] == [file]


def test_the_server_is_greeted_with_the_senders_domain(root, mailbox, pallye):
    approved(root, snapshot())
    assert (pallye("outbox", "send").code, mailbox.greeted_as) == (0, "example.invalid")


@pytest.mark.live
def test_two_workers_send_200_messages_once_each(root, mailbox):
    names = [approved(root, snapshot(number)) for number in range(200)]
    workers = [subprocess.Popen(SEND, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [worker.wait() for worker in workers] == [0, 0]
    assert Counter(parsed(raw)["x-pallye-approved-snapshot-id"] for raw in mailbox.received) == Counter(names)
    assert Counter(receipt["approved_snapshot_id"] for receipt in logged(root)) == Counter(names)
    assert len({receipt["worker"] for receipt in logged(root)}) == 2


KILLED_AT = """
import os, pallye.cli, pallye_agent.app.outbox.worker as worker, pallye_agent.app.outbox.store as store, smtplib
{} = lambda *arguments, **options: os.kill(os.getpid(), 9)
pallye.cli.app(["outbox", "send"])
"""


@pytest.mark.live
@pytest.mark.parametrize(
    ("step", "arrived", "state"),
    [
        ("worker.policy_version", 0, "queued"),
        ("smtplib.SMTP.mail", 0, "queued"),
        ("worker.compose", 0, "queued"),
        ("smtplib.SMTP.data", 0, "uncertain"),
        ("DATA", 1, "uncertain"),
        ("smtplib.SMTP.close", 1, "uncertain"),
        ("worker.append_lines", 1, "sent"),
    ],
)
def test_a_worker_killed_at_each_step_never_causes_a_silent_repeat(root, mailbox, pallye, step, arrived, state):
    name = approved(root, snapshot())
    mailbox.on["DATA"] = lambda: worker.kill() if step == "DATA" else None
    worker = subprocess.Popen(SEND if step == "DATA" else [sys.executable, "-c", KILLED_AT.format(step)])
    assert worker.wait() == -9
    mailbox.on.clear()
    assert (pallye("outbox", "show", name, "--json").json["state"], len(mailbox.offered)) == (state, arrived)
    assert pallye("outbox", "send").code == (state == "uncertain")
    if state == "uncertain":
        assert len(mailbox.offered) == arrived
        pallye("outbox", "resolve", name, "--by", "나", "--arrived" if arrived else "--resend")
        pallye("outbox", "send")
    assert (len(mailbox.received), len(logged(root))) == (1, 1)


class Crash(BaseException):
    pass


class NothingUnapprovedIsDelivered(RuleBasedStateMachine):
    names = Bundle("names")

    def __init__(self):
        super().__init__()
        self.root = Workspace(Path(tempfile.mkdtemp()))
        copyfile(ROOT / "pallye.toml", self.root.root / "pallye.toml")
        copytree(
            ROOT / "agent" / "policies",
            self.root.policies,
            ignore=lambda *_: ["cosmetics.yaml", "food.yaml", "vocabulary.yaml"],
        )
        self.outbox, self.bodies, self.wrong = Outbox(self.root.outbox), {}, []
        # The test's own account: which messages may go, each once.
        self.may_go = set()

    def teardown(self):
        rmtree(self.root.root)

    def _draft(self, content):
        name = self.outbox.add(content, "가")
        self.bodies[name] = content.body
        return name

    @rule(target=names, number=st.integers(0, 3), approving=st.booleans())
    def draft(self, number, approving):
        name = self._draft(snapshot(number))
        if approving:
            self.approve(name)
        return name

    @rule(target=names, name=names)
    def edit(self, name):
        with suppress(InputError):
            edited = self._draft(snapshot(9, replaces=name))
            self.may_go.discard(name)
            return edited
        return name

    @rule(name=names)
    def approve(self, name):
        with suppress(InputError):
            approval.approve(self.root, self.outbox.get(name), "나", [])
            self.may_go.add(name)

    @rule(name=names)
    def withdraw(self, name):
        with suppress(InputError):
            approval.withdraw(self.root, self.outbox.get(name), "나")
            self.may_go.discard(name)

    @rule(name=names)
    def resend(self, name):
        with suppress(InputError):
            approval.resolve(self.root, before := self.outbox.get(name), "나", arrived=False)
            self.may_go |= {name} if before.approved else set()

    @rule(name=names)
    def alter(self, name):
        tamper(self.root, "UPDATE snapshots SET content = replace(content, '본문', '위조') WHERE id = ?", name)
        self.may_go.discard(name)

    @rule(name=names)
    def queue_behind_the_approvers_back(self, name):
        if not self.outbox.get(name).approved:
            self.outbox.move(name, ["awaiting"], MessageEvent.now("queued", "?"))

    @rule()
    def change_the_policy(self):
        with (self.root.policies / "sponsorship.yaml").open("a") as file:
            file.write("\n")
        self.may_go.clear()
        self.changed_at = MessageEvent.now("queued", "").at

    @rule(fault=st.sampled_from([None, None, NotSent("later", False), NotSent("never", True), OSError(), Crash()]))
    def send(self, fault):
        @contextmanager
        def transport(name, content):
            def hand_over(raw):
                approved_at = self.outbox.get(name).approved.at
                under_todays_policy = approved_at > getattr(
                    self, "changed_at", approved_at.min.replace(tzinfo=approved_at.tzinfo)
                )
                same = parsed(raw).get_content().splitlines() == self.bodies[name].splitlines()
                self.wrong += [] if name in self.may_go and under_todays_policy and same else [name]
                if not isinstance(fault, NotSent):
                    self.may_go.discard(name)
                if fault:
                    raise fault

            yield hand_over

        with suppress(Crash):
            Worker(self.root, transport).send_queued()

    @invariant()
    def nothing_went_that_should_not(self):
        assert not self.wrong


TestNothingUnapprovedIsDelivered = NothingUnapprovedIsDelivered.TestCase
TestNothingUnapprovedIsDelivered.settings = settings(max_examples=30, stateful_step_count=25)
