BEGIN TRANSACTION;
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
INSERT INTO "facts" VALUES('charter','{"members":[{"name":"builder","job":"Writes the code","model":"default"},{"name":"reviewer","job":"Works on this project as the owner directs","model":"default"}],"settings":{"chief":"chief-of-staff","chiefModel":"sonnet","language":"en","restarts":"owner","notifyFinished":true,"notifyBlocked":true,"notifyRestart":true,"notifyRisk":true,"desk":true,"pageFile":"docs/status.md","commitPage":true,"branch":"main","commitEvery":300000,"mark":"🔴","allClear":null,"retryAfter":20000,"digestAfter":200,"resume":true,"resumeGrace":90000,"remindAfter":60000,"hangAfter":900000,"loopAfter":6,"chatterAfter":12,"checkLimit":900000,"alertAgainAfter":7200000,"quietHours":null,"restartAtTokens":300000,"restartAtPercent":70,"gate":"all","gatedTools":[],"grantFor":1800000},"checks":[],"permissions":[{"sentence":"Push your own branches","scope":{"command":"git push origin feature/*"}}]}');
INSERT INTO "facts" VALUES('charterFile','{"state":"confirmed"}');
INSERT INTO "facts" VALUES('units','[]');
INSERT INTO "facts" VALUES('news','[]');
INSERT INTO "facts" VALUES('alerts','[{"about":{"kind":"question","number":2},"trigger":"notifyBlocked","at":1798212538500,"sent":1,"triedAt":1798212538711,"failures":0,"isSending":false},{"about":{"kind":"question","number":3},"trigger":"notifyBlocked","at":1798212538878,"sent":1,"triedAt":1798212539009,"failures":0,"isSending":false}]');
INSERT INTO "facts" VALUES('alertFailure','null');
INSERT INTO "facts" VALUES('cost','{"day":20812,"turns":5,"resends":[]}');
INSERT INTO "facts" VALUES('rounds','[{"at":1798212538391,"inChat":true,"numbers":[2]},{"at":1798212538715,"inChat":true,"numbers":[2,3]},{"at":1798212539228,"inChat":false,"numbers":[2,3]},{"at":1798212539307,"inChat":true,"numbers":[2,3]},{"at":1798212539477,"inChat":false,"numbers":[2,3]}]');
INSERT INTO "facts" VALUES('plan','{"summary":"Nearly there","next":[],"notes":"The owner likes short messages"}');
INSERT INTO "facts" VALUES('counters','{"words":7,"assignments":6,"questions":3,"messages":6,"posts":5,"reports":1}');
INSERT INTO "facts" VALUES('lately','{"words":["W6"],"exchanges":["M2","M6"],"reports":["R1"],"done":["R1"]}');
INSERT INTO "facts" VALUES('page','{"revision":1,"changedAt":1798212540035,"written":1,"committed":0,"triedAt":1798212534619}');
CREATE TABLE identity (value TEXT NOT NULL) STRICT;
INSERT INTO "identity" VALUES('69C80BA84A8315E6EBF388FA404EDD10');
CREATE TABLE journal (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    member TEXT,
    value TEXT NOT NULL
  ) STRICT;
