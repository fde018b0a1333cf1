BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE channels (
	channel TEXT NOT NULL, 
	subscription TEXT NOT NULL, 
	PRIMARY KEY (channel)
);
INSERT INTO "channels" VALUES('C0TEAM','{"name":"slack:C0TEAM","channel":"C0TEAM","schedule":"0 9 * * *"}');
CREATE TABLE closes (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT, 
	page TEXT, 
	place INTEGER, 
	seq BIGINT NOT NULL
);
INSERT INTO "closes" VALUES('apache/widget',2,1779174000,NULL,NULL,3);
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
);
INSERT INTO "commits" VALUES('apache/widget','007436ba4618e4354d14e2c6c65a50037a08bd8b','main',1779174000,'bo','Document sinks (#2)',0,0,NULL,NULL,1);
CREATE TABLE cursors (
	name TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	slot BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "cursors" VALUES('daily:U0ANA',8,1779267600,1779267600);
INSERT INTO "cursors" VALUES('widget',8,1779267600,1779267600);
INSERT INTO "cursors" VALUES('slack:C0TEAM',8,1779267600,1779267600);
CREATE TABLE deliveries (
	seq BIGINT NOT NULL, 
	source INTEGER NOT NULL, 
	PRIMARY KEY (seq, source)
)
 WITHOUT ROWID

;
INSERT INTO "deliveries" VALUES(1,1);
INSERT INTO "deliveries" VALUES(2,1);
INSERT INTO "deliveries" VALUES(3,1);
INSERT INTO "deliveries" VALUES(4,1);
INSERT INTO "deliveries" VALUES(5,1);
INSERT INTO "deliveries" VALUES(6,2);
INSERT INTO "deliveries" VALUES(7,1);
INSERT INTO "deliveries" VALUES(8,2);
INSERT INTO "deliveries" VALUES(9,1);
CREATE TABLE derivation (
	versions TEXT NOT NULL, 
	rules TEXT NOT NULL
);
INSERT INTO "derivation" VALUES('[1, 1, {}]','{"bots":[],"humans":[],"main_branches":[],"idioms":{},"aliases":{}}');
CREATE TABLE digests (
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	after_seq BIGINT NOT NULL, 
	through_seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "digests" VALUES('widget:1779181200:6','widget',0,6,1779181200);
INSERT INTO "digests" VALUES('slack:C0TEAM:1779181200:6','slack:C0TEAM',0,6,1779181200);
INSERT INTO "digests" VALUES('widget:1779267600:8','widget',6,8,1779267600);
INSERT INTO "digests" VALUES('slack:C0TEAM:1779267600:8','slack:C0TEAM',6,8,1779267600);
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
);
INSERT INTO "events" VALUES('apache/widget',2,'pull','closed','bo',1779174000,'Document sinks','',NULL,0,NULL,'',0,NULL,NULL,3);
INSERT INTO "events" VALUES('apache/widget',1,'pull','opened','cy',1779174000,'Fix a leak','',NULL,0,NULL,'',0,NULL,NULL,4);
INSERT INTO "events" VALUES('apache/widget',3,'pull','opened','dee',1779174000,'Add a sink','',NULL,0,NULL,'',0,NULL,NULL,5);
INSERT INTO "events" VALUES('acme/vault',7,'pull','opened','cy',1779174000,'Patch the exploit','',NULL,0,NULL,'',0,NULL,NULL,6);
INSERT INTO "events" VALUES('apache/widget',5,'pull','merged','bo',1779267600,'Bound the queue','',NULL,0,NULL,'',0,NULL,NULL,7);
INSERT INTO "events" VALUES('acme/vault',7,'pull','merged','bo',1779267600,'Patch the exploit','',NULL,0,NULL,'',0,NULL,NULL,8);
INSERT INTO "events" VALUES('apache/widget',4,'pull','merged','bo',1779271200,'Oil the gears','',NULL,0,NULL,'',0,NULL,NULL,9);
CREATE TABLE feeds (
	repo TEXT NOT NULL, 
	source INTEGER NOT NULL, 
	PRIMARY KEY (repo, source)
);
INSERT INTO "feeds" VALUES('apache/widget',1);
INSERT INTO "feeds" VALUES('acme/vault',2);
CREATE TABLE follows (
	place TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	card TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	shown TEXT NOT NULL, 
	PRIMARY KEY (place, repo, number)
);
INSERT INTO "follows" VALUES('U0ANA','apache/widget',1,'follow:U0ANA:apache/widget#1:1779267600',9,'0558357fdf15193e');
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
	status TEXT NOT NULL, 
	PRIMARY KEY (repo, number)
);
INSERT INTO "items" VALUES('apache/widget',1,'pull','open','cy',1779174000,1779174000,' cy ','fix a leak cy ','{"ref":["apache/widget",1],"kind":"pull","title":"Fix a leak","author":"cy","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/1","waiting_since":"2026-05-19T07:00:00Z","participants":["cy"],"opened_at":"2026-05-19T07:00:00Z","last_human_at":"2026-05-19T07:00:00Z"}');
INSERT INTO "items" VALUES('apache/widget',2,'pull','merged',NULL,1779174000,1779174000,'  ','document sinks ','{"ref":["apache/widget",2],"kind":"pull","title":"Document sinks","author":null,"state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/apache/widget/commit/007436ba4618e4354d14e2c6c65a50037a08bd8b","participants":["bo"],"last_human_at":"2026-05-19T07:00:00Z","ending":{"at":"2026-05-19T07:00:00Z","actor":"bo","evidence":"commit 007436b on main names it","url":"https://github.com/apache/widget/commit/007436ba4618e4354d14e2c6c65a50037a08bd8b"}}');
INSERT INTO "items" VALUES('apache/widget',3,'pull','open','dee',1779174000,1779174000,' dee ','add a sink dee ','{"ref":["apache/widget",3],"kind":"pull","title":"Add a sink","author":"dee","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/3","waiting_since":"2026-05-19T07:00:00Z","participants":["dee"],"opened_at":"2026-05-19T07:00:00Z","last_human_at":"2026-05-19T07:00:00Z"}');
INSERT INTO "items" VALUES('acme/vault',7,'pull','merged','cy',1779174000,1779267600,' cy ','patch the exploit cy ','{"ref":["acme/vault",7],"kind":"pull","title":"Patch the exploit","author":"cy","state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/acme/vault/pull/7","participants":["bo","cy"],"opened_at":"2026-05-19T07:00:00Z","first_response_at":"2026-05-20T09:00:00Z","last_human_at":"2026-05-20T09:00:00Z","ending":{"at":"2026-05-20T09:00:00Z","actor":"bo","evidence":"GitHub merged it","url":"https://github.com/acme/vault/pull/7"}}');
INSERT INTO "items" VALUES('apache/widget',5,'pull','merged',NULL,1779267600,1779267600,'  ','bound the queue ','{"ref":["apache/widget",5],"kind":"pull","title":"Bound the queue","author":null,"state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/apache/widget/pull/5","participants":["bo"],"last_human_at":"2026-05-20T09:00:00Z","ending":{"at":"2026-05-20T09:00:00Z","actor":"bo","evidence":"GitHub merged it","url":"https://github.com/apache/widget/pull/5"}}');
INSERT INTO "items" VALUES('apache/widget',4,'pull','merged',NULL,1779271200,1779271200,'  ','oil the gears ','{"ref":["apache/widget",4],"kind":"pull","title":"Oil the gears","author":null,"state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/apache/widget/pull/4","participants":["bo"],"last_human_at":"2026-05-20T10:00:00Z","ending":{"at":"2026-05-20T10:00:00Z","actor":"bo","evidence":"GitHub merged it","url":"https://github.com/apache/widget/pull/4"}}');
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
	ts TEXT, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES(1,'widget:1779181200:6','C0REVIEWS','{"text": "widget \u00b7 where things stand: 1 to look at \u00b7 1 merged \u00b7 2 opened \u00b7 in the last 7 days \u00b7 from 4 mails in all", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "widget \u00b7 where things stand", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 merged \u00b7 2 opened \u00b7 in the last 7 days \u00b7 from 4 mails in all", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udc40 No review seen", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "#1"}, {"type": "text", "text": " Fix a leak \u00b7 by cy \u00b7 2 hours"}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "#2"}, {"type": "text", "text": " Document sinks"}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 snoozed", "emoji": false}]}], "plain": "widget \u00b7 where things stand\n1 merged \u00b7 2 opened \u00b7 in the last 7 days \u00b7 from 4 mails in all\n\nNo review seen\n  - #1 Fix a leak \u00b7 by cy \u00b7 2 hours  https://github.com/apache/widget/pull/1\n\nMerged\n  - #2 Document sinks  https://github.com/apache/widget/pull/2\n1 snoozed", "facts": {"after": 0, "through": 6, "mails": 4, "replies": 1}}','widget',NULL,NULL,NULL,NULL,'sent',1779181200,NULL,1,NULL,'1779181200.000004');
