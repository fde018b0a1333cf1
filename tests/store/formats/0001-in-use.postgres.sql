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
INSERT INTO public.channels VALUES ('C0TEAM', '{"name":"slack:C0TEAM","channel":"C0TEAM","schedule":"0 9 * * *"}');
INSERT INTO public.closes VALUES ('apache/widget', 2, 1779174000, NULL, NULL, 3);
INSERT INTO public.commits VALUES ('apache/widget', '007436ba4618e4354d14e2c6c65a50037a08bd8b', 'main', 1779174000, 'bo', 'Document sinks (#2)', false, false, NULL, NULL, 1);
INSERT INTO public.cursors VALUES ('widget', 8, 1779267600, 1779267600);
INSERT INTO public.cursors VALUES ('slack:C0TEAM', 8, 1779267600, 1779267600);
INSERT INTO public.cursors VALUES ('daily:U0ANA', 8, 1779267600, 1779267600);
INSERT INTO public.deliveries VALUES (1, 1);
INSERT INTO public.deliveries VALUES (2, 1);
INSERT INTO public.deliveries VALUES (3, 1);
INSERT INTO public.deliveries VALUES (4, 1);
INSERT INTO public.deliveries VALUES (5, 1);
INSERT INTO public.deliveries VALUES (6, 2);
INSERT INTO public.deliveries VALUES (7, 1);
INSERT INTO public.deliveries VALUES (8, 2);
INSERT INTO public.deliveries VALUES (9, 1);
INSERT INTO public.derivation VALUES ('[1, 1, {}]', '{"bots":[],"humans":[],"main_branches":[],"idioms":{},"aliases":{}}');
INSERT INTO public.digests VALUES ('widget:1779181200:6', 'widget', 0, 6, 1779181200);
INSERT INTO public.digests VALUES ('slack:C0TEAM:1779181200:6', 'slack:C0TEAM', 0, 6, 1779181200);
INSERT INTO public.digests VALUES ('widget:1779267600:8', 'widget', 6, 8, 1779267600);
INSERT INTO public.digests VALUES ('slack:C0TEAM:1779267600:8', 'slack:C0TEAM', 6, 8, 1779267600);
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'closed', 'bo', 1779174000, 'Document sinks', '', NULL, 0, NULL, '', false, NULL, NULL, 3);
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'opened', 'cy', 1779174000, 'Fix a leak', '', NULL, 0, NULL, '', false, NULL, NULL, 4);
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'opened', 'dee', 1779174000, 'Add a sink', '', NULL, 0, NULL, '', false, NULL, NULL, 5);
INSERT INTO public.events VALUES ('acme/vault', 7, 'pull', 'opened', 'cy', 1779174000, 'Patch the exploit', '', NULL, 0, NULL, '', false, NULL, NULL, 6);
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'merged', 'bo', 1779267600, 'Bound the queue', '', NULL, 0, NULL, '', false, NULL, NULL, 7);
INSERT INTO public.events VALUES ('acme/vault', 7, 'pull', 'merged', 'bo', 1779267600, 'Patch the exploit', '', NULL, 0, NULL, '', false, NULL, NULL, 8);
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'merged', 'bo', 1779271200, 'Oil the gears', '', NULL, 0, NULL, '', false, NULL, NULL, 9);
INSERT INTO public.feeds VALUES ('apache/widget', 1);
INSERT INTO public.feeds VALUES ('acme/vault', 2);
INSERT INTO public.follows VALUES ('U0ANA', 'apache/widget', 1, 'follow:U0ANA:apache/widget#1:1779267600', 9, '0558357fdf15193e');
INSERT INTO public.items VALUES ('apache/widget', 1, 'pull', 'open', 'cy', 1779174000, 1779174000, ' cy ', 'fix a leak cy ', '{"ref":["apache/widget",1],"kind":"pull","title":"Fix a leak","author":"cy","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/1","waiting_since":"2026-05-19T07:00:00Z","participants":["cy"],"opened_at":"2026-05-19T07:00:00Z","last_human_at":"2026-05-19T07:00:00Z"}');
INSERT INTO public.items VALUES ('apache/widget', 2, 'pull', 'merged', NULL, 1779174000, 1779174000, '  ', 'document sinks ', '{"ref":["apache/widget",2],"kind":"pull","title":"Document sinks","author":null,"state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/apache/widget/commit/007436ba4618e4354d14e2c6c65a50037a08bd8b","participants":["bo"],"last_human_at":"2026-05-19T07:00:00Z","ending":{"at":"2026-05-19T07:00:00Z","actor":"bo","evidence":"commit 007436b on main names it","url":"https://github.com/apache/widget/commit/007436ba4618e4354d14e2c6c65a50037a08bd8b"}}');
INSERT INTO public.items VALUES ('apache/widget', 3, 'pull', 'open', 'dee', 1779174000, 1779174000, ' dee ', 'add a sink dee ', '{"ref":["apache/widget",3],"kind":"pull","title":"Add a sink","author":"dee","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/3","waiting_since":"2026-05-19T07:00:00Z","participants":["dee"],"opened_at":"2026-05-19T07:00:00Z","last_human_at":"2026-05-19T07:00:00Z"}');
INSERT INTO public.items VALUES ('apache/widget', 5, 'pull', 'merged', NULL, 1779267600, 1779267600, '  ', 'bound the queue ', '{"ref":["apache/widget",5],"kind":"pull","title":"Bound the queue","author":null,"state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/apache/widget/pull/5","participants":["bo"],"last_human_at":"2026-05-20T09:00:00Z","ending":{"at":"2026-05-20T09:00:00Z","actor":"bo","evidence":"GitHub merged it","url":"https://github.com/apache/widget/pull/5"}}');
INSERT INTO public.items VALUES ('acme/vault', 7, 'pull', 'merged', 'cy', 1779174000, 1779267600, ' cy ', 'patch the exploit cy ', '{"ref":["acme/vault",7],"kind":"pull","title":"Patch the exploit","author":"cy","state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/acme/vault/pull/7","participants":["bo","cy"],"opened_at":"2026-05-19T07:00:00Z","first_response_at":"2026-05-20T09:00:00Z","last_human_at":"2026-05-20T09:00:00Z","ending":{"at":"2026-05-20T09:00:00Z","actor":"bo","evidence":"GitHub merged it","url":"https://github.com/acme/vault/pull/7"}}');
INSERT INTO public.items VALUES ('apache/widget', 4, 'pull', 'merged', NULL, 1779271200, 1779271200, '  ', 'oil the gears ', '{"ref":["apache/widget",4],"kind":"pull","title":"Oil the gears","author":null,"state":"merged","turn":"nobody","reason":"ended","reason_url":"https://github.com/apache/widget/pull/4","participants":["bo"],"last_human_at":"2026-05-20T10:00:00Z","ending":{"at":"2026-05-20T10:00:00Z","actor":"bo","evidence":"GitHub merged it","url":"https://github.com/apache/widget/pull/4"}}');
INSERT INTO public.links VALUES ('apache/widget', 2, 1);
INSERT INTO public.outbox VALUES (1, 'widget:1779181200:6', 'C0REVIEWS', '{"text": "widget \u00b7 where things stand: 1 to look at \u00b7 1 merged \u00b7 2 opened \u00b7 in the last 7 days \u00b7 from 4 mails in all", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "widget \u00b7 where things stand", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 merged \u00b7 2 opened \u00b7 in the last 7 days \u00b7 from 4 mails in all", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udc40 No review seen", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "#1"}, {"type": "text", "text": " Fix a leak \u00b7 by cy \u00b7 2 hours"}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "#2"}, {"type": "text", "text": " Document sinks"}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 snoozed", "emoji": false}]}], "plain": "widget \u00b7 where things stand\n1 merged \u00b7 2 opened \u00b7 in the last 7 days \u00b7 from 4 mails in all\n\nNo review seen\n  - #1 Fix a leak \u00b7 by cy \u00b7 2 hours  https://github.com/apache/widget/pull/1\n\nMerged\n  - #2 Document sinks  https://github.com/apache/widget/pull/2\n1 snoozed", "facts": {"after": 0, "through": 6, "mails": 4, "replies": 1}}', 'widget', NULL, NULL, NULL, NULL, 'sent', 1779181200, NULL, 1, NULL, '1779181200.000004');
INSERT INTO public.outbox VALUES (3, 'slack:C0TEAM:1779181200:6', 'C0TEAM', '{"text": "vault and widget \u00b7 where things stand: 3 to look at \u00b7 1 merged \u00b7 3 opened \u00b7 in the last 7 days \u00b7 from 5 mails in all", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "vault and widget \u00b7 where things stand", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 merged \u00b7 3 opened \u00b7 in the last 7 days \u00b7 from 5 mails in all", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udc40 No review seen", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/acme/vault/pull/7", "text": "vault#7"}, {"type": "text", "text": " Patch the exploit \u00b7 by cy \u00b7 2 hours"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "widget#1"}, {"type": "text", "text": " Fix a leak \u00b7 by cy \u00b7 2 hours"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/3", "text": "widget#3"}, {"type": "text", "text": " Add a sink \u00b7 by dee \u00b7 2 hours"}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "widget#2"}, {"type": "text", "text": " Document sinks"}]}]}]}], "plain": "vault and widget \u00b7 where things stand\n1 merged \u00b7 3 opened \u00b7 in the last 7 days \u00b7 from 5 mails in all\n\nNo review seen\n  - vault#7 Patch the exploit \u00b7 by cy \u00b7 2 hours  https://github.com/acme/vault/pull/7\n  - widget#1 Fix a leak \u00b7 by cy \u00b7 2 hours  https://github.com/apache/widget/pull/1\n  - widget#3 Add a sink \u00b7 by dee \u00b7 2 hours  https://github.com/apache/widget/pull/3\n\nMerged\n  - widget#2 Document sinks  https://github.com/apache/widget/pull/2", "facts": {"after": 0, "through": 6, "mails": 5, "replies": 1}}', 'slack:C0TEAM', NULL, NULL, NULL, NULL, 'sent', 1779181200, NULL, 1, NULL, '1779181200.000005');
INSERT INTO public.outbox VALUES (4, 'slack:C0TEAM:1779181200:6/1', 'C0TEAM', '{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "widget#2"}, {"type": "text", "text": " Document sinks"}]}]}]}], "plain": "Merged\n  - widget#2 Document sinks  https://github.com/apache/widget/pull/2"}', 'slack:C0TEAM', NULL, 'slack:C0TEAM:1779181200:6', NULL, NULL, 'sent', 1779181200, NULL, 1, NULL, '1779181201.100001');
INSERT INTO public.outbox VALUES (2, 'widget:1779181200:6/1', 'C0REVIEWS', '{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/2", "text": "#2"}, {"type": "text", "text": " Document sinks"}]}]}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe2 Also opened", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/3", "text": "#3"}, {"type": "text", "text": " Add a sink \u00b7 by dee"}]}]}]}], "plain": "Merged\n  - #2 Document sinks  https://github.com/apache/widget/pull/2\n\nAlso opened\n  - #3 Add a sink \u00b7 by dee  https://github.com/apache/widget/pull/3"}', 'widget', NULL, 'widget:1779181200:6', NULL, NULL, 'sent', 1779181200, NULL, 1, NULL, '1779181201.100000');
INSERT INTO public.outbox VALUES (5, 'follow:U0ANA:apache/widget#1:1779267600', 'U0ANA', '{"text": "#1 Fix a leak: Waiting on a reviewer", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "#1 Fix a leak", "style": {"bold": true}}, {"type": "text", "text": " \u00b7 by cy \u00b7 opened yesterday"}]}, {"type": "rich_text_section", "elements": [{"type": "text", "text": "Waiting on a reviewer", "style": {"bold": true}}, {"type": "text", "text": " since yesterday: "}, {"type": "link", "url": "https://github.com/apache/widget/pull/1", "text": "no review seen"}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "Followed here: this card stays current, with new activity in its thread", "emoji": false}]}, {"type": "actions", "elements": [{"type": "button", "text": {"type": "plain_text", "text": "Unfollow", "emoji": false}, "value": "unfollow apache/widget#1", "action_id": "command-0"}]}], "plain": "#1 Fix a leak \u00b7 by cy \u00b7 opened yesterday  https://github.com/apache/widget/pull/1\nWaiting on a reviewer since yesterday: no review seen  https://github.com/apache/widget/pull/1\nFollowed here: this card stays current, with new activity in its thread"}', NULL, NULL, NULL, NULL, NULL, 'pending', 1779267600, NULL, 0, NULL, NULL);
INSERT INTO public.outbox VALUES (6, 'widget:1779267600:8', 'C0REVIEWS', '{"text": "widget \u00b7 Wed 20 May: 1 merged \u00b7 from 1 mail", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "widget \u00b7 Wed 20 May", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 merged \u00b7 from 1 mail", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "1 other wait \u00b7 1 snoozed \u00b7 /pr queue", "emoji": false}]}], "plain": "widget \u00b7 Wed 20 May\n1 merged \u00b7 from 1 mail\n\nMerged\n  - #5 Bound the queue  https://github.com/apache/widget/pull/5\n1 other wait \u00b7 1 snoozed \u00b7 /pr queue", "facts": {"after": 6, "through": 8, "mails": 1, "replies": 1}}', 'widget', NULL, NULL, NULL, NULL, 'pending', 1779267600, NULL, 0, NULL, NULL);
INSERT INTO public.outbox VALUES (7, 'widget:1779267600:8/1', 'C0REVIEWS', '{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}], "plain": "Merged\n  - #5 Bound the queue  https://github.com/apache/widget/pull/5"}', 'widget', NULL, 'widget:1779267600:8', NULL, NULL, 'pending', 1779267600, NULL, 0, NULL, NULL);
INSERT INTO public.outbox VALUES (8, 'slack:C0TEAM:1779267600:8', 'C0TEAM', '{"text": "vault and widget \u00b7 Wed 20 May: 2 merged \u00b7 from 2 mails", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "vault and widget \u00b7 Wed 20 May", "emoji": false}}, {"type": "context", "elements": [{"type": "plain_text", "text": "2 merged \u00b7 from 2 mails", "emoji": false}]}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/acme/vault/pull/7", "text": "vault#7"}, {"type": "text", "text": " Patch the exploit"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "widget#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}, {"type": "context", "elements": [{"type": "plain_text", "text": "2 other waits \u00b7 /pr queue", "emoji": false}]}], "plain": "vault and widget \u00b7 Wed 20 May\n2 merged \u00b7 from 2 mails\n\nMerged\n  - vault#7 Patch the exploit  https://github.com/acme/vault/pull/7\n  - widget#5 Bound the queue  https://github.com/apache/widget/pull/5\n2 other waits \u00b7 /pr queue", "facts": {"after": 6, "through": 8, "mails": 2, "replies": 1}}', 'slack:C0TEAM', NULL, NULL, NULL, NULL, 'pending', 1779267600, NULL, 0, NULL, NULL);
INSERT INTO public.outbox VALUES (9, 'slack:C0TEAM:1779267600:8/1', 'C0TEAM', '{"text": "Merged, closed and opened", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": "\ud83d\udfe3 Merged", "style": {"bold": true}}]}, {"type": "rich_text_list", "style": "bullet", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/acme/vault/pull/7", "text": "vault#7"}, {"type": "text", "text": " Patch the exploit \u00b7 by cy"}]}, {"type": "rich_text_section", "elements": [{"type": "link", "url": "https://github.com/apache/widget/pull/5", "text": "widget#5"}, {"type": "text", "text": " Bound the queue"}]}]}]}], "plain": "Merged\n  - vault#7 Patch the exploit \u00b7 by cy  https://github.com/acme/vault/pull/7\n  - widget#5 Bound the queue  https://github.com/apache/widget/pull/5"}', 'slack:C0TEAM', NULL, 'slack:C0TEAM:1779267600:8', NULL, NULL, 'pending', 1779267600, NULL, 0, NULL, NULL);
INSERT INTO public.packs VALUES (1, '\x28b52ffd60b9091d1d002678a626d0d4980760a6802b44af6b4476fb60c814813b5a1404b40062d828736daaba59ea61d0828317a00097009d0057e11d885c99eb8510a9a7ace871a687d28a3b14c1c992f27928e8992c69ba47e881e0131574b500c1fce518ffc4831042010976e440a72f3ed154ec81ef2c5d7df685377102248d3d6cc59ded6bddbc0b5dd1cf4eb7ae6d75adb1699d933d917495e777c80e8392ffa23504417658ae5757d7f22eee521e9bbe39c2955d69976b7850a262571076ecb61ed11d66698a8a09868405e68241022261a2b5cb35044d53e12d67ac6d7d3777ae9a76677bd3c770b7f595ef512edccd15dfedb9a69ff1c598cc3bda0d1809fd58b63aabae7d6b3777ded61bd7c615b3bc27272a27e8d20321e45034a3e97c25d20af4547e8a51c565f4542408bb026930f5c71a6c3dd7d56b6eadaeeef6174cae0e8cc6cb554e5d5db6d23b2d03c3bd85ad731363e5ce203fe61c9b4d60ab675b93453e77f5dbc5c264fbd90612e4bc43e9530e154996f340effc643d13254d34921f45d4278b6383e3c262a3abbf38c8f52a688089ec1e727568af2092be1260c27cf6742220b1b766eeb1ad1d7b80fe653fab56c77e8c403b3dd2978d222f673593c3fd1886a1e241b6692ef2086ebda0dd2674c55d2c7709ef85dcec65d397959bf869e3da216ffb55b92fb2e953eafddc87f4044b2e5b436e965dab1fb3bcf772bd288d85bd6902cff30f0549907a2caf50921521b71ca842bd154d9444bd941c89cacae3409af04f27d74a6215037ac0fe76fb32e5fc08a7b76225522f3d924618272a8ad1dd999247f84418639c1efe597b8bd486cba464fbb35a75fe86eff520577a3fee9a5a6f7bfbba593ff6cfb61eb077c39647f95941b8c768ad19e6bdf79ca669b43b29b2c32a898b8ce70474c6df7d3cd759d66d4d1fdf6c4254065da8812142061121118944029905ad0e30022220c894ad0712c054318929049590201289489cc4275201111d03376890aa2c4ec7e1833a0b8b15182234f760899187150ecb5e71c3d71529feb323f555f8c5ec87b1a838144df5c437a5bb0c14e48adccffdff88e018c3888002e016a86aaa9df8619bcaac0c4e679225de811cc3f9e97635c1310c5981cc6cd141930a5c74e6906b8cf0e801685fbc244d8710e9917d3b2739aaa4c8cccfed1843acf8eb40e552656b13a2533b94f283f2e50d010ce77809032439c6eb20108bff392c3e060ae9a0633633e5777bb53c9d10145d15d64a659a0a41bd792f2553e8418230addc76f7f4592b4a60912a8242b1fa462198a631e1a6');
INSERT INTO public.packs VALUES (6, '\x28b52ffd602b01750c00c61b5626e0923a075344e133cee3fd5fbe37e23cea08fdff744c4acba685a0c35948316730c32098f7024d004f004a007ff06639e4de06a7d1d7b6978cb7a45786e1b3d5b7626fc5352c2a320e3bf286b45d38487335c98e8ab4592dab436a710a9546216cc5cdb6d2b24238c080b445b484f8ca8bc03311e010a3da437b654e63b80f39cb589a9edc933238050c955a56956763b412484291502fa29e35d8687a2449024193014750242289a017792608870d120d575b2b53b8f7de23f87bf03d3879879ef73cb3148f0a02f1740afc776ee2380e63711d8c4688e3c09a755b871316180e4e02fee8ca1b076bbfae2d7b07cfef279e9cd167a2732d25ca6135e544e3746834a6ea5c8dd250bd2534576dadf88329030e122525236795567ca1d29eebf669ee277d45af735dbeb23f687f9a34abac9d5a1c84a3bc687cf185b3d5c7a8461dfbc4bd18ed6d3ff755be4acbe2de34ceb9819e8c613412002b23fc08848746f54c00a881c7d7044185d22ad7a42daabb6cd884878635803558c0de3e56d63859baf522630cdab0a93d');
INSERT INTO public.packs VALUES (7, '\x28b52ffd601001dd0b0076d94f25e074ac03e4e506218b19ada910bf0805d1402878636db6a74321163c1d623b86318627061c4600480046008eed83601d1ce7cbf7e33cd9477adbe11d150c8e3baedc59893de0cd608d6519670805dec94e79d716c620af6e78929ef528764a85030cc04b61e7c4df0411784380bbaa2f8996b2a5fdc018441ada29290c3d06517c1a14412f8a224904350914251c21c36772c07cf04011344150b883a86058be5af982b5d61ac15b73ad3984f6c9d39e8fbc8bb7e70591371e8c31c8a1a86b398e53b5d4388eab96b5d39d4545833928e0158c479617576fc8989d30ba9374c696680473f1a5d27745ccc5de05cbf57a93f4043a1f65395684ed1d5b231626acb194abaaa54bf33225b66a4b0669f8cef53ed277da974d9deb63ca7a41b755f97a5b58c3d204b938e30d555f97578f6c5fd5f6bed3f73a5fe76461671816140047203c340a6602400d8cbc26082a9456b992b680b51b8fbb6c68c26af6bebe6d90b90da1b1435bc71a304b772139c6446235de864d4101');
INSERT INTO public.packs VALUES (8, '\x28b52ffd600e01f50b00b65a5326009138079836d9fedd79b156a537e9fb1211ba3ed41739b98ff7145b236dc423aaaa165553024a004c004800bd0e4da3ab6c31196f49ab2bc367aa4fc55eca352a948c3faefc75e40d9859b447f324498e09cca896d31fb5b48509a30fa6e25e3b6939251c600066122d23be1223700a01fe2c8a41041d96a627f7a40d6d214361cb69e22410c942e6e889480f4722d163203d1204820e2007a1c82389a278d92892f0e730d1f0b4b5724573ce39823bf79c7b91fb037190776cc51de4051263fc716f9ad65a839caaca2ec7612bae63d1f8709c57af6eea8fa272d11e14f00ae5124f185ba7b0b59650f2374d29d1381f1a8c2f752e26692e9d2934576ca9788429b7ba9cce70fff115edd1932d8bc647799191af4a27c650b8e79a5d9afb493fd1ea5c97abeb05b42f4d7a55c64e2dedc1516230b638c399ea5b14bbdcbac4bd16ed6c3ff755be4acad202100047203c34aa6502400d6cbc26082a9456b9266d69dc6581267cd9360f6e1799c71a304b7779748c411b36b507');
INSERT INTO public.packs VALUES (9, '\x28b52ffd600e01d50b0056d94f26f072ac03a26882b2255d0bf202dee1e2b4244a576992418a8566aa125ef43a2cf00ce4915c0546004a0045001b77dcef817570fcdac7f23cf5a979f18e0b06c71d5fee3ab207bc3298d32ca3f96181d7d453de550c6390b63a3cc5673d4b4fa9708001784df494f89b198157087057551b118ead104cd3949b5607c60052614f69a954240f8294a8d2a4486c92c670f2628b508b184c2214044892107862005514ee1e281a96ef5eb660adb546f0e65ae41449933ce459bc495e107118f6a6618cb18387a22eeb799eaa46e779dcb5baa7bb8a8b06730701bf603c6269b97a858cf584d09da433aa91423496a54b9f851aa9af85e66bdf149f40e7a3aca741b81fcc69ca5555e3e3946664eb56c9990adff95e8fe83bad97953adfc794f582da8f68b52edb570c7338ce8ce58c3754d54aaf1e71bfaaf6f54edfeffc9d53140047203c340a6602400d6cbc26082a9456b9266d69dc654508abd9fbfab641e63644c086b68d356096ee32688cc574c1c9aaf1366c0a0a');
INSERT INTO public.people VALUES ('U0ANA', 'cy', '0 9 * * 1-5', 'UTC');
INSERT INTO public.records VALUES (1, true, 'mail', NULL, NULL, NULL, 1, 0, 955, '\x006a0c0a70efc7abfb2a7f19370714d0', 'read', 'commit', 1779174000, 'apache/widget', NULL);
INSERT INTO public.records VALUES (2, true, 'mail', NULL, NULL, NULL, NULL, NULL, NULL, '\x006a0c0a70f17e41df901ef2be6a682d', 'ignored', 'other', 1779174000, NULL, NULL);
INSERT INTO public.records VALUES (3, true, 'mail', NULL, NULL, NULL, 1, 955, 596, '\x006a0c0a70041590f624d749fe375f11', 'read', 'gitbox', 1779174000, 'apache/widget', 2);
INSERT INTO public.records VALUES (4, true, 'mail', NULL, NULL, NULL, 1, 1551, 596, '\x006a0c0a70853a7d3fc7f9c5b01735b3', 'read', 'gitbox', 1779174000, 'apache/widget', 1);
INSERT INTO public.records VALUES (5, true, 'mail', NULL, NULL, NULL, 1, 2147, 598, '\x006a0c0a70309f8f987b5398e2808656', 'read', 'gitbox', 1779174000, 'apache/widget', 3);
INSERT INTO public.records VALUES (6, true, 'mail', NULL, NULL, NULL, 6, 0, 555, '\x006a0c0a7060f880feeaf956e36bf94a', 'read', 'gitbox', 1779174000, 'acme/vault', 7);
INSERT INTO public.records VALUES (7, true, 'mail', NULL, NULL, NULL, 7, 0, 528, '\x006a0d78104a88100719e930a7528e9d', 'read', 'gitbox', 1779267600, 'apache/widget', 5);
INSERT INTO public.records VALUES (8, true, 'mail', NULL, NULL, NULL, 8, 0, 526, '\x006a0d78103f8bcedf92da314a8e7b09', 'read', 'gitbox', 1779267600, 'acme/vault', 7);
INSERT INTO public.records VALUES (9, true, 'mail', NULL, NULL, NULL, 9, 0, 526, '\x006a0d86208b6b4685d4e6efecdb7aa6', 'read', 'gitbox', 1779271200, 'apache/widget', 4);
INSERT INTO public.requests VALUES ('74d735da6b0a42dab2fc0099e8b24ba4', 1779181200);
INSERT INTO public.requests VALUES ('15bb7bf125dc4ce1a3b1c0bec2a4601d', 1779181200);
INSERT INTO public.requests VALUES ('ca9d0a61622d49f3847097d4d6d8e786', 1779181200);
INSERT INTO public.requests VALUES ('ffb3825d01ea493fb84a7e81006b97ce', 1779181200);
INSERT INTO public.requests VALUES ('D0ANA:1779267600.000000', 1779267600);
INSERT INTO public.seen VALUES (1, 'dadf5a8fb3bd07901ac1036fbc03a0e8');
INSERT INTO public.seen VALUES (1, '8b9700b24f4e5b7b3bc5dea235a9ccde');
INSERT INTO public.seen VALUES (1, '53fefb5cd60a90026878c52920a9e510');
INSERT INTO public.seen VALUES (1, '17830dbf62c52e6a54230118361ee23f');
INSERT INTO public.seen VALUES (1, '090ea52c627f946ac5568ff0462a46aa');
INSERT INTO public.seen VALUES (2, 'fbc48cdc297eb3ddf596f289459bf05c');
INSERT INTO public.seen VALUES (1, 'a22c6980e1f7d95fae967f388188d9ff');
INSERT INTO public.seen VALUES (2, 'b5c2c3217975c770a6754e5c3f118724');
INSERT INTO public.seen VALUES (1, '89e54db2f33b9e7803de0eeca9305e3e');
INSERT INTO public.snoozes VALUES ('C0REVIEWS', 'apache/widget', 3, 'ana', 1779786000, 1779174000);
INSERT INTO public.sources VALUES (1, 'github@widget.apache.org', false, '{"started": 1779181200, "covered": 1771405200, "polled": 1779271200, "swept": 1779271200, "total": 7, "skew": 0, "busy": false}', 1779181200, 1779271200, 1779271200, NULL, NULL);
INSERT INTO public.sources VALUES (2, 'private@vault.example.org', true, '{"started": 1779181200, "covered": 1771405200, "polled": 1779271200, "swept": 1779271200, "total": 2, "skew": 0, "busy": false}', 1779181200, 1779271200, 1779271200, NULL, NULL);
SELECT pg_catalog.setval('public.outbox_id_seq', 9, true);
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
