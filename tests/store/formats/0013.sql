BEGIN TRANSACTION;
CREATE TABLE accounts (
	repo TEXT NOT NULL, 
	login TEXT NOT NULL, 
	is_bot BOOLEAN NOT NULL, 
	why TEXT NOT NULL, 
	PRIMARY KEY (repo, login)
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0013');
CREATE TABLE branches (
	repo TEXT NOT NULL, 
	name TEXT NOT NULL, 
	is_head BOOLEAN NOT NULL, 
	number INTEGER NOT NULL, 
	PRIMARY KEY (repo, name, is_head, number)
);
CREATE TABLE channels (
	channel TEXT NOT NULL, 
	subscription TEXT NOT NULL, 
	PRIMARY KEY (channel)
);
INSERT INTO "channels" VALUES('C0TEAM','{"include":{"authors":["cy"]},"name":"slack:C0TEAM","channel":"C0TEAM","repos":["apache/widget"]}');
CREATE TABLE closes (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT, 
	page TEXT, 
	place INTEGER, 
	seq BIGINT NOT NULL
, subject TEXT);
INSERT INTO "closes" VALUES('apache/widget',2,1779174000,NULL,NULL,3,'document sinks');
CREATE TABLE commits (
	repo TEXT NOT NULL, 
	sha TEXT NOT NULL, 
	branch TEXT NOT NULL, 
	at BIGINT, 
	pusher TEXT, 
	message TEXT NOT NULL, 
	cut BOOLEAN NOT NULL, 
	empty BOOLEAN NOT NULL, 
	page TEXT, 
	place INTEGER, 
	seq BIGINT NOT NULL
, subject TEXT);
INSERT INTO "commits" VALUES('apache/widget','007436ba4618e4354d14e2c6c65a50037a08bd8b','main',1779174000,'bo','Document sinks (#2)',0,0,NULL,NULL,1,NULL);
CREATE TABLE corrections (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	claimant TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	by_name TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	turn TEXT, 
	login TEXT, assignee TEXT, assignee_user TEXT, declines BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (repo, number, claimant)
);
CREATE TABLE cursors (
	name TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	slot BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "cursors" VALUES('daily:U0ANA',4,1779181200,1779181200);
INSERT INTO "cursors" VALUES('widget',4,1779181200,1779181200);
INSERT INTO "cursors" VALUES('slack:C0TEAM',4,1779181200,1779181200);
CREATE TABLE deliveries (
	seq BIGINT NOT NULL, 
	source INTEGER NOT NULL, private BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (seq, source)
)
 WITHOUT ROWID

;
INSERT INTO "deliveries" VALUES(1,1,0);
INSERT INTO "deliveries" VALUES(2,1,0);
INSERT INTO "deliveries" VALUES(3,1,0);
INSERT INTO "deliveries" VALUES(4,1,0);
CREATE TABLE derivation (
	versions TEXT NOT NULL, 
	rules TEXT NOT NULL
);
INSERT INTO "derivation" VALUES('[10, 12, {}, "", null]','{"bots":[],"humans":[],"main_branches":[],"idioms":{},"aliases":{}}');
CREATE TABLE digests (
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	after_seq BIGINT NOT NULL, 
	through_seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "digests" VALUES('widget:1779181200:4','widget',0,4,1779181200);
INSERT INTO "digests" VALUES('slack:C0TEAM:1779181200:4','slack:C0TEAM',0,4,1779181200);
CREATE TABLE dm_settings (
	user_id TEXT NOT NULL, 
	alerts BOOLEAN, 
	away_from BIGINT, 
	away_until BIGINT, 
	PRIMARY KEY (user_id)
);
CREATE TABLE events (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	verb TEXT NOT NULL, 
	actor TEXT, 
	at BIGINT, 
	title TEXT, 
	text TEXT NOT NULL, 
	comment_id BIGINT, 
	position INTEGER NOT NULL, 
	path TEXT, 
	detail TEXT NOT NULL, 
	cut BOOLEAN NOT NULL, 
	page TEXT, 
	place INTEGER, 
	seq BIGINT NOT NULL
, thread TEXT DEFAULT '' NOT NULL, code TEXT DEFAULT '' NOT NULL, thread_id BIGINT, can_merge BOOLEAN, head TEXT DEFAULT '' NOT NULL, site TEXT DEFAULT '' NOT NULL, review_id BIGINT);
INSERT INTO "events" VALUES('apache/widget',2,'pull','closed','bo',1779174000,'Document sinks','',NULL,0,NULL,'',0,NULL,NULL,3,'','',NULL,NULL,'','',NULL);
INSERT INTO "events" VALUES('apache/widget',1,'pull','opened','cy',1779174000,'Fix a leak','',NULL,0,NULL,'',0,NULL,NULL,4,'','',NULL,NULL,'','',NULL);
CREATE TABLE feeds (
	repo TEXT NOT NULL, 
	source INTEGER NOT NULL, private BOOLEAN DEFAULT 0 NOT NULL, first_at BIGINT, last_at BIGINT, 
	PRIMARY KEY (repo, source)
);
INSERT INTO "feeds" VALUES('apache/widget',1,0,1779174000,1779174000);
CREATE TABLE follows (
	place TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	card TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	shown TEXT NOT NULL, outdated BOOLEAN DEFAULT 1 NOT NULL, 
	PRIMARY KEY (place, repo, number)
);
INSERT INTO "follows" VALUES('U0ANA','apache/widget',1,'follow:U0ANA:apache/widget#1:1779181200',4,'de58473f6b3d221b',1);
CREATE TABLE github_pulls (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	tried_at BIGINT NOT NULL, 
	updated_at BIGINT, 
	stamp TEXT, 
	read_at BIGINT, 
	checks_at BIGINT, 
	error TEXT, 
	failing_since BIGINT, 
	not_found_since BIGINT, 
	PRIMARY KEY (repo, number)
);
CREATE TABLE github_repos (
	repo TEXT NOT NULL, 
	name TEXT NOT NULL, 
	asked_at BIGINT NOT NULL, 
	error TEXT, 
	PRIMARY KEY (repo)
);
CREATE TABLE "indexed" (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	id BIGINT NOT NULL, 
	checksum BIGINT NOT NULL, 
	PRIMARY KEY (repo, number)
);
INSERT INTO "indexed" VALUES('apache/widget',2,29849586515570755,1347088379);
INSERT INTO "indexed" VALUES('apache/widget',1,29849586516009465,4286489405);
CREATE TABLE item_errors (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	error TEXT, 
	PRIMARY KEY (repo, number)
);
CREATE TABLE items (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	state TEXT NOT NULL, 
	author TEXT, 
	first_at BIGINT, 
	last_at BIGINT, 
	people TEXT NOT NULL, 
	words TEXT NOT NULL, 
	status TEXT NOT NULL, requested BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (repo, number)
);
INSERT INTO "items" VALUES('apache/widget',1,'pull','open','cy',1779174000,1779174000,' cy ','fix a leak cy ','{"ref":["apache/widget",1],"kind":"pull","title":"Fix a leak","author":"cy","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/1","reason_by":"cy","reason_verb":"opened","waiting_since":"2026-05-19T07:00:00Z","participants":["cy"],"opened_at":"2026-05-19T07:00:00Z","last_human_at":"2026-05-19T07:00:00Z"}',0);
INSERT INTO "items" VALUES('apache/widget',2,'pull','merged',NULL,1779174000,1779174000,'  ','document sinks ','{"ref":["apache/widget",2],"kind":"pull","title":"Document sinks","author":null,"state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/apache/widget/commit/007436ba4618e4354d14e2c6c65a50037a08bd8b","participants":["bo"],"last_human_at":"2026-05-19T07:00:00Z","ending":{"at":"2026-05-19T07:00:00Z","actor":"bo","evidence":"commit 007436b on main names it","url":"https://github.com/apache/widget/commit/007436ba4618e4354d14e2c6c65a50037a08bd8b","branches":["main"]}}',0);
CREATE TABLE links (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	seq BIGINT NOT NULL, 
	PRIMARY KEY (repo, number, seq)
)
 WITHOUT ROWID

;
INSERT INTO "links" VALUES('apache/widget',2,1);
CREATE TABLE lookups (
	via TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	bookmark TEXT NOT NULL, 
	PRIMARY KEY (via, repo, number)
);
INSERT INTO "lookups" VALUES('(first PR)','apache/widget',1,1779181200,'{"first": null}');
CREATE TABLE mergers (
	repo TEXT NOT NULL, 
	login TEXT NOT NULL, 
	PRIMARY KEY (repo, login)
);
CREATE TABLE model_replies (
	"key" TEXT NOT NULL, 
	reply TEXT NOT NULL, 
	at BIGINT NOT NULL, repo TEXT, number INTEGER, 
	PRIMARY KEY ("key")
);
CREATE TABLE model_usage (
	day TEXT NOT NULL, 
	calls BIGINT NOT NULL, 
	replies BIGINT NOT NULL, 
	tokens BIGINT NOT NULL, 
	kept BIGINT NOT NULL, 
	dropped BIGINT NOT NULL, 
	PRIMARY KEY (day)
);
CREATE TABLE moved_channels (
	old TEXT NOT NULL, 
	new TEXT NOT NULL, 
	PRIMARY KEY (old)
);
CREATE TABLE notices (
	user_id TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	sender TEXT NOT NULL, 
	words TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	post TEXT, 
	PRIMARY KEY (user_id, repo, number, kind)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	content TEXT NOT NULL, 
	owner TEXT, 
	thread_ts TEXT, 
	parent TEXT, 
	edits TEXT, 
	expires_at BIGINT, 
	state TEXT NOT NULL, 
	queued_at BIGINT NOT NULL, 
	retry_at BIGINT, 
	attempts INTEGER NOT NULL, 
	error TEXT, 
	ts TEXT, repos TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES(1,'follow:U0ANA:apache/widget#1:1779181200','U0ANA','{"text": "#1 Fix a leak: Probably waiting on a reviewer", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "#1 Fix a leak", "style": {"bold": true}}, {"type": "text", "text": " \u00b7 by cy \u00b7 opened Tue 19 May"}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "Probably waiting on a reviewer", "style": {"bold": true}}, {"type": "text", "text": " \u00b7 "}, {"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "no review seen"}, {"type": "text", "text": " \u00b7 since Tue 19 May"}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "Followed here: this card stays current, with new activity in its thread", "emoji": false}]}, {"type": "actions", "elements": [{"type": "button", "text": {"type": "plain_text", "text": "Unfollow", "emoji": false}, "value": "unfollow apache/widget#1", "action_id": "command-0"}, {"type": "overflow", "options": [{"text": {"type": "plain_text", "text": "Assign\u2026", "emoji": false}, "value": "assign apache/widget#1"}, {"text": {"type": "plain_text", "text": "It waits on the author", "emoji": false}, "value": "turn apache/widget#1 author"}, {"text": {"type": "plain_text", "text": "It waits on a committer", "emoji": false}, "value": "turn apache/widget#1 committer"}, {"text": {"type": "plain_text", "text": "Already ended", "emoji": false}, "value": "turn apache/widget#1 ended"}], "action_id": "command-1"}]}], "plain": "#1 Fix a leak \u00b7 by cy \u00b7 opened Tue 19 May  https://github.com/apache/widget/pull/1\nProbably waiting on a reviewer \u00b7 no review seen \u00b7 since Tue 19 May  https://github.com/apache/widget/pull/1\nFollowed here: this card stays current, with new activity in its thread"}',NULL,NULL,NULL,NULL,NULL,'sent',1779181200,NULL,1,NULL,'1779181200.000005','');
INSERT INTO "outbox" VALUES(2,'widget:1779181200:4','C0REVIEWS','{"text": "widget \u00b7 where things stand: 1 merged \u00b7 1 opened \u00b7 in the last 7 days \u00b7 from 3 mails in all", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "widget \u00b7 where things stand", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 snoozed", "emoji": false}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 merged \u00b7 1 opened \u00b7 in the last 7 days \u00b7 from 3 mails in all", "emoji": false}]}], "plain": "widget \u00b7 where things stand\n1 snoozed\n1 merged \u00b7 1 opened \u00b7 in the last 7 days \u00b7 from 3 mails in all", "facts": {"after": 0, "through": 4, "mails": 3, "replies": 1}}','widget',NULL,NULL,NULL,NULL,'pending',1779181200,NULL,0,NULL,NULL,'apache/widget');
INSERT INTO "outbox" VALUES(3,'widget:1779181200:4/1','C0REVIEWS','{"text": "Merged, opened and closed", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "#2"}, {"type": "text", "text": " Document sinks"}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe2 Opened", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "#1"}, {"type": "text", "text": " Fix a leak"}]}]}]}], "plain": "Merged\n  - #2 Document sinks  https://github.com/apache/widget/pull/2\n\nOpened\n  - #1 Fix a leak  https://github.com/apache/widget/pull/1"}','widget',NULL,'widget:1779181200:4',NULL,NULL,'pending',1779181200,NULL,0,NULL,NULL,'apache/widget');
INSERT INTO "outbox" VALUES(4,'slack:C0TEAM:1779181200:4','C0TEAM','{"text": "widget \u00b7 where things stand: 1 to look at \u00b7 1 opened \u00b7 in the last 7 days \u00b7 from 3 mails in all", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "widget \u00b7 where things stand", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 active: 1 for reviewers", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udc40 Nobody has it, oldest first", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "#1"}, {"type": "text", "text": " Fix a leak \u00b7 by cy \u00b7 2 hours"}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 opened \u00b7 in the last 7 days \u00b7 from 3 mails in all", "emoji": false}]}, {"type": "actions", "elements": [{"type": "static_select", "options": [{"text": {"type": "plain_text", "text": "#1 Fix a leak", "emoji": false}, "value": "status apache/widget#1"}], "placeholder": {"type": "plain_text", "text": "Act on one\u2026", "emoji": false}, "action_id": "command-0"}, {"type": "button", "text": {"type": "plain_text", "text": "Mine", "emoji": false}, "value": "mine", "action_id": "command-1"}, {"type": "button", "text": {"type": "plain_text", "text": "Queue", "emoji": false}, "value": "queue", "action_id": "command-2"}]}], "plain": "widget \u00b7 where things stand\n1 active: 1 for reviewers\n\nNobody has it, oldest first\n  - #1 Fix a leak \u00b7 by cy \u00b7 2 hours  https://github.com/apache/widget/pull/1\n1 opened \u00b7 in the last 7 days \u00b7 from 3 mails in all", "facts": {"after": 0, "through": 4, "mails": 3, "replies": 0}}','slack:C0TEAM',NULL,NULL,NULL,NULL,'pending',1779181200,NULL,0,NULL,NULL,'apache/widget');
CREATE TABLE packs (
	id INTEGER NOT NULL, 
	data BLOB NOT NULL, checksum BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "packs" VALUES(1,X'28B52FFD606307451B0036759E27D0D4541D60A6275094C10F3F841C34649D3679DE52AAF65B4DFAF361704C55374B3D0C4E3CA002980092009100545396144153446925468BF44C9694514459A2C9BACC18A125B23C9154F06A01A2E92B62DC13EF799E47E0F25C821EE89938710A7EA03BCCABCE71E14DA000C9B187ADF8D9B6D6CDBBF08A768E74EB6E6BD48E4D1B39F989E4559EDD213B0C4AEE8BD61004D961B95EAF2EE65DDCA53436E31611AE7CA55DAEE13D170ABE7A9EC3DFC6887718E61415130C090BCD05830444C2C4B5CB3504B431DC6DBFF23D4A86BBB9E2BB3577DA195FACC96247DF8091F0C6B2F5AC46ADAFDDDCC5DB785C8F2B86794F4E544E4FBC44CF638916694A13EA0AA4154B54E9094A9528A5A872799E57200EA6B131075BCDBD6A2D5AEBD5DDFAA2C9D5A1D178B9CAE9D5652BBDD332345C5BD8466E6AACDC19E4C65CC4E6096C8DD9E66491CEAF7ACB609A6C3BDBABF00E44AECCF542800116C706C785C5C6ABBE38C8F52A38C044760FB93A3C5610C9AF0498349D359D0848ECAD996B6CEBE107685FB6B36A1DFE3502873EF2CC469197B39CC9E1BFA6692878906D5A1469846863C1A34D78C55D2C7709EF85DCACE569CBCA4DDCF4B83EA4ED5F959F91A74D697C731DF209965CB686DC2CBBD61BC3BCF772BD288E85A3E3384E85B79CB1DBFA6E7EAE9A76E7E303936B25B082011FB0BDDD67A69C0D9FA92D5881545F2249E103274A823046685E227C22F84008A747ECECF122B5213329D9F6AC569DBDE17B35C895F18DBB531B6FEFAF9BBD71EC6CFB80BD1BC63C4ACF0AC235C6B537CD7BEF418EE36877526487551217190F0A78C6DD7D34F72CEBB6D3C6379B162A2F16A8214A9B8228E9624191A5A19EAC68A22E1395644B128D5353A8312142061152662412096626687420022230CA94F512A06335CA610832A141463433F1DF0C05DA1A03A62BB7BD262E85A53BC25AC5BA183131969C172AA47A129E42E618CEE74A82CF44E378C99080CD807AE00AA8B6D04F3C3A9B56AF849EDA2553783379CCFDE8DE9CC030E48040775BDC2648C5BE48E021851EE1D103589D5856D355443AD57DB7482E79718029BF1D07C5587E305026D5EC6D22753A856A378C2C8F6C60EECBDB1FA0508CEE81089FC3875E3107298E8D7E2FCC8BDFB7D3EE212189D7DC5F699A538151CFD84B660BC22440D8CCB5FB389425A3026B5E09CAAE7EFD09C2522C5D34',1490056878);
CREATE TABLE people (
	user_id TEXT NOT NULL, 
	login TEXT NOT NULL, 
	cron TEXT, 
	timezone TEXT, 
	PRIMARY KEY (user_id)
);
INSERT INTO "people" VALUES('U0ANA','cy','0 9 * * 1-5','UTC');
CREATE TABLE records (
	seq INTEGER NOT NULL, 
	news BOOLEAN NOT NULL, 
	medium TEXT NOT NULL, 
	given_repo TEXT, 
	page TEXT, 
	place INTEGER, 
	pack BIGINT, 
	start INTEGER, 
	size INTEGER, 
	fingerprint BLOB NOT NULL, 
	outcome TEXT NOT NULL, 
	form TEXT NOT NULL, 
	at BIGINT, 
	repo TEXT, 
	number INTEGER, 
	PRIMARY KEY (seq)
);
INSERT INTO "records" VALUES(1,1,'mail',NULL,NULL,NULL,1,0,955,X'006A0C0A70EFC7ABFB2A7F19370714D0','read','commit',1779174000,'apache/widget',NULL);
INSERT INTO "records" VALUES(2,1,'mail',NULL,NULL,NULL,NULL,NULL,NULL,X'006A0C0A70F17E41DF901EF2BE6A682D','ignored','other',1779174000,NULL,NULL);
INSERT INTO "records" VALUES(3,1,'mail',NULL,NULL,NULL,1,955,596,X'006A0C0A70041590F624D749FE375F11','read','gitbox',1779174000,'apache/widget',2);
INSERT INTO "records" VALUES(4,1,'mail',NULL,NULL,NULL,1,1551,596,X'006A0C0A70853A7D3FC7F9C5B01735B3','read','gitbox',1779174000,'apache/widget',1);
CREATE TABLE related (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	other INTEGER NOT NULL, 
	PRIMARY KEY (repo, number, other)
)
 WITHOUT ROWID

;
CREATE TABLE requests (
	id TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "requests" VALUES('0682f8d36c624bb3b3f5f5b3be1b0f5e',1779181200);
INSERT INTO "requests" VALUES('ae850463a4704ac9932f2a37b49099f8',1779181200);
INSERT INTO "requests" VALUES('91683837fed34b6eb93deac7a8324fbf',1779181200);
INSERT INTO "requests" VALUES('D0ANA:1779181200.000003',1779181200);
INSERT INTO "requests" VALUES('5a64715c3fa54b30a7b850a6c9585f43',1779181200);
INSERT INTO "requests" VALUES('9056bfd5eba34322bd7799c3a7cc185b',1779181200);
CREATE TABLE reviews (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	facts TEXT NOT NULL, 
	PRIMARY KEY (repo, number)
);
CREATE TABLE seen (
	source INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	PRIMARY KEY (source, id)
)
 WITHOUT ROWID

;
INSERT INTO "seen" VALUES(1,'17830dbf62c52e6a54230118361ee23f');
INSERT INTO "seen" VALUES(1,'53fefb5cd60a90026878c52920a9e510');
INSERT INTO "seen" VALUES(1,'8b9700b24f4e5b7b3bc5dea235a9ccde');
INSERT INTO "seen" VALUES(1,'dadf5a8fb3bd07901ac1036fbc03a0e8');
CREATE TABLE snoozes (
	place TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	by_name TEXT NOT NULL, 
	until BIGINT NOT NULL, 
	last_human_at BIGINT, 
	PRIMARY KEY (place, repo, number)
);
INSERT INTO "snoozes" VALUES('C0REVIEWS','apache/widget',1,'ana',1779786000,1779174000);
CREATE TABLE sources (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	bookmark TEXT NOT NULL, 
	watched_since BIGINT, 
	pulled_at BIGINT, 
	tried_at BIGINT, 
	failing_since BIGINT, 
	error TEXT, location TEXT, covered_from BIGINT, missing TEXT DEFAULT '[]' NOT NULL, missing_at BIGINT, 
	PRIMARY KEY (id), 
	UNIQUE (name)
);
INSERT INTO "sources" VALUES(1,'github@widget.apache.org',0,'{"started": 1779181200, "covered": 1771405200, "polled": 1779181200, "swept": 1779181200, "total": 4, "skew": 0, "busy": false, "newest": 0}',1779181200,1779181200,1779181200,NULL,NULL,'ponymail http://127.0.0.1:45147 github@widget.apache.org',1771405200,'[]',NULL);
CREATE TABLE tags (
	repo TEXT NOT NULL, 
	name TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	sha TEXT NOT NULL, 
	PRIMARY KEY (repo, name, at)
);
CREATE TABLE teams (
	name TEXT NOT NULL, 
	in_config TEXT NOT NULL, 
	on_github TEXT NOT NULL, 
	asked_at BIGINT, 
	error TEXT, 
	PRIMARY KEY (name)
);
CREATE TABLE templates (
	repo TEXT NOT NULL, 
	lines TEXT NOT NULL, 
	PRIMARY KEY (repo)
);
INSERT INTO "templates" VALUES('apache/widget','');
CREATE TABLE unjudged (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	PRIMARY KEY (repo, number)
)
 WITHOUT ROWID

;
CREATE INDEX records_by_fingerprint ON records (fingerprint);
CREATE INDEX records_by_time ON records (repo, at);
CREATE INDEX events_by_item ON events (repo, number);
CREATE INDEX commits_by_seq ON commits (seq);
CREATE INDEX commits_by_time ON commits (repo, at);
CREATE INDEX links_by_seq ON links (seq);
CREATE INDEX closes_by_seq ON closes (seq);
CREATE INDEX closes_by_time ON closes (repo, at);
CREATE INDEX items_by_author ON items (repo, author);
CREATE INDEX items_by_number ON items (number);
CREATE INDEX items_by_time ON items (repo, last_at);
CREATE INDEX outbox_by_state ON outbox (state, channel, id);
CREATE INDEX related_by_other ON related (repo, other);
CREATE INDEX closes_by_subject ON closes (repo, subject, at);
CREATE INDEX commits_by_subject ON commits (repo, subject, at);
CREATE INDEX reviews_by_time ON reviews (repo, at);
CREATE UNIQUE INDEX indexed_by_id ON "indexed" (id);
CREATE INDEX github_pulls_by_failure ON github_pulls (failing_since);
CREATE INDEX model_replies_by_item ON model_replies (repo, number);
CREATE VIRTUAL TABLE search USING fts5(words, detail = none, columnsize = 0, tokenize = "ascii tokenchars '._-/:#^@'");
INSERT INTO search (rowid, words) VALUES (29849586515570755, '@apache/widget ^document ^sinks ocument cument ument ment ent inks nks document sinks');
INSERT INTO search (rowid, words) VALUES (29849586516009465, '@apache/widget ^fix ^a ^leak ^cy eak fix a leak cy');
COMMIT;
