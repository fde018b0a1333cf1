SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.channels (
    channel text NOT NULL,
    subscription text NOT NULL
);
CREATE TABLE public.closes (
    repo text NOT NULL,
    number integer NOT NULL,
    at bigint,
    page text,
    place integer,
    seq bigint NOT NULL
);
CREATE TABLE public.commits (
    repo text NOT NULL,
    sha text NOT NULL,
    branch text NOT NULL,
    at bigint,
    pusher text,
    message text NOT NULL,
    cut boolean NOT NULL,
    empty boolean NOT NULL,
    page text,
    place integer,
    seq bigint NOT NULL
);
CREATE TABLE public.cursors (
    name text NOT NULL,
    seq bigint NOT NULL,
    at bigint NOT NULL,
    slot bigint NOT NULL
);
CREATE TABLE public.deliveries (
    seq bigint NOT NULL,
    source integer NOT NULL
);
CREATE TABLE public.derivation (
    versions text NOT NULL,
    rules text NOT NULL
);
CREATE TABLE public.digests (
    key text NOT NULL,
    name text NOT NULL,
    after_seq bigint NOT NULL,
    through_seq bigint NOT NULL,
    at bigint NOT NULL
);
CREATE TABLE public.events (
    repo text NOT NULL,
    number integer NOT NULL,
    kind text NOT NULL,
    verb text NOT NULL,
    actor text,
    at bigint,
    title text,
    text text NOT NULL,
    comment_id bigint,
    "position" integer NOT NULL,
    path text,
    detail text NOT NULL,
    cut boolean NOT NULL,
    page text,
    place integer,
    seq bigint NOT NULL
);
CREATE TABLE public.feeds (
    repo text NOT NULL,
    source integer NOT NULL
);
CREATE TABLE public.follows (
    place text NOT NULL,
    repo text NOT NULL,
    number integer NOT NULL,
    card text NOT NULL,
    seq bigint NOT NULL,
    shown text NOT NULL
);
CREATE TABLE public.items (
    repo text NOT NULL,
    number integer NOT NULL,
    kind text NOT NULL,
    state text NOT NULL,
    author text,
    first_at bigint,
    last_at bigint,
    people text NOT NULL,
    words text NOT NULL,
    status text NOT NULL
);
CREATE TABLE public.links (
    repo text NOT NULL,
    number integer NOT NULL,
    seq bigint NOT NULL
);
CREATE TABLE public.lookups (
    via text NOT NULL,
    repo text NOT NULL,
    number integer NOT NULL,
    at bigint NOT NULL,
    bookmark text NOT NULL
);
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    key text NOT NULL,
    channel text NOT NULL,
    content text NOT NULL,
    owner text,
    thread_ts text,
    parent text,
    edits text,
    expires_at bigint,
    state text NOT NULL,
    queued_at bigint NOT NULL,
    retry_at bigint,
    attempts integer NOT NULL,
    error text,
    ts text
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.packs (
    id bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.people (
    user_id text NOT NULL,
    login text NOT NULL,
    cron text,
    timezone text
);
CREATE TABLE public.records (
    seq bigint NOT NULL,
    news boolean NOT NULL,
    medium text NOT NULL,
    given_repo text,
    page text,
    place integer,
    pack bigint,
    start integer,
    size integer,
    fingerprint bytea NOT NULL,
    outcome text NOT NULL,
    form text NOT NULL,
    at bigint,
    repo text,
    number integer
);
CREATE TABLE public.requests (
    id text NOT NULL,
    at bigint NOT NULL
);
CREATE TABLE public.seen (
    source integer NOT NULL,
    id text NOT NULL
);
CREATE TABLE public.snoozes (
    place text NOT NULL,
    repo text NOT NULL,
    number integer NOT NULL,
    by_name text NOT NULL,
    until bigint NOT NULL,
    last_human_at bigint
);
CREATE TABLE public.sources (
    id integer NOT NULL,
    name text NOT NULL,
    private boolean NOT NULL,
    bookmark text NOT NULL,
    watched_since bigint,
    pulled_at bigint,
    tried_at bigint,
    failing_since bigint,
    error text
);
CREATE SEQUENCE public.sources_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sources_id_seq OWNED BY public.sources.id;
CREATE TABLE public.unjudged (
    repo text NOT NULL,
    number integer NOT NULL
);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.sources ALTER COLUMN id SET DEFAULT nextval('public.sources_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.deliveries VALUES (1, 1);
INSERT INTO public.deliveries VALUES (2, 1);
INSERT INTO public.deliveries VALUES (3, 2);
INSERT INTO public.deliveries VALUES (4, 2);
INSERT INTO public.deliveries VALUES (5, 2);
INSERT INTO public.deliveries VALUES (6, 2);
INSERT INTO public.deliveries VALUES (7, 2);
INSERT INTO public.derivation VALUES ('[1, 1, {}]', '{"bots":[],"humans":[],"main_branches":[],"idioms":{},"aliases":{}}');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'opened', 'ana', 1779148800, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, '', false, NULL, NULL, 1);
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'opened', 'ana', 1779148800, 'Grease the axle', '', NULL, 0, NULL, '', false, NULL, NULL, 2);
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'opened', 'ana', 1779148800, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, '', false, NULL, NULL, 3);
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'approved', 'bo', 1779170400, NULL, '', 5001, 0, NULL, '', false, NULL, NULL, 4);
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'checked', NULL, 1779174000, NULL, 'unit', NULL, 0, NULL, 'failed', false, NULL, NULL, 5);
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'opened', 'ana', 1779148800, 'Grease the axle', '', NULL, 0, NULL, '', false, NULL, NULL, 6);
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'pushed', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 7);
INSERT INTO public.feeds VALUES ('apache/widget', 1);
INSERT INTO public.items VALUES ('apache/widget', 1, 'pull', 'open', 'ana', 1779148800, 1779174000, ' ana ', 'widget-7: oil the gears widget-7 ana ', '{"ref":["apache/widget",1],"kind":"pull","title":"WIDGET-7: Oil the gears","author":"ana","state":"open","turn":"committer","reason":"approved","reason_url":"https://github.com/apache/widget/pull/1#pullrequestreview-5001","waiting_since":"2026-05-19T06:00:00Z","approved_by":["bo"],"participants":["ana","bo"],"ci":{"result":"failed","failing":"unit","url":"https://github.com/apache/widget/pull/1/checks"},"tickets":["WIDGET-7"],"opened_at":"2026-05-19T00:00:00Z","first_response_at":"2026-05-19T06:00:00Z","last_human_at":"2026-05-19T06:00:00Z"}');
INSERT INTO public.items VALUES ('apache/widget', 2, 'pull', 'open', 'ana', 1779148800, 1779166800, ' ana ', 'grease the axle ana ', '{"ref":["apache/widget",2],"kind":"pull","title":"Grease the axle","author":"ana","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/2","waiting_since":"2026-05-19T00:00:00Z","participants":["ana"],"opened_at":"2026-05-19T00:00:00Z","last_human_at":"2026-05-19T05:00:00Z"}');
INSERT INTO public.lookups VALUES ('(GitHub)', 'apache/widget', 1, 1779181200, '{"api": "http://127.0.0.1:40771", "pages": {"pull 0": {"etag": "W/\"b181a4025826cbae4312e8af9c5f36c67f2cdae2\"", "next": null, "items": [{"title": "WIDGET-7: Oil the gears", "body": "", "updated_at": "2026-05-19T06:00:00Z", "closed_at": "", "merged_at": "", "created_at": "2026-05-19T00:00:00Z", "open": true, "draft": false, "author": "ana", "merger": "", "base": "main", "head": "1111111111111111111111111111111111111111", "labels": [], "asked": []}]}, "reviews 0": {"etag": "W/\"8a7354a5fdb75f3aa0912c0590229c72078031d6\"", "next": null, "items": [{"id": "5001", "actor": "bo", "at": "2026-05-19T06:00:00Z", "state": "approved", "text": ""}]}, "timeline 0": {"etag": "W/\"97d170e1550eee4afc0af065b78cda302a97674c\"", "next": null, "items": []}, "checks 1111111111111111111111111111111111111111 0": {"etag": "W/\"847d4d9abff57646e2613874e13a04c6fe822efa\"", "next": null, "items": [{"name": "unit", "failed": true, "running": false, "at": "2026-05-19T07:00:00Z"}]}, "status 1111111111111111111111111111111111111111 0": {"etag": "W/\"9808e4cfcdfb4f2de56d88aa6b103ecf923c73e1\"", "next": null, "items": []}}, "title": "WIDGET-7: Oil the gears", "standing": []}');
INSERT INTO public.lookups VALUES ('(GitHub)', 'apache/widget', 2, 1779181200, '{"api": "http://127.0.0.1:40771", "pages": {"pull 0": {"etag": "W/\"ed811ff104854cb9a6ab9860fcaed64cf2131347\"", "next": null, "items": [{"title": "Grease the axle", "body": "", "updated_at": "2026-05-19T05:00:00Z", "closed_at": "", "merged_at": "", "created_at": "2026-05-19T00:00:00Z", "open": true, "draft": false, "author": "ana", "merger": "", "base": "main", "head": "2222222222222222222222222222222222222222", "labels": [], "asked": []}]}, "reviews 0": {"etag": "W/\"97d170e1550eee4afc0af065b78cda302a97674c\"", "next": null, "items": []}, "timeline 0": {"etag": "W/\"add51436a2bf304accd7afcd3f08f44861c02f7f\"", "next": null, "items": [{"event": "committed", "at": "2026-05-19T05:00:00Z"}]}, "checks 2222222222222222222222222222222222222222 0": {"etag": "W/\"3568460aa60fc692cb91bf80b00cc7b4907f3822\"", "next": null, "items": []}, "status 2222222222222222222222222222222222222222 0": {"etag": "W/\"9808e4cfcdfb4f2de56d88aa6b103ecf923c73e1\"", "next": null, "items": []}}, "title": "Grease the axle", "standing": []}');
INSERT INTO public.packs VALUES (1, '\x28b52ffd606603650e0016de5d26e070ac0ee3b460d814ae51249c1b8c39cd15f7fbd5dcbd9b115743994640aea5093364870d0e560055005000cf3b66c425e78feea6cbce93f232308eb9d9d71bcbcfaac425c44c0c15cac3c5332826302e336d0daaab7890dc575539265487e57a5ddee9255cdc853446e73627b95e070718a03a875c2b9fd522f06927c0a576b9866d613bb988b17287901b7313a337b075665b932f9d2f7beb98986c3bdbbbf0122e97caf59ac409a128398f55452c8934a1459b8a906541102c90220861654922508a1c5c521e98be26c61df1208490e012c2c7070697b3aebdea3cb59bbb793b8feb71c5a6778679ef0d64db9a76e9af15f8ff9ed3344da35d0a691a89b79cb14b080a8b279d803f32ee6ea3b96759b79da3ede7abb6bdddf772a5a2cbcbd6ea52cbc07001cf1389224902678c908af189948a548a144011945027c6761a929aa2e8ecec32df58e62a0f42ab55696ff85e6db9d47ce3ee959db7f7d7cdde7876b6fd71f32b7b37dcdceff4204dab85eb8a2b68011d00374089c0bcd0202d9221124ba66da243665b198947a03634006862410de1be660d2a9456b9266da9dd65651376b5f741c49abd3548c18e0bb3437366a7a0b202ced2ad0790b188ee3a70350a874ded01');
INSERT INTO public.packs VALUES (3, '\x28b52ffd607a00cd05006249202150853a07a8205b132bcb8d7316698e94bf1ee66a79dc06082194e7946466e63c01d5b633d825d60e4e2df06e7f8e17cf71bf35549c5272b2d6d21c13a16adbe16584e6a9d56301263fd24badcf21d46990a760201c127fedba1f351720b8c45872949fab4772a8314185b3d633489065218cb294e6d56319f2aab33336e31d08150072c3042cf20d286db005c6c96d063c5cd9f1821a0302048b603086a9d63016372a72cf78938a0f5570a942830a56770a589309');
INSERT INTO public.packs VALUES (6, '\x28b52ffd20d8ed0300b246171b7069756c0df492eceee447cab569fb1ae1ae25b9117a5ee2ff0f338fd91bd340c379ccee0e1f129f70227f5968be6d9ed147c29755767f608a02f09628d4071f9d681d4134ce702855180492a19260a9b5ea4456a7cec3f16da276020b00592040886e1df2f419ad676849c5872ab854a14105ab3b05acc904');
INSERT INTO public.records VALUES (1, true, 'mail', NULL, NULL, NULL, 1, 0, 567, '\x006a0ba8000ce0781057efb4e329a3d1', 'read', 'gitbox', 1779148800, 'apache/widget', 1);
INSERT INTO public.records VALUES (2, true, 'mail', NULL, NULL, NULL, 1, 567, 559, '\x006a0ba800f916e680aabad80a9a03eb', 'read', 'gitbox', 1779148800, 'apache/widget', 2);
INSERT INTO public.records VALUES (3, true, 'github', 'apache/widget', NULL, NULL, 3, 0, 138, '\x006a0ba800c69b89e26b2434bd237a23', 'read', 'github-api', 1779148800, 'apache/widget', 1);
INSERT INTO public.records VALUES (4, true, 'github', 'apache/widget', NULL, NULL, 3, 138, 117, '\x006a0bfc60c4985efc9896377703b10d', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (5, true, 'github', 'apache/widget', NULL, NULL, 3, 255, 123, '\x006a0c0a702a9f31470651e2074f6cf6', 'read', 'github-api', 1779174000, 'apache/widget', 1);
INSERT INTO public.records VALUES (6, true, 'github', 'apache/widget', NULL, NULL, 6, 0, 130, '\x006a0ba800d553e0de2f1c2de246032e', 'read', 'github-api', 1779148800, 'apache/widget', 2);
INSERT INTO public.records VALUES (7, true, 'github', 'apache/widget', NULL, NULL, 6, 130, 86, '\x006a0bee508dcf603864517ba0cae5a9', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.requests VALUES ('50f67cacadc64d41b49b52d28d82b4f8', 1779181200);
INSERT INTO public.requests VALUES ('f8e2a93f99624069b81eaf5bcfce26e0', 1779181200);
INSERT INTO public.seen VALUES (1, 'ccbd80fc14a6d98a416f6cec4a1d891b');
INSERT INTO public.seen VALUES (1, '7fe817a9e36d3216151d4f7bf97c549e');
INSERT INTO public.sources VALUES (1, 'github@widget.apache.org', false, '{"started": 1779181200, "covered": 1771405200, "polled": 1779181200, "swept": 1779181200, "total": 2, "skew": 0, "busy": false}', 1779181200, 1779181200, 1779181200, NULL, NULL);
INSERT INTO public.sources VALUES (2, '(GitHub)', false, '{}', NULL, NULL, NULL, NULL, NULL);
SELECT pg_catalog.setval('public.outbox_id_seq', 1, false);
SELECT pg_catalog.setval('public.sources_id_seq', 2, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (channel);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (seq, source);
ALTER TABLE ONLY public.digests
    ADD CONSTRAINT digests_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.feeds
    ADD CONSTRAINT feeds_pkey PRIMARY KEY (repo, source);
ALTER TABLE ONLY public.follows
    ADD CONSTRAINT follows_pkey PRIMARY KEY (place, repo, number);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (repo, number);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (repo, number, seq);
ALTER TABLE ONLY public.lookups
    ADD CONSTRAINT lookups_pkey PRIMARY KEY (via, repo, number);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_key_key UNIQUE (key);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.packs
    ADD CONSTRAINT packs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_pkey PRIMARY KEY (source, id);
ALTER TABLE ONLY public.snoozes
    ADD CONSTRAINT snoozes_pkey PRIMARY KEY (place, repo, number);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_name_key UNIQUE (name);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.unjudged
    ADD CONSTRAINT unjudged_pkey PRIMARY KEY (repo, number);
CREATE INDEX closes_by_seq ON public.closes USING btree (seq);
CREATE INDEX closes_by_time ON public.closes USING btree (repo, at);
CREATE INDEX commits_by_seq ON public.commits USING btree (seq);
CREATE INDEX commits_by_time ON public.commits USING btree (repo, at);
CREATE INDEX events_by_item ON public.events USING btree (repo, number);
CREATE INDEX items_by_author ON public.items USING btree (repo, author);
CREATE INDEX items_by_number ON public.items USING btree (number);
CREATE INDEX items_by_time ON public.items USING btree (repo, last_at);
CREATE INDEX links_by_seq ON public.links USING btree (seq);
CREATE INDEX outbox_by_state ON public.outbox USING btree (state, channel, id);
CREATE INDEX records_by_fingerprint ON public.records USING btree (fingerprint);
CREATE INDEX records_by_time ON public.records USING btree (repo, at);
