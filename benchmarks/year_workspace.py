"""A workspace after a year of use. One scripted run of the shipped cases is real, and the rest are copies of it."""

import json
import lzma
import os
import shutil
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

import yaml

import pallye
from pallye.calibration.scores import open_calibrations
from pallye.labels.run_pool import POOL_FILE, PoolEntry, save_pool
from pallye.labels.session import DrawnItem, LabelingSession, RaterQueue, save_session
from pallye.labels.store import Label, anchors_of
from pallye.promotion.fingerprint import fingerprint
from pallye.promotion.history import PastRun, save_past_run
from pallye.promotion.receipt import DECISION_FILE, Receipt, read_receipt, save_receipt, write_receipt
from pallye.promotion.stored import ANSWERS_FILE
from pallye.suite.candidate import Candidate
from pallye.suite.serving import served_by
from pallye.suite.suite import load_suite
from pallye_agent.app.conversations import Conversations, StoredTurn
from pallye_agent.contracts.record import TurnRecord
from pallye_agent.data.exports import ReadOptions, read_export
from pallye_agent.judge.reply import Grade
from pallye_agent.workspace.campaign import PROFILE, Campaign, Profile
from pallye_agent.workspace.files import private_folder, read_lines, write_yaml, yaml_files
from pallye_agent.workspace.imports.report import Report, write_draft
from pallye_agent.workspace.imports.stored import Origin, write_step
from pallye_agent.workspace.layout import Workspace
from pallye_agent.workspace.rubric import for_answers
from pallye_agent.workspace.world import WorldState

RUNS, CASES, LABELS, CONVERSATIONS, DAYS = 50, 1000, 5000, 5000, 365
ADS, EPOCHS, TURNS, RUNS_AN_AGENT, LABELS_A_SESSION = 40, 3, 2, 5, 100
CAMPAIGN, USERS, MODEL, JUDGE = "year", ("a", "b", "c", "d", "e"), "openai-api/stub/m", "openai-api/stub/j"
START = datetime(2026, 1, 1, tzinfo=UTC)


def export(first: int, days: int, ads: range = range(ADS)) -> str:
    """Synthetic, in Meta's Korean layout. A day and an ad have the same figures in every export."""
    lines = ["일,캠페인 이름,광고 이름,지출 금액 (KRW),노출,링크 클릭,구매,구매 전환값"]
    for day, ad in ((day, ad) for day in range(first, first + days) for ad in ads):
        n = Random(day * 10_000 + ad).randrange
        figures = (n(40_000, 90_000), n(8000, 20_000), n(100, 300), n(2, 9), n(90_000, 300_000))
        lines.append(",".join(map(str, (START.date() + timedelta(day), f"캠페인 {ad // 10}", f"소재 {ad}", *figures))))
    return "\n".join(lines)


def _add_imports(workspace: Workspace, scratch: Path) -> None:
    """Each day's export has the last seven days, as ad managers offer it."""
    (path := scratch / "year.csv").write_text(export(0, DAYS), encoding="utf-8")
    [year] = read_export(path, ReadOptions(workspace.platforms)).reports
    rows, folder = year.rows.sort_by("start"), workspace.campaigns / CAMPAIGN
    write_yaml(folder / PROFILE, Profile(format=1, title="한 해"))
    for day in range(DAYS):
        first = max(0, day - 6)
        period = {"start": START.date() + timedelta(first), "end": START.date() + timedelta(day)}
        week = Report(year.entry.model_copy(update=period), rows.slice(first * ADS, (day + 1 - first) * ADS))
        origin = Origin(format=1, files=[f"{day}.csv"], at=START + timedelta(day))
        write_step(folder / "imports", [(write_draft(week, path).entry, path)], origin)


def _add_cases(workspace: Workspace) -> dict[str, tuple[str, str]]:
    """Copy the scenarios until there are enough cases. Returns each copy's original and version, by its ID."""
    shipped = {path: yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in yaml_files(workspace.cases)}
    originals, wanted = {}, CASES - sum(len(each["cases"]) for each in shipped.values())
    for number, path in ((number, path) for number in range(CASES) for path in shipped):
        if not (chosen := shipped[path]["cases"][: wanted - len(originals)]):
            break
        cases = [
            case | {"id": f"{case['id']}-{number}", "turns": [f"{turn} ({number})" for turn in case["turns"]]}
            for case in chosen
        ]
        originals |= {copy["id"]: case["id"] for copy, case in zip(cases, chosen, strict=True)}
        text = yaml.dump(shipped[path] | {"cases": cases}, Dumper=yaml.CSafeDumper, allow_unicode=True)
        path.with_stem(f"{path.stem}-{number}").write_text(text, encoding="utf-8")
    suite = load_suite(workspace)
    return {name: (original, suite.case(name).version) for name, original in originals.items()}


