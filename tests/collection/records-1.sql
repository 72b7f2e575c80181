-- A project file of schema version 1, as "sqlite3 FILE .dump" lists it. Never change it: every later
-- Ostrakon must open it. The files that it names are written by test-records-format.c.
PRAGMA application_id = 1330861131;
PRAGMA user_version = 1;
CREATE TABLE object ( id TEXT PRIMARY KEY NOT NULL, kind TEXT NOT NULL, uri TEXT NOT NULL, content TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'linked');
INSERT INTO object VALUES('5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001','file','file:///excavation/tray/sherd.obj','967a1857ec8e7881bd84e7cec5e04f5b','linked');
INSERT INTO object VALUES('5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0002','file','file:///excavation/vessels/jar.obj','174d9d7f072a40af522aee533b806939','linked');
CREATE TABLE decision ( id TEXT PRIMARY KEY NOT NULL, sequence INTEGER NOT NULL, object TEXT NOT NULL REFERENCES object, field TEXT NOT NULL, value TEXT NOT NULL, vessel TEXT REFERENCES object, vessel_name TEXT, vessel_class TEXT, author TEXT NOT NULL, date TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'made');
INSERT INTO decision VALUES('9e3b6c10-77aa-4f0d-8c21-5b1d2e4c0001',1798880400000000,'5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001','identification','form','5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0002','jar','Jar','curator','2027-01-02T09:00:00Z','made');
INSERT INTO decision VALUES('9e3b6c10-77aa-4f0d-8c21-5b1d2e4c0002',1798880460000000,'5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001','note','Burnt on the rim',NULL,NULL,NULL,'curator','2027-01-02T09:01:00Z','made');
INSERT INTO decision VALUES('9e3b6c10-77aa-4f0d-8c21-5b1d2e4c0003',1798880520000000,'5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001','class','Rim',NULL,NULL,NULL,'curator','2027-01-02T09:02:00Z','made');
INSERT INTO decision VALUES('9e3b6c10-77aa-4f0d-8c21-5b1d2e4c0004',1798880580000000,'5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001','unit','0.01',NULL,NULL,NULL,'curator','2027-01-02T09:03:00Z','made');
INSERT INTO decision VALUES('9e3b6c10-77aa-4f0d-8c21-5b1d2e4c0005',1798880640000000,'5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001','stance','1 0 0 0 -1 0 0 0 -1 0 0 5 0 0 0 90 90 0 0 0 0',NULL,NULL,NULL,'curator','2027-01-02T09:04:00Z','made');
INSERT INTO decision VALUES('9e3b6c10-77aa-4f0d-8c21-5b1d2e4c0006',1798880700000000,'5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001','note','Taken back',NULL,NULL,NULL,'curator','2027-01-02T09:05:00Z','undone');
CREATE INDEX object_by_uri ON object (uri);
CREATE INDEX decision_by_object ON decision (object);
CREATE INDEX decision_by_sequence ON decision (sequence);
