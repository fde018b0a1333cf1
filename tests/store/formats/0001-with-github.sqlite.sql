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
CREATE TABLE closes (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT, 
	page TEXT, 
	place INTEGER, 
	seq BIGINT NOT NULL
);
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
CREATE TABLE cursors (
	name TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	slot BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE deliveries (
	seq BIGINT NOT NULL, 
	source INTEGER NOT NULL, 
	PRIMARY KEY (seq, source)
)
 WITHOUT ROWID

;
INSERT INTO "deliveries" VALUES(1,1);
INSERT INTO "deliveries" VALUES(2,1);
INSERT INTO "deliveries" VALUES(3,2);
INSERT INTO "deliveries" VALUES(4,2);
INSERT INTO "deliveries" VALUES(5,2);
INSERT INTO "deliveries" VALUES(6,2);
INSERT INTO "deliveries" VALUES(7,2);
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
INSERT INTO "events" VALUES('apache/widget',1,'pull','opened','ana',1779148800,'WIDGET-7: Oil the gears','',NULL,0,NULL,'',0,NULL,NULL,1);
INSERT INTO "events" VALUES('apache/widget',2,'pull','opened','ana',1779148800,'Grease the axle','',NULL,0,NULL,'',0,NULL,NULL,2);
INSERT INTO "events" VALUES('apache/widget',1,'pull','opened','ana',1779148800,'WIDGET-7: Oil the gears','',NULL,0,NULL,'',0,NULL,NULL,3);
INSERT INTO "events" VALUES('apache/widget',1,'pull','approved','bo',1779170400,NULL,'',5001,0,NULL,'',0,NULL,NULL,4);
INSERT INTO "events" VALUES('apache/widget',1,'pull','checked',NULL,1779174000,NULL,'unit',NULL,0,NULL,'failed',0,NULL,NULL,5);
INSERT INTO "events" VALUES('apache/widget',2,'pull','opened','ana',1779148800,'Grease the axle','',NULL,0,NULL,'',0,NULL,NULL,6);
INSERT INTO "events" VALUES('apache/widget',2,'pull','pushed',NULL,1779166800,NULL,'',NULL,0,NULL,'',0,NULL,NULL,7);
CREATE TABLE feeds (
	repo TEXT NOT NULL, 
	source INTEGER NOT NULL, 
	PRIMARY KEY (repo, source)
);
INSERT INTO "feeds" VALUES('apache/widget',1);
CREATE TABLE follows (
	place TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	card TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	shown TEXT NOT NULL, 
	PRIMARY KEY (place, repo, number)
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
	status TEXT NOT NULL, 
	PRIMARY KEY (repo, number)
);
INSERT INTO "items" VALUES('apache/widget',1,'pull','open','ana',1779148800,1779174000,' ana ','widget-7: oil the gears widget-7 ana ','{"ref":["apache/widget",1],"kind":"pull","title":"WIDGET-7: Oil the gears","author":"ana","state":"open","turn":"committer","reason":"approved","reason_url":"https://github.com/apache/widget/pull/1#pullrequestreview-5001","waiting_since":"2026-05-19T06:00:00Z","approved_by":["bo"],"participants":["ana","bo"],"ci":{"result":"failed","failing":"unit","url":"https://github.com/apache/widget/pull/1/checks"},"tickets":["WIDGET-7"],"opened_at":"2026-05-19T00:00:00Z","first_response_at":"2026-05-19T06:00:00Z","last_human_at":"2026-05-19T06:00:00Z"}');
INSERT INTO "items" VALUES('apache/widget',2,'pull','open','ana',1779148800,1779166800,' ana ','grease the axle ana ','{"ref":["apache/widget",2],"kind":"pull","title":"Grease the axle","author":"ana","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/2","waiting_since":"2026-05-19T00:00:00Z","participants":["ana"],"opened_at":"2026-05-19T00:00:00Z","last_human_at":"2026-05-19T05:00:00Z"}');
CREATE TABLE links (
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	seq BIGINT NOT NULL, 
	PRIMARY KEY (repo, number, seq)
)
 WITHOUT ROWID

;
CREATE TABLE lookups (
	via TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	bookmark TEXT NOT NULL, 
	PRIMARY KEY (via, repo, number)
);
INSERT INTO "lookups" VALUES('(GitHub)','apache/widget',1,1779181200,'{"api": "http://127.0.0.1:37657", "pages": {"pull 0": {"etag": "W/\"b181a4025826cbae4312e8af9c5f36c67f2cdae2\"", "next": null, "items": [{"title": "WIDGET-7: Oil the gears", "body": "", "updated_at": "2026-05-19T06:00:00Z", "closed_at": "", "merged_at": "", "created_at": "2026-05-19T00:00:00Z", "open": true, "draft": false, "author": "ana", "merger": "", "base": "main", "head": "1111111111111111111111111111111111111111", "labels": [], "asked": []}]}, "reviews 0": {"etag": "W/\"8a7354a5fdb75f3aa0912c0590229c72078031d6\"", "next": null, "items": [{"id": "5001", "actor": "bo", "at": "2026-05-19T06:00:00Z", "state": "approved", "text": ""}]}, "timeline 0": {"etag": "W/\"97d170e1550eee4afc0af065b78cda302a97674c\"", "next": null, "items": []}, "checks 1111111111111111111111111111111111111111 0": {"etag": "W/\"847d4d9abff57646e2613874e13a04c6fe822efa\"", "next": null, "items": [{"name": "unit", "failed": true, "running": false, "at": "2026-05-19T07:00:00Z"}]}, "status 1111111111111111111111111111111111111111 0": {"etag": "W/\"9808e4cfcdfb4f2de56d88aa6b103ecf923c73e1\"", "next": null, "items": []}}, "title": "WIDGET-7: Oil the gears", "standing": []}');
INSERT INTO "lookups" VALUES('(GitHub)','apache/widget',2,1779181200,'{"api": "http://127.0.0.1:37657", "pages": {"pull 0": {"etag": "W/\"ed811ff104854cb9a6ab9860fcaed64cf2131347\"", "next": null, "items": [{"title": "Grease the axle", "body": "", "updated_at": "2026-05-19T05:00:00Z", "closed_at": "", "merged_at": "", "created_at": "2026-05-19T00:00:00Z", "open": true, "draft": false, "author": "ana", "merger": "", "base": "main", "head": "2222222222222222222222222222222222222222", "labels": [], "asked": []}]}, "reviews 0": {"etag": "W/\"97d170e1550eee4afc0af065b78cda302a97674c\"", "next": null, "items": []}, "timeline 0": {"etag": "W/\"add51436a2bf304accd7afcd3f08f44861c02f7f\"", "next": null, "items": [{"event": "committed", "at": "2026-05-19T05:00:00Z"}]}, "checks 2222222222222222222222222222222222222222 0": {"etag": "W/\"3568460aa60fc692cb91bf80b00cc7b4907f3822\"", "next": null, "items": []}, "status 2222222222222222222222222222222222222222 0": {"etag": "W/\"9808e4cfcdfb4f2de56d88aa6b103ecf923c73e1\"", "next": null, "items": []}}, "title": "Grease the axle", "standing": []}');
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
CREATE TABLE packs (
	id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "packs" VALUES(1,X'28B52FFD606603650E0016DE5D26E070AC0EE3B460D814AE51249C1B8C39CD15F7FBD5DCBD9B115743994640AEA5093364870D0E560055005000CF3B66C425E78FEEA6CBCE93F232308EB9D9D71BCBCFAAC425C44C0C15CAC3C5332826302E336D0DAAAB7890DC575539265487E57A5DDEE9255CDC853446E73627B95E070718A03A875C2B9FD522F06927C0A576B9866D613BB988B17287901B7313A337B075665B932F9D2F7BEB98986C3BDBBBF0122E97CAF59AC409A128398F55452C8934A1459B8A906541102C90220861654922508A1C5C521E98BE26C61DF1208490E012C2C7070697B3AEBDEA3CB59BBB793B8FEB71C5A6778679EF0D64DB9A76E9AF15F8FF9ED3344DA35D0A691A89B79CB14B080A8B279D803F32EE6EA3B96759B79DA3EDE7ABB6BDDDF772A5A2CBCBD6EA52CBC07001CF1389224902678C908AF189948A548A144011945027C6761A929AA2E8ECEC32DF58E62A0F42AB55696FF85E6DB9D47CE3EE959DB7F7D7CDDE7876B6FD71F32B7B37DCDCEFF4204DAB85EB8A2B68011D00374089C0BCD0202D9221124BA66DA243665B198947A03634006862410DE1BE660D2A9456B9266DA9DD65651376B5F741C49ABD3548C18E0BB3437366A7A0B202CED2AD0790B188EE3A70350A874DED01');
INSERT INTO "packs" VALUES(3,X'28B52FFD607A00CD05006249202150853A07A8205B132BCB8D7316698E94BF1EE66A79DC06082194E7946466E63C01D5B633D825D60E4E2DF06E7F8E17CF71BF35549C5272B2D6D21C13A16ADBE16584E6A9D56301263FD24BADCF21D46990A760201C127FEDBA1F351720B8C45872949FAB4772A8314185B3D633489065218CB294E6D56319F2AAB33336E31D08150072C3042CF20D286DB005C6C96D063C5CD9F1821A0302048B603086A9D63016372A72CF78938A0F5570A942830A56770A589309');
INSERT INTO "packs" VALUES(6,X'28B52FFD20D8ED0300B246171B7069756C0DF492ECEEE447CAB569FB1AE1AE25B9117A5EE2FF0F338FD91BD340C379CCEE0E1F129F70227F5968BE6D9ED147C29755767F608A02F09628D4071F9D681D4134CE702855180492A19260A9B5EA4456A7CEC3F16DA276020B00592040886E1DF2F419AD676849C5872AB854A14105AB3B05ACC904');
CREATE TABLE people (
	user_id TEXT NOT NULL, 
	login TEXT NOT NULL, 
	cron TEXT, 
	timezone TEXT, 
	PRIMARY KEY (user_id)
);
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
INSERT INTO "records" VALUES(1,1,'mail',NULL,NULL,NULL,1,0,567,X'006A0BA8000CE0781057EFB4E329A3D1','read','gitbox',1779148800,'apache/widget',1);
INSERT INTO "records" VALUES(2,1,'mail',NULL,NULL,NULL,1,567,559,X'006A0BA800F916E680AABAD80A9A03EB','read','gitbox',1779148800,'apache/widget',2);
INSERT INTO "records" VALUES(3,1,'github','apache/widget',NULL,NULL,3,0,138,X'006A0BA800C69B89E26B2434BD237A23','read','github-api',1779148800,'apache/widget',1);
INSERT INTO "records" VALUES(4,1,'github','apache/widget',NULL,NULL,3,138,117,X'006A0BFC60C4985EFC9896377703B10D','read','github-api',1779170400,'apache/widget',1);
INSERT INTO "records" VALUES(5,1,'github','apache/widget',NULL,NULL,3,255,123,X'006A0C0A702A9F31470651E2074F6CF6','read','github-api',1779174000,'apache/widget',1);
INSERT INTO "records" VALUES(6,1,'github','apache/widget',NULL,NULL,6,0,130,X'006A0BA800D553E0DE2F1C2DE246032E','read','github-api',1779148800,'apache/widget',2);
INSERT INTO "records" VALUES(7,1,'github','apache/widget',NULL,NULL,6,130,86,X'006A0BEE508DCF603864517BA0CAE5A9','read','github-api',1779166800,'apache/widget',2);
CREATE TABLE requests (
	id TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "requests" VALUES('49ed5ce9eb384b79a423bc74002f7a44',1779181200);
INSERT INTO "requests" VALUES('adffdedb63e54da6a1104efa86e1778e',1779181200);
CREATE TABLE seen (
	source INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	PRIMARY KEY (source, id)
)
 WITHOUT ROWID

;
INSERT INTO "seen" VALUES(1,'7fe817a9e36d3216151d4f7bf97c549e');
INSERT INTO "seen" VALUES(1,'ccbd80fc14a6d98a416f6cec4a1d891b');
CREATE TABLE snoozes (
	place TEXT NOT NULL, 
	repo TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	by_name TEXT NOT NULL, 
	until BIGINT NOT NULL, 
	last_human_at BIGINT, 
	PRIMARY KEY (place, repo, number)
);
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
INSERT INTO "sources" VALUES(1,'github@widget.apache.org',0,'{"started": 1779181200, "covered": 1771405200, "polled": 1779181200, "swept": 1779181200, "total": 2, "skew": 0, "busy": false}',1779181200,1779181200,1779181200,NULL,NULL);
INSERT INTO "sources" VALUES(2,'(GitHub)',0,'{}',NULL,NULL,NULL,NULL,NULL);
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