INSERT INTO "journal" VALUES(1,1798212534619,'team_set_up',NULL,'{"kind":"team_set_up","member":null}');
INSERT INTO "journal" VALUES(2,1798212534920,'charter_changed',NULL,'{"kind":"charter_changed","member":null,"changes":[{"kind":"setting","key":"digestAfter","before":2000,"after":200}],"words":null}');
INSERT INTO "journal" VALUES(3,1798212535543,'session_bound','builder','{"kind":"session_bound","member":"builder","session":"efde4391-00fb-4db6-b84a-2d0d3d1f59b8","name":"builder"}');
INSERT INTO "journal" VALUES(4,1798212535543,'session_bound','chief-of-staff','{"kind":"session_bound","member":"chief-of-staff","session":"29546853-fc48-4a0c-8a87-a95673d93b01","name":"chief-of-staff"}');
INSERT INTO "journal" VALUES(5,1798212536336,'charter_changed',NULL,'{"kind":"charter_changed","member":null,"changes":[{"kind":"permission_added","permission":{"sentence":"Push your own branches","scope":{"command":"git push origin feature/*"}}}],"words":null}');
INSERT INTO "journal" VALUES(6,1798212536818,'owner_spoke','builder','{"kind":"owner_spoke","member":"builder","words":"W1","place":{"kind":"chat","member":"builder","chief":false}}');
INSERT INTO "journal" VALUES(7,1798212536845,'asked','builder','{"kind":"asked","member":"builder","number":1}');
INSERT INTO "journal" VALUES(8,1798212537057,'message_queued','chief-of-staff','{"kind":"message_queued","member":"chief-of-staff","message":"M1","from":"service"}');
INSERT INTO "journal" VALUES(9,1798212537188,'message_sent','chief-of-staff','{"kind":"message_sent","member":"chief-of-staff","message":"M1","again":false}');
INSERT INTO "journal" VALUES(10,1798212537415,'owner_spoke',NULL,'{"kind":"owner_spoke","member":null,"words":"W2","place":{"kind":"command"}}');
INSERT INTO "journal" VALUES(11,1798212537415,'answered','builder','{"kind":"answered","member":"builder","number":1,"verdict":"no","words":"W2","changed":false}');
INSERT INTO "journal" VALUES(12,1798212537415,'message_queued','builder','{"kind":"message_queued","member":"builder","message":"M2","from":"owner"}');
INSERT INTO "journal" VALUES(13,1798212537475,'message_sent','builder','{"kind":"message_sent","member":"builder","message":"M2","again":false}');
INSERT INTO "journal" VALUES(14,1798212537613,'message_read','builder','{"kind":"message_read","member":"builder","message":"M2"}');
INSERT INTO "journal" VALUES(15,1798212537645,'replied','builder','{"kind":"replied","member":"builder","message":"M2"}');
INSERT INTO "journal" VALUES(16,1798212537679,'message_read','chief-of-staff','{"kind":"message_read","member":"chief-of-staff","message":"M1"}');
INSERT INTO "journal" VALUES(17,1798212537942,'owner_spoke','builder','{"kind":"owner_spoke","member":"builder","words":"W3","place":{"kind":"chat","member":"builder","chief":false}}');
INSERT INTO "journal" VALUES(18,1798212537996,'asked','builder','{"kind":"asked","member":"builder","number":2}');
INSERT INTO "journal" VALUES(19,1798212538198,'message_queued','chief-of-staff','{"kind":"message_queued","member":"chief-of-staff","message":"M3","from":"service"}');
INSERT INTO "journal" VALUES(20,1798212538283,'message_sent','chief-of-staff','{"kind":"message_sent","member":"chief-of-staff","message":"M3","again":false}');
INSERT INTO "journal" VALUES(21,1798212538331,'owner_spoke','builder','{"kind":"owner_spoke","member":"builder","words":"W4","place":{"kind":"chat","member":"builder","chief":false}}');
INSERT INTO "journal" VALUES(22,1798212538358,'asked','builder','{"kind":"asked","member":"builder","number":3}');
INSERT INTO "journal" VALUES(23,1798212538454,'message_read','chief-of-staff','{"kind":"message_read","member":"chief-of-staff","message":"M3"}');
INSERT INTO "journal" VALUES(24,1798212538559,'message_queued','chief-of-staff','{"kind":"message_queued","member":"chief-of-staff","message":"M4","from":"service"}');
INSERT INTO "journal" VALUES(25,1798212538573,'message_sent','chief-of-staff','{"kind":"message_sent","member":"chief-of-staff","message":"M4","again":false}');
INSERT INTO "journal" VALUES(26,1798212538692,'owner_spoke','builder','{"kind":"owner_spoke","member":"builder","words":"W5","place":{"kind":"chat","member":"builder","chief":false}}');
INSERT INTO "journal" VALUES(27,1798212538728,'message_read','chief-of-staff','{"kind":"message_read","member":"chief-of-staff","message":"M4"}');
INSERT INTO "journal" VALUES(28,1798212538736,'reported','builder','{"kind":"reported","member":"builder","report":"R1","summary":"The basket works"}');
INSERT INTO "journal" VALUES(29,1798212538777,'proof_checked','builder','{"kind":"proof_checked","member":"builder","report":"R1","holds":true}');
INSERT INTO "journal" VALUES(30,1798212538833,'alerted',NULL,'{"kind":"alerted","member":null}');
INSERT INTO "journal" VALUES(31,1798212539009,'message_queued','chief-of-staff','{"kind":"message_queued","member":"chief-of-staff","message":"M5","from":"service"}');
INSERT INTO "journal" VALUES(32,1798212539041,'message_sent','chief-of-staff','{"kind":"message_sent","member":"chief-of-staff","message":"M5","again":false}');
INSERT INTO "journal" VALUES(33,1798212539050,'alerted',NULL,'{"kind":"alerted","member":null}');
INSERT INTO "journal" VALUES(34,1798212539328,'message_read','chief-of-staff','{"kind":"message_read","member":"chief-of-staff","message":"M5"}');
INSERT INTO "journal" VALUES(35,1798212539582,'planned','chief-of-staff','{"kind":"planned","member":"chief-of-staff"}');
INSERT INTO "journal" VALUES(36,1798212539627,'owner_spoke','chief-of-staff','{"kind":"owner_spoke","member":"chief-of-staff","words":"W6","place":{"kind":"chat","member":"chief-of-staff","chief":true}}');
INSERT INTO "journal" VALUES(37,1798212539834,'owner_spoke',NULL,'{"kind":"owner_spoke","member":null,"words":"W7","place":{"kind":"command"}}');
INSERT INTO "journal" VALUES(38,1798212539834,'message_queued','reviewer','{"kind":"message_queued","member":"reviewer","message":"M6","from":"owner"}');
INSERT INTO "journal" VALUES(39,1798212539957,'session_closed','builder','{"kind":"session_closed","member":"builder","how":"asleep"}');
INSERT INTO "journal" VALUES(40,1798212540035,'session_closed','chief-of-staff','{"kind":"session_closed","member":"chief-of-staff","how":"asleep"}');
CREATE TABLE outbox (seq INTEGER PRIMARY KEY AUTOINCREMENT, value TEXT NOT NULL) STRICT;
CREATE TABLE records (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    open INTEGER NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (kind, id)
  ) STRICT;
