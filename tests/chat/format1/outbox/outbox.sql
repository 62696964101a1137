BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, snapshot TEXT NOT NULL, body TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'215d377dd5c8e3566fff0b9c7d993735c5785c363d836e7f43e9638bf9e9456b','{"at":"2027-01-02T16:11:33.571446Z","state":"awaiting","by":"가"}');
CREATE TABLE snapshots (
    id TEXT PRIMARY KEY, campaign TEXT NOT NULL, state TEXT NOT NULL, content TEXT NOT NULL
);
INSERT INTO "snapshots" VALUES('215d377dd5c8e3566fff0b9c7d993735c5785c363d836e7f43e9638bf9e9456b','spring','awaiting','{"sender":"team@example.invalid","recipients":["a@example.invalid"],"subject":"봄 카피 0","body":"본문 0\n.\n끝","campaign":"spring","run_id":"t1","draft":{"kind":"copy","title":"카피","ad_copy":["촉촉한 하루 0"]},"product":{}}');
CREATE INDEX events_by_snapshot ON events (snapshot);
CREATE INDEX snapshots_by_state ON snapshots (state, campaign, id);
COMMIT;
PRAGMA user_version = 1;