INSERT INTO "outbox" VALUES(2,'widget:1779181200:6/1','C0REVIEWS','{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "#2"}, {"type": "text", "text": " Document sinks"}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe2 Also opened", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/3", "text": "#3"}, {"type": "text", "text": " Add a sink \u00b7 by dee"}]}]}]}], "plain": "Merged\n  - #2 Document sinks  https://github.com/apache/widget/pull/2\n\nAlso opened\n  - #3 Add a sink \u00b7 by dee  https://github.com/apache/widget/pull/3"}','widget',NULL,'widget:1779181200:6',NULL,NULL,'sent',1779181200,NULL,1,NULL,'1779181201.100000');
INSERT INTO "outbox" VALUES(3,'slack:C0TEAM:1779181200:6','C0TEAM','{"text": "vault and widget \u00b7 where things stand: 3 to look at \u00b7 1 merged \u00b7 3 opened \u00b7 in the last 7 days \u00b7 from 5 mails in all", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "vault and widget \u00b7 where things stand", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 merged \u00b7 3 opened \u00b7 in the last 7 days \u00b7 from 5 mails in all", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udc40 No review seen", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/acme/vault/pull/7", "text": "vault#7"}, {"type": "text", "text": " Patch the exploit \u00b7 by cy \u00b7 2 hours"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "widget#1"}, {"type": "text", "text": " Fix a leak \u00b7 by cy \u00b7 2 hours"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/3", "text": "widget#3"}, {"type": "text", "text": " Add a sink \u00b7 by dee \u00b7 2 hours"}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "widget#2"}, {"type": "text", "text": " Document sinks"}]}]}]}], "plain": "vault and widget \u00b7 where things stand\n1 merged \u00b7 3 opened \u00b7 in the last 7 days \u00b7 from 5 mails in all\n\nNo review seen\n  - vault#7 Patch the exploit \u00b7 by cy \u00b7 2 hours  https://github.com/acme/vault/pull/7\n  - widget#1 Fix a leak \u00b7 by cy \u00b7 2 hours  https://github.com/apache/widget/pull/1\n  - widget#3 Add a sink \u00b7 by dee \u00b7 2 hours  https://github.com/apache/widget/pull/3\n\nMerged\n  - widget#2 Document sinks  https://github.com/apache/widget/pull/2", "facts": {"after": 0, "through": 6, "mails": 5, "replies": 1}}','slack:C0TEAM',NULL,NULL,NULL,NULL,'sent',1779181200,NULL,1,NULL,'1779181200.000005');
INSERT INTO "outbox" VALUES(4,'slack:C0TEAM:1779181200:6/1','C0TEAM','{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "widget#2"}, {"type": "text", "text": " Document sinks"}]}]}]}], "plain": "Merged\n  - widget#2 Document sinks  https://github.com/apache/widget/pull/2"}','slack:C0TEAM',NULL,'slack:C0TEAM:1779181200:6',NULL,NULL,'sent',1779181200,NULL,1,NULL,'1779181201.100001');
INSERT INTO "outbox" VALUES(5,'follow:U0ANA:apache/widget#1:1779267600','U0ANA','{"text": "#1 Fix a leak: Waiting on a reviewer", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "#1 Fix a leak", "style": {"bold": true}}, {"type": "text", "text": " \u00b7 by cy \u00b7 opened yesterday"}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "Waiting on a reviewer", "style": {"bold": true}}, {"type": "text", "text": " since yesterday: "}, {"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "no review seen"}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "Followed here: this card stays current, with new activity in its thread", "emoji": false}]}, {"type": "actions", "elements": [{"type": "button", "text": {"type": "plain_text", "text": "Unfollow", "emoji": false}, "value": "unfollow apache/widget#1", "action_id": "command-0"}]}], "plain": "#1 Fix a leak \u00b7 by cy \u00b7 opened yesterday  https://github.com/apache/widget/pull/1\nWaiting on a reviewer since yesterday: no review seen  https://github.com/apache/widget/pull/1\nFollowed here: this card stays current, with new activity in its thread"}',NULL,NULL,NULL,NULL,NULL,'pending',1779267600,NULL,0,NULL,NULL);
INSERT INTO "outbox" VALUES(6,'widget:1779267600:8','C0REVIEWS','{"text": "widget \u00b7 Wed 20 May: 1 merged \u00b7 from 1 mail", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "widget \u00b7 Wed 20 May", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 merged \u00b7 from 1 mail", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 other wait \u00b7 1 snoozed \u00b7 /pr queue", "emoji": false}]}], "plain": "widget \u00b7 Wed 20 May\n1 merged \u00b7 from 1 mail\n\nMerged\n  - #5 Bound the queue  https://github.com/apache/widget/pull/5\n1 other wait \u00b7 1 snoozed \u00b7 /pr queue", "facts": {"after": 6, "through": 8, "mails": 1, "replies": 1}}','widget',NULL,NULL,NULL,NULL,'pending',1779267600,NULL,0,NULL,NULL);
INSERT INTO "outbox" VALUES(7,'widget:1779267600:8/1','C0REVIEWS','{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}], "plain": "Merged\n  - #5 Bound the queue  https://github.com/apache/widget/pull/5"}','widget',NULL,'widget:1779267600:8',NULL,NULL,'pending',1779267600,NULL,0,NULL,NULL);
INSERT INTO "outbox" VALUES(8,'slack:C0TEAM:1779267600:8','C0TEAM','{"text": "vault and widget \u00b7 Wed 20 May: 2 merged \u00b7 from 2 mails", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "vault and widget \u00b7 Wed 20 May", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "2 merged \u00b7 from 2 mails", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/acme/vault/pull/7", "text": "vault#7"}, {"type": "text", "text": " Patch the exploit"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "widget#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "2 other waits \u00b7 /pr queue", "emoji": false}]}], "plain": "vault and widget \u00b7 Wed 20 May\n2 merged \u00b7 from 2 mails\n\nMerged\n  - vault#7 Patch the exploit  https://github.com/acme/vault/pull/7\n  - widget#5 Bound the queue  https://github.com/apache/widget/pull/5\n2 other waits \u00b7 /pr queue", "facts": {"after": 6, "through": 8, "mails": 2, "replies": 1}}','slack:C0TEAM',NULL,NULL,NULL,NULL,'pending',1779267600,NULL,0,NULL,NULL);
INSERT INTO "outbox" VALUES(9,'slack:C0TEAM:1779267600:8/1','C0TEAM','{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/acme/vault/pull/7", "text": "vault#7"}, {"type": "text", "text": " Patch the exploit \u00b7 by cy"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "widget#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}], "plain": "Merged\n  - vault#7 Patch the exploit \u00b7 by cy  https://github.com/acme/vault/pull/7\n  - widget#5 Bound the queue  https://github.com/apache/widget/pull/5"}','slack:C0TEAM',NULL,'slack:C0TEAM:1779267600:8',NULL,NULL,'pending',1779267600,NULL,0,NULL,NULL);
CREATE TABLE packs (
	id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "packs" VALUES(1,X'28B52FFD60B9091D1D002678A626D0D4980760A6802B44AF6B4476FB60C814813B5A1404B40062D828736DAABA59EA61D0828317A00097009D0057E11D885C99EB8510A9A7ACE871A687D28A3B14C1C992F27928E8992C69BA47E881E0131574B500C1FCE518FFC4831042010976E440A72F3ED154EC81EF2C5D7DF685377102248D3D6CC59DED6BDDBC0B5DD1CF4EB7AE6D75ADB1699D933D917495E777C80E8392FFA23504417658AE5757D7F22EEE521E9BBE39C2955D69976B7850A262571076ECB61ED11D66698A8A09868405E68241022261A2B5CB35044D53E12D67AC6D7D3777AE9A76677BD3C770B7F595EF512EDCCD15DFEDB9A69FF1C598CC3BDA0D1809FD58B63AABAE7D6B3777DED61BD7C615B3BC27272A27E8D20321E45034A3E97C25D20AF4547E8A51C565F4542408BB026930F5C71A6C3DD7D56B6EADAEEEF6174CAE0E8CC6CB554E5D5DB6D23B2D03C3BD85AD731363E5CE203FE61C9B4D60AB675B93453E77F5DBC5C264FBD90612E4BC43E9530E154996F340EFFC643D13254D34921F45D4278B6383E3C262A3ABBF38C8F52A688089EC1E727568AF2092BE1260C27CF6742220B1B766EEB1AD1D7B80FE653FAB56C77E8C403B3DD2978D222F673593C3FD1886A1E241B6692EF2086EBDA0DD2674C55D2C7709EF85DCEC65D397959BF869E3DA216FFB55B92FB2E953EAFDDC87F4044B2E5B436E965DAB1FB3BCF772BD288D85BD6902CFF30F0549907A2CAF50921521B71CA842BD154D9444BD941C89CACAE3409AF04F27D74A6215037AC0FE76FB32E5FC08A7B76225522F3D924618272A8AD1DD999247F84418639C1EFE597B8BD486CBA464FBB35A75FE86EFF520577A3FEE9A5A6F7BFBBA593FF6CFB61EB077C39647F95941B8C768AD19E6BDF79CA669B43B29B2C32A898B8CE70474C6DF7D3CD759D66D4D1FDF6C4254065DA8812142061121118944029905AD0E30022220C894AD0712C054318929049590201289489CC4275201111D03376890AA2C4EC7E1833A0B8B15182234F760899187150ECB5E71C3D71529FEB323F555F8C5EC87B1A838144DF5C437A5BB0C14E48ADCCFFDFF88E018C3888002E016A86AAA9DF8619BCAAC0C4E679225DE811CC3F9E97635C1310C5981CC6CD141930A5C74E6906B8CF0E801685FBC244D8710E9917D3B2739AAA4C8CCCFED1843ACF8EB40E552656B13A2533B94F283F2E50D010CE77809032439C6EB20108BFF392C3E060AE9A0633633E5777BB53C9D10145D15D64A659A0A41BD792F2553E8418230ADDC76F7F4592B4A60912A8242B1FA462198A631E1A6');
INSERT INTO "packs" VALUES(6,X'28B52FFD602B01750C00C61B5626E0923A075344E133CEE3FD5FBE37E23CEA08FDFF744C4ACBA685A0C35948316730C32098F7024D004F004A007FF06639E4DE06A7D1D7B6978CB7A45786E1B3D5B7626FC5352C2A320E3BF286B45D38487335C98E8AB4592DAB436A710A9546216CC5CDB6D2B24238C080B445B484F8CA8BC03311E010A3DA437B654E63B80F39CB589A9EDC933238050C955A56956763B412484291502FA29E35D8687A2449024193014750242289A017792608870D120D575B2B53B8F7DE23F87BF03D3879879EF73CB3148F0A02F1740AFC776EE2380E63711D8C4688E3C09A755B871316180E4E02FEE8CA1B076BBFAE2D7B07CFEF279E9CD167A2732D25CA6135E544E3746834A6EA5C8DD250BD2534576DADF88329030E122525236795567CA1D29EEBF669EE277D45AF735DBEB23F687F9A34ABAC9D5A1C84A3BC687CF185B3D5C7A8461DFBC4BD18ED6D3FF755BE4ACBE2DE34CEB9819E8C613412002B23FC08848746F54C00A881C7D7044185D22AD7A42DAABB6CD884878635803558C0DE3E56D63859BAF522630CDAB0A93D');
INSERT INTO "packs" VALUES(7,X'28B52FFD601001DD0B0076D94F25E074AC03E4E506218B19ADA910BF0805D1402878636DB6A74321163C1D623B86318627061C4600480046008EED83601D1CE7CBF7E33CD9477ADBE11D150C8E3BAEDC59893DE0CD608D6519670805DEC94E79D716C620AF6E78929EF528764A85030CC04B61E7C4DF0411784380BBAA2F8996B2A5FDC018441ADA29290C3D06517C1A14412F8A224904350914251C21C36772C07CF04011344150B883A86058BE5AF982B5D61AC15B73AD3984F6C9D39E8FBC8BB7E70591371E8C31C8A1A86B398E53B5D4388EAB96B5D39D4545833928E0158C479617576FC8989D30BA9374C696680473F1A5D27745CCC5DE05CBF57A93F4043A1F65395684ED1D5B231626ACB194ABAAA54BF33225B66A4B0669F8CEF53ED277DA974D9DEB63CA7A41B755F97A5B58C3D204B938E30D555F97578F6C5FD5F6BED3F73A5FE76461671816140047203C340A6602400D8CBC26082A9456B992B680B51B8FBB6C68C26AF6BEBE6D90B90DA1B1435BC71A304B772139C6446235DE864D4101');
INSERT INTO "packs" VALUES(8,X'28B52FFD600E01F50B00B65A5326009138079836D9FEDD79B156A537E9FB1211BA3ED41739B98FF7145B236DC423AAAA165553024A004C004800BD0E4DA3AB6C31196F49AB2BC367AA4FC55ECA352A948C3FAEFC75E40D9859B447F324498E09CCA896D31FB5B48509A30FA6E25E3B6939251C600066122D23BE1223700A01FE2C8A41041D96A627F7A40D6D214361CB69E22410C942E6E889480F4722D163203D1204820E2007A1C82389A278D92892F0E730D1F0B4B5724573CE39823BF79C7B91FB037190776CC51DE4051263FC716F9AD65A839CAACA2EC7612BAE63D1F8709C57AF6EEA8FA272D11E14F00AE5124F185BA7B0B59650F2374D29D1381F1A8C2F752E26692E9D2934576CA9788429B7BA9CCE70FFF115EDD1932D8BC647799191AF4A27C650B8E79A5D9AFB493FD1EA5C97ABEB05B42F4D7A55C64E2DEDC1516230B638C399EA5B14BBDCBAC4BD16ED6C3FF755BE4ACAD202100047203C34AA6502400D6CBC26082A9456B9266D69DC6581267CD9360F6E1799C71A304B7779748C411B36B507');
INSERT INTO "packs" VALUES(9,X'28B52FFD600E01D50B0056D94F26F072AC03A26882B2255D0BF202DEE1E2B4244A576992418A8566AA125EF43A2CF00CE4915C0546004A0045001B77DCEF817570FCDAC7F23CF5A979F18E0B06C71D5FEE3AB207BC3298D32CA3F96181D7D453DE550C6390B63A3CC5673D4B4FA9708001784DF494F89B198157087057551B118EAD104CD3949B5607C60052614F69A954240F8294A8D2A4486C92C670F2628B508B184C2214044892107862005514EE1E281A96EF5EB660ADB546F0E65AE41449933CE459BC495E107118F6A6618CB18387A22EEB799EAA46E779DCB5BAA7BB8A8B06730701BF603C6269B97A858CF584D09DA433AA91423496A54B9F851AA9AF85E66BDF149F40E7A3ACA741B81FCC69CA5555E3E3946664EB56C9990ADFF95E8FE83BAD97953ADFC794F582DA8F68B52EDB570C7338CE8CE58C3754D54AAF1E71BFAAF6F54EDFEFFC9D53140047203C340A6602400D6CBC26082A9456B9266D69DC654508ABD9FBFAB641E63644C086B68D356096EE32688CC574C1C9AAF1366C0A0A');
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
INSERT INTO "records" VALUES(5,1,'mail',NULL,NULL,NULL,1,2147,598,X'006A0C0A70309F8F987B5398E2808656','read','gitbox',1779174000,'apache/widget',3);
INSERT INTO "records" VALUES(6,1,'mail',NULL,NULL,NULL,6,0,555,X'006A0C0A7060F880FEEAF956E36BF94A','read','gitbox',1779174000,'acme/vault',7);
INSERT INTO "records" VALUES(7,1,'mail',NULL,NULL,NULL,7,0,528,X'006A0D78104A88100719E930A7528E9D','read','gitbox',1779267600,'apache/widget',5);
INSERT INTO "records" VALUES(8,1,'mail',NULL,NULL,NULL,8,0,526,X'006A0D78103F8BCEDF92DA314A8E7B09','read','gitbox',1779267600,'acme/vault',7);
INSERT INTO "records" VALUES(9,1,'mail',NULL,NULL,NULL,9,0,526,X'006A0D86208B6B4685D4E6EFECDB7AA6','read','gitbox',1779271200,'apache/widget',4);
CREATE TABLE requests (
	id TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "requests" VALUES('39bf15ce428b4cae833100cca5f0258d',1779181200);
INSERT INTO "requests" VALUES('e67994e91c44494b820c276fbbc34b19',1779181200);
INSERT INTO "requests" VALUES('fcb75e8623aa4447b5b9046899450f19',1779181200);
INSERT INTO "requests" VALUES('170ca062c795438cb1515ecd1c8c3192',1779181200);
INSERT INTO "requests" VALUES('D0ANA:1779267600.000000',1779267600);
CREATE TABLE seen (
	source INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	PRIMARY KEY (source, id)
)
 WITHOUT ROWID

;
INSERT INTO "seen" VALUES(1,'090ea52c627f946ac5568ff0462a46aa');
INSERT INTO "seen" VALUES(1,'17830dbf62c52e6a54230118361ee23f');
INSERT INTO "seen" VALUES(1,'53fefb5cd60a90026878c52920a9e510');
INSERT INTO "seen" VALUES(1,'89e54db2f33b9e7803de0eeca9305e3e');
INSERT INTO "seen" VALUES(1,'8b9700b24f4e5b7b3bc5dea235a9ccde');
INSERT INTO "seen" VALUES(1,'a22c6980e1f7d95fae967f388188d9ff');
INSERT INTO "seen" VALUES(1,'dadf5a8fb3bd07901ac1036fbc03a0e8');
INSERT INTO "seen" VALUES(2,'b5c2c3217975c770a6754e5c3f118724');
INSERT INTO "seen" VALUES(2,'fbc48cdc297eb3ddf596f289459bf05c');
CREATE TABLE snoozes (
	place TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	by_name TEXT NOT NULL, 
	until BIGINT NOT NULL, 
	last_human_at BIGINT, 
	PRIMARY KEY (place, repo, number)
);
INSERT INTO "snoozes" VALUES('C0REVIEWS','apache/widget',3,'ana',1779786000,1779174000);
CREATE TABLE sources (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	bookmark TEXT NOT NULL, 
	watched_since BIGINT, 
	pulled_at BIGINT, 
	tried_at BIGINT, 
	failing_since BIGINT, 
	error TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (name)
);
INSERT INTO "sources" VALUES(1,'github@widget.apache.org',0,'{"started": 1779181200, "covered": 1771405200, "polled": 1779271200, "swept": 1779271200, "total": 7, "skew": 0, "busy": false}',1779181200,1779271200,1779271200,NULL,NULL);
INSERT INTO "sources" VALUES(2,'private@vault.example.org',1,'{"started": 1779181200, "covered": 1771405200, "polled": 1779271200, "swept": 1779271200, "total": 2, "skew": 0, "busy": false}',1779181200,1779271200,1779271200,NULL,NULL);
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
COMMIT;