INSERT INTO "records" VALUES('sessions','29546853-fc48-4a0c-8a87-a95673d93b01',1,'{"id":"29546853-fc48-4a0c-8a87-a95673d93b01","name":"chief-of-staff","address":"uds:/nowhere/run/cc-socks/8868.sock","folder":"/nowhere/project","inMainCheckout":true,"kind":"desktop","origin":"new","startedAt":1798212535442,"launch":{"model":null,"isPlain":false},"presence":{"state":"asleep","since":1798212540035},"member":"chief-of-staff","memberSince":1798212535442,"unseated":false,"brief":"given","progress":{"inTurn":false,"finished":true,"calls":[],"trail":["hc7KxiKFnVPffGDOCgKH"],"lastMessage":"That is done.","tokens":21050,"model":"claude-opus-5-6","halt":null,"turnAt":1798212539501,"promptedAt":1798212539501,"calledAt":1798212539550,"repliedAt":1798212539619,"lastAt":1798212539659},"window":1000000,"permissionMode":"default","edited":[],"wasOfferedRestart":false,"retiredAs":null,"revivedAt":0,"predecessor":null,"bookmark":"{\"config\":\"/nowhere/config\",\"path\":\"/nowhere/config/projects/-nowhere-project/29546853-fc48-4a0c-8a87-a95673d93b01.jsonl\",\"offset\":217705,\"seal\":\"379116f48e74bc84\",\"launch\":{\"process\":\"8868@238068\",\"at\":1798212535442,\"arguments\":[]}}","latestWords":"W6","postedAt":[1798212537057,1798212538198,1798212538559,1798212539009],"assignedAt":1798212539501,"lastSent":[],"arrivals":[],"refusals":[],"lostLink":true,"resumes":0,"urgedAt":0,"liftedAt":0,"hasUnreportedCommit":false}');
INSERT INTO "records" VALUES('sessions','efde4391-00fb-4db6-b84a-2d0d3d1f59b8',1,'{"id":"efde4391-00fb-4db6-b84a-2d0d3d1f59b8","name":"builder","address":"uds:/nowhere/run/cc-socks/8867.sock","folder":"/nowhere/project","inMainCheckout":true,"kind":"desktop","origin":"new","startedAt":1798212535495,"launch":{"model":null,"isPlain":false},"presence":{"state":"asleep","since":1798212539957},"member":"builder","memberSince":1798212535495,"unseated":false,"brief":"given","progress":{"inTurn":false,"finished":true,"calls":[],"trail":["RlKXlf0lFHb8rWGOvLEj"],"lastMessage":"That is done.","tokens":21050,"model":"claude-opus-5-6","halt":null,"turnAt":1798212538580,"promptedAt":1798212538580,"calledAt":1798212538654,"repliedAt":1798212538781,"lastAt":1798212538824},"window":1000000,"permissionMode":"default","edited":[],"wasOfferedRestart":false,"retiredAs":null,"revivedAt":0,"predecessor":null,"bookmark":"{\"config\":\"/nowhere/config\",\"path\":\"/nowhere/config/projects/-nowhere-project/efde4391-00fb-4db6-b84a-2d0d3d1f59b8.jsonl\",\"offset\":200654,\"seal\":\"f45c21b153d9e0b8\",\"launch\":{\"process\":\"8867@238067\",\"at\":1798212535495,\"arguments\":[]}}","latestWords":"W5","postedAt":[1798212537415],"assignedAt":1798212538580,"lastSent":[],"arrivals":[],"refusals":[{"number":3,"at":1798212538358}],"lostLink":true,"resumes":0,"urgedAt":0,"liftedAt":0,"hasUnreportedCommit":false}');
INSERT INTO "records" VALUES('lineages','builder',0,'{"id":"builder","firstSession":"efde4391-00fb-4db6-b84a-2d0d3d1f59b8","originalPrompt":null,"firstWords":"W1","lastHandover":null,"words":["W1","W2","W3","W4","W5"],"retired":0,"launches":[],"seat":{"session":"efde4391-00fb-4db6-b84a-2d0d3d1f59b8","since":1798212535495}}');
INSERT INTO "records" VALUES('lineages','chief-of-staff',0,'{"id":"chief-of-staff","firstSession":"29546853-fc48-4a0c-8a87-a95673d93b01","originalPrompt":null,"firstWords":"W6","lastHandover":null,"words":["W6"],"retired":0,"launches":[],"seat":{"session":"29546853-fc48-4a0c-8a87-a95673d93b01","since":1798212535442}}');
INSERT INTO "records" VALUES('words','W1',0,'{"text":"Build the shop","images":[],"id":"W1","place":{"kind":"chat","member":"builder","chief":false},"at":1798212536436,"relays":[]}');
INSERT INTO "records" VALUES('assignments','A1',0,'{"id":"A1","member":"builder","from":"owner","source":"W1","openedAt":1798212536436,"what":"Build the shop","unit":"builder","said":"","isOwed":true,"answered":true,"remindedAt":null,"hasStalled":false,"closedAt":1798212537184}');
INSERT INTO "records" VALUES('questions','1',0,'{"id":"1","number":1,"from":"builder","askedAt":1798212536845,"body":{"kind":"decision","risk":false,"text":"用哪個資料庫？","recommended":"Postgres","blocks":null,"choices":[]},"announced":true,"explanation":null,"lookedUp":false,"outcome":{"kind":"answered","words":"W2","verdict":"no","choice":null}}');
INSERT INTO "records" VALUES('messages','M1',0,'{"id":"M1","from":"service","to":"chief-of-staff","content":{"kind":"digest","news":[{"kind":"question","number":1}]},"at":1798212537057,"attempts":[{"post":1,"session":"29546853-fc48-4a0c-8a87-a95673d93b01","process":"8868@238068","at":1798212537135,"nudge":false,"stage":"posted","fingerprint":"d50c1420a9b7436462d68663522bd42c724773d7e47b7aa888990785f2797180"}],"arrivedIn":"29546853-fc48-4a0c-8a87-a95673d93b01","stuck":false,"triesFrom":0,"end":"read","reply":null}');
INSERT INTO "records" VALUES('words','W2',0,'{"text":"1 no, SQLite","images":[],"id":"W2","place":{"kind":"command"},"at":1798212537415,"relays":["M2"]}');
INSERT INTO "records" VALUES('messages','M2',0,'{"id":"M2","from":"owner","to":"builder","content":{"kind":"answer","number":1,"changed":false,"words":"W2","verdict":"no","choice":null},"at":1798212537415,"attempts":[{"post":2,"session":"efde4391-00fb-4db6-b84a-2d0d3d1f59b8","process":"8867@238067","at":1798212537445,"nudge":false,"stage":"posted","fingerprint":"fe240bc8689115e507c11b2f6ee7a90a68e0cfa04b0403dea0f6f1c2e9bc93be"}],"arrivedIn":"efde4391-00fb-4db6-b84a-2d0d3d1f59b8","stuck":false,"triesFrom":0,"end":"read","reply":{"text":"SQLite it is.","shown":false}}');
INSERT INTO "records" VALUES('assignments','A2',0,'{"id":"A2","member":"builder","from":"owner","source":"M2","openedAt":1798212537445,"what":"1 no, SQLite","unit":"builder","said":"","isOwed":true,"answered":true,"remindedAt":null,"hasStalled":false,"closedAt":1798212537645}');
INSERT INTO "records" VALUES('words','W3',0,'{"text":"Go on","images":[],"id":"W3","place":{"kind":"chat","member":"builder","chief":false},"at":1798212537832,"relays":[]}');
INSERT INTO "records" VALUES('assignments','A3',0,'{"id":"A3","member":"builder","from":"owner","source":"W3","openedAt":1798212537832,"what":"Go on","unit":"builder","said":"","isOwed":true,"answered":true,"remindedAt":null,"hasStalled":false,"closedAt":1798212538144}');
INSERT INTO "records" VALUES('questions','2',1,'{"id":"2","number":2,"from":"builder","askedAt":1798212537996,"body":{"kind":"decision","risk":false,"text":"Tag 2.0?","recommended":"yes","blocks":"the release","choices":[]},"announced":true,"explanation":null,"lookedUp":false,"outcome":null}');
INSERT INTO "records" VALUES('messages','M3',0,'{"id":"M3","from":"service","to":"chief-of-staff","content":{"kind":"digest","news":[{"kind":"question","number":2}]},"at":1798212538198,"attempts":[{"post":3,"session":"29546853-fc48-4a0c-8a87-a95673d93b01","process":"8868@238068","at":1798212538236,"nudge":false,"stage":"posted","fingerprint":"fcaa0150a8d35fa4b3dceb651899a0f84f94cc7a9e7db56cd376accd5694612f"}],"arrivedIn":"29546853-fc48-4a0c-8a87-a95673d93b01","stuck":false,"triesFrom":0,"end":"read","reply":null}');
INSERT INTO "records" VALUES('words','W4',0,'{"text":"Publish","images":[],"id":"W4","place":{"kind":"chat","member":"builder","chief":false},"at":1798212538197,"relays":[]}');
INSERT INTO "records" VALUES('assignments','A4',0,'{"id":"A4","member":"builder","from":"owner","source":"W4","openedAt":1798212538197,"what":"Publish","unit":"builder","said":"","isOwed":true,"answered":true,"remindedAt":null,"hasStalled":false,"closedAt":1798212538531}');
INSERT INTO "records" VALUES('questions','3',1,'{"id":"3","number":3,"from":"builder","askedAt":1798212538358,"body":{"kind":"approval","subject":{"kind":"call","session":"efde4391-00fb-4db6-b84a-2d0d3d1f59b8","call":{"tool":"Bash","text":"npm publish","folder":"/nowhere/project","acts":[{"kind":"publish","effect":"publish_package","words":["npm","publish"],"exact":true}],"isPlain":true,"isBare":true,"hasSecret":false}}},"announced":true,"explanation":null,"lookedUp":false,"outcome":null}');
INSERT INTO "records" VALUES('messages','M4',0,'{"id":"M4","from":"service","to":"chief-of-staff","content":{"kind":"digest","news":[{"kind":"question","number":3}]},"at":1798212538559,"attempts":[{"post":4,"session":"29546853-fc48-4a0c-8a87-a95673d93b01","process":"8868@238068","at":1798212538563,"nudge":false,"stage":"posted","fingerprint":"d7437a700d03c6e8830ea2d940688b8ed0dfe0f11651ee364479232b6b344958"}],"arrivedIn":"29546853-fc48-4a0c-8a87-a95673d93b01","stuck":false,"triesFrom":0,"end":"read","reply":null}');
INSERT INTO "records" VALUES('words','W5',0,'{"text":"Report","images":[],"id":"W5","place":{"kind":"chat","member":"builder","chief":false},"at":1798212538580,"relays":[]}');
INSERT INTO "records" VALUES('assignments','A5',0,'{"id":"A5","member":"builder","from":"owner","source":"W5","openedAt":1798212538580,"what":"Report","unit":"builder","said":"","isOwed":true,"answered":true,"remindedAt":null,"hasStalled":false,"closedAt":1798212538838}');
INSERT INTO "records" VALUES('reports','R1',0,'{"summary":"The basket works","claims":[{"kind":"file","path":"README.md"}],"commit":null,"next":null,"verdict":null,"notes":[],"id":"R1","by":"builder","at":1798212538736,"folder":"/nowhere/project","assignedAt":1798212538580,"turnAt":1798212538580,"handedBy":null,"unit":"builder","state":"verified","findings":[{"kind":"file","path":"README.md","fault":null}],"isHandingOn":false,"shown":true,"chiefKnows":true}');
INSERT INTO "records" VALUES('messages','M5',0,'{"id":"M5","from":"service","to":"chief-of-staff","content":{"kind":"digest","news":[{"kind":"report","report":"R1"}]},"at":1798212539009,"attempts":[{"post":5,"session":"29546853-fc48-4a0c-8a87-a95673d93b01","process":"8868@238068","at":1798212539019,"nudge":false,"stage":"posted","fingerprint":"471667446462e7550c1ec93c38582b832e445a276a080eef4d582dc1f4ead6eb"}],"arrivedIn":"29546853-fc48-4a0c-8a87-a95673d93b01","stuck":false,"triesFrom":0,"end":"read","reply":null}');
INSERT INTO "records" VALUES('words','W6',0,'{"text":"Plan","images":[],"id":"W6","place":{"kind":"chat","member":"chief-of-staff","chief":true},"at":1798212539501,"relays":[]}');
INSERT INTO "records" VALUES('assignments','A6',0,'{"id":"A6","member":"chief-of-staff","from":"owner","source":"W6","openedAt":1798212539501,"what":"Plan","unit":"chief-of-staff","said":"","isOwed":true,"answered":true,"remindedAt":null,"hasStalled":false,"closedAt":1798212539681}');
INSERT INTO "records" VALUES('words','W7',0,'{"text":"Review the basket","images":[],"id":"W7","place":{"kind":"command"},"at":1798212539834,"relays":["M6"]}');
INSERT INTO "records" VALUES('messages','M6',1,'{"id":"M6","from":"owner","to":"reviewer","content":{"kind":"words","words":"W7","note":null},"at":1798212539834,"attempts":[],"arrivedIn":null,"stuck":false,"triesFrom":0,"end":null,"reply":null}');
CREATE TABLE seen (key TEXT PRIMARY KEY, at INTEGER NOT NULL, result TEXT) STRICT, WITHOUT ROWID;
CREATE TABLE set_aside (name TEXT NOT NULL, at INTEGER NOT NULL, why TEXT NOT NULL, value TEXT) STRICT;
CREATE INDEX open_records ON records (open) WHERE open = 1;
CREATE INDEX journal_by_member ON journal (member, seq);
CREATE INDEX seen_by_age ON seen (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',78);
COMMIT;
PRAGMA user_version = 2;