def _widened(by_case: Mapping[str, Any], copies: Mapping[str, tuple[str, str]]) -> dict[str, Any]:
    """A mapping by case, with an entry for each copy that is its original's."""
    found = dict(by_case)
    for name, (original, version) in copies.items():
        if each := by_case.get(original):
            found[name] = each.model_copy(update={"version": version}) if hasattr(each, "version") else each
    return found


def _add_runs(workspace: Workspace, real: Path, copies: Mapping[str, tuple[str, str]]) -> list[PoolEntry]:
    """Every fifth run is a promotion, and the last five are of today's agent. Returns a run's answers to label."""
    receipt, answers = (
        read_receipt(real / DECISION_FILE),
        json.loads(lzma.decompress((real / ANSWERS_FILE).read_bytes())),
    )
    for case in answers["cases"].values():
        case["answers"] = [case["answers"][0] | {"epoch": epoch + 1} for epoch in range(EPOCHS)]
    # The run's name has a stream of its own, so that the answers are compressed once.
    rest = lzma.compress(json.dumps(_widened(answers["cases"], copies), ensure_ascii=False).encode() + b"}", preset=1)
    pool = _widened({each.case: each for each in read_lines(PoolEntry, real / POOL_FILE)}, copies)
    for name, entry in pool.items():
        exhibit = entry.item.exhibit.model_copy(update={"question": f"{entry.item.exhibit.question} ({name})"})
        item = entry.item.model_copy(update={"case": name, "origin": "run", "exhibit": exhibit})
        pool[name] = entry.model_copy(update={"case": name, "item": item})
    save_pool(real / POOL_FILE, pool.values())
    candidate = Candidate.choose(workspace)
    today = fingerprint(workspace, candidate, served_by(workspace, candidate.names))
    outcomes = receipt.outcomes.model_copy(update={"cases": _widened(receipt.outcomes.cases, copies)})
    items = {name: [entry.item.id] * EPOCHS for name, entry in pool.items()}
    for number in range(RUNS):
        at, edits = START + timedelta(7 * number), (RUNS - 1 - number) // RUNS_AN_AGENT
        (folder := workspace.runs / f"{at:%Y%m%d-%H%M%S}-0000").mkdir()
        then = today.model_copy(
            update={"agent": today.agent | ({"agent/prompts/room.md": str(edits)} if edits else {})}
        )
        verdict = "insufficient" if (number + 1) % RUNS_AN_AGENT else "promote"
        about = {"run": folder.name, "at": at, "outcomes": outcomes}
        own = {"verdict": verdict, "fingerprint": then, "models": candidate.names}
        copy: Receipt = receipt.model_copy(update=about | own)
        write_receipt(folder / DECISION_FILE, copy)
        save_receipt(workspace, copy)
        past = PastRun(format=1, agent=then.agent_id, judge=then.judge_id, whole=True, items=items, **about)
        save_past_run(workspace, past)
        head = lzma.compress(f'{{"format": 1, "run": "{folder.name}", "cases": '.encode())
        (folder / ANSWERS_FILE).write_bytes(head + rest)
        os.link(real / POOL_FILE, folder / POOL_FILE)
    shutil.rmtree(real)
    return list(pool.values())


def _add_labels(workspace: Workspace, pool: list[PoolEntry]) -> None:
    """Each label is on an answer of its own, in a closed session. The first rubric has only the last twenty."""
    rubrics, random, levels = for_answers(workspace.read_rubrics()), Random(0), dict[str, int]()
    anchors, reasons = {name: anchors_of(each) for name, each in rubrics.items()}, workspace.settings.labeling.reasons
    (workspace.labels / "answers").mkdir(parents=True, exist_ok=True)
    for first in range(0, LABELS, LABELS_A_SESSION):
        rater, drawn, lines = USERS[first // LABELS_A_SESSION % len(USERS)], {}, []
        for number in range(first, first + LABELS_A_SESSION):
            item = pool[number % len(pool)].item
            exhibit = item.exhibit.model_copy(update={"answer": f"{item.exhibit.answer} ({number})"})
            item, level = item.model_copy(update={"exhibit": exhibit}), random.choice([1, 2, 3, 3, 4, 4, 4, 5, 5, 5])
            (workspace.labels / "answers" / f"{item.id}.json").write_text(item.model_dump_json(indent=1), "utf-8")
            drawn[item.id], levels[item.id] = DrawnItem(item=item, draw="random", asked=list(rubrics)), level
            words = random.choice(pool).item.exhibit.answer.split()
            label = Label(
                format=1, item=item.id, case=item.case, origin="run", rater=rater, kind="human", draw="random",
                at=START + timedelta(DAYS * number / LABELS), use="use" if level > 3 else "fix", anchors=anchors,
                scores=dict.fromkeys(list(rubrics)[number < LABELS - 20 :], level),
                reasons=random.sample(reasons, level < 4),
                note=" ".join(random.sample(words, min(5, len(words)))) if level == 1 else "",
            )  # fmt: skip
            lines.append(label.model_dump_json(exclude_defaults=True) + "\n")
        with (workspace.labels / f"{rater}.jsonl").open("a", encoding="utf-8") as file:
            file.writelines(lines)
        seats, name = {rater: RaterQueue(token=f"token-{first}", items=list(drawn))}, f"{label.at:%Y%m%d-%H%M%S}-0000"
        about = {"name": name, "kind": "human", "rubrics": rubrics, "reasons": reasons, "drawn": drawn, "seats": seats}
        save_session(workspace, LabelingSession(format=1, **about))
    read_by_judge(workspace, levels)


def read_by_judge(workspace: Workspace, levels: Mapping[str, int]) -> None:
    """Store a judge's scores, so that it has nothing left to read. One in five is a point above the people's."""
    random = Random(0)
    for calibration in open_calibrations(workspace, JUDGE).values():
        scores = {key: min(5, levels.get(key, 0) + (random.random() < 0.2)) or 1 for key in calibration.unread}
        calibration.record(
            {key: Grade(reason="근거와 맞는지 살펴본 이유입니다. " * 5, score=n) for key, n in scores.items()}
        )


def _add_conversations(workspace: Workspace, records: list[TurnRecord]) -> None:
    campaign, store = Campaign(workspace.campaigns / CAMPAIGN), Conversations(private_folder(workspace.conversations))
    imports = [(path.stem, entry.digest) for path, entry in campaign.imports.items()]
    store.token_of(USERS[0])
    with closing(sqlite3.connect(store.path)) as database, database:
        for number in range(CONVERSATIONS):
            day, name = number * DAYS // CONVERSATIONS, f"{number:012x}"
            at, said = START + timedelta(day, number), [records[(number + n) % len(records)] for n in range(TURNS)]
            row = (name, USERS[number % len(USERS)], CAMPAIGN, said[0].question[:60], at.isoformat(), TURNS, TURNS, 1)
            database.execute("INSERT INTO conversations VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            seen = dict(imports[: day + 1])
            stamp = WorldState(today=at.date(), campaign=CAMPAIGN, profile=campaign.profile, imports=seen)
            for place, record in enumerate(said):
                key = f"{number * TURNS + place:08x}"
                turn = StoredTurn(id=key, conversation=name, at=at, agent=MODEL, stamp=stamp, record=record)
                row = (key, name, turn.model_dump_json(exclude_defaults=True))
                database.execute("INSERT INTO turns (id, conversation, body) VALUES (?, ?, ?)", row)


def run_shipped_cases(root: Path) -> "pallye.EvalResult":
    return pallye.evaluate(model="scripted/good", judge="none", epochs=1, show_holdout=True, workspace=root)


def add_a_year(root: Path, real: "pallye.EvalResult") -> None:
    """Fill a new workspace whose models are MODEL and JUDGE, from a run of another."""
    workspace = Workspace(root)
    shutil.copytree(real.report.parent, folder := workspace.runs / real.run)
    _add_imports(workspace, folder)
    _add_labels(workspace, _add_runs(workspace, folder, _add_cases(workspace)))
    _add_conversations(workspace, [result.turns[-1] for result in real.results if result.turns])
