SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.accounts (
    repo text NOT NULL,
    login text NOT NULL,
    is_bot boolean NOT NULL,
    why text NOT NULL
);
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
    seq bigint NOT NULL,
    subject text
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
    seq bigint NOT NULL,
    subject text
);
CREATE TABLE public.corrections (
    repo text NOT NULL,
    number integer NOT NULL,
    claimant text NOT NULL,
    user_id text NOT NULL,
    by_name text NOT NULL,
    at bigint NOT NULL,
    turn text,
    login text
);
CREATE TABLE public.cursors (
    name text NOT NULL,
    seq bigint NOT NULL,
    at bigint NOT NULL,
    slot bigint NOT NULL
);
CREATE TABLE public.deliveries (
    seq bigint NOT NULL,
    source integer NOT NULL,
    private boolean DEFAULT false NOT NULL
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
    seq bigint NOT NULL,
    thread text DEFAULT ''::text NOT NULL,
    code text DEFAULT ''::text NOT NULL,
    thread_id bigint,
    can_merge boolean,
    head text DEFAULT ''::text NOT NULL,
    site text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.feeds (
    repo text NOT NULL,
    source integer NOT NULL,
    private boolean DEFAULT false NOT NULL,
    first_at bigint,
    last_at bigint
);
CREATE TABLE public.follows (
    place text NOT NULL,
    repo text NOT NULL,
    number integer NOT NULL,
    card text NOT NULL,
    seq bigint NOT NULL,
    shown text NOT NULL,
    outdated boolean DEFAULT true NOT NULL
);
CREATE TABLE public.indexed (
    repo text NOT NULL,
    number integer NOT NULL,
    id bigint NOT NULL,
    checksum bigint NOT NULL
);
CREATE TABLE public.item_errors (
    repo text NOT NULL,
    number integer NOT NULL,
    error text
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
CREATE TABLE public.mergers (
    repo text NOT NULL,
    login text NOT NULL
);
CREATE TABLE public.model_replies (
    key text NOT NULL,
    reply text NOT NULL,
    at bigint NOT NULL
);
CREATE TABLE public.model_usage (
    day text NOT NULL,
    calls bigint NOT NULL,
    replies bigint NOT NULL,
    tokens bigint NOT NULL,
    kept bigint NOT NULL,
    dropped bigint NOT NULL
);
CREATE TABLE public.moved_channels (
    old text NOT NULL,
    new text NOT NULL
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
    ts text,
    repos text DEFAULT ''::text NOT NULL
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
    data bytea NOT NULL,
    checksum bigint DEFAULT '0'::bigint NOT NULL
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
CREATE TABLE public.related (
    repo text NOT NULL,
    number integer NOT NULL,
    other integer NOT NULL
);
CREATE TABLE public.requests (
    id text NOT NULL,
    at bigint NOT NULL
);
CREATE TABLE public.reviews (
    repo text NOT NULL,
    number integer NOT NULL,
    at bigint NOT NULL,
    facts text NOT NULL
);
CREATE TABLE public.search (
    id bigint NOT NULL,
    repo text NOT NULL,
    words tsvector NOT NULL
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
    error text,
    location text,
    covered_from bigint,
    missing text DEFAULT '[]'::text NOT NULL,
    missing_at bigint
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
INSERT INTO public.alembic_version VALUES ('0006');
INSERT INTO public.deliveries VALUES (1, 1, false);
INSERT INTO public.deliveries VALUES (2, 1, false);
INSERT INTO public.deliveries VALUES (3, 2, false);
INSERT INTO public.deliveries VALUES (4, 2, false);
INSERT INTO public.deliveries VALUES (5, 2, false);
INSERT INTO public.deliveries VALUES (6, 2, false);
INSERT INTO public.deliveries VALUES (7, 2, false);
INSERT INTO public.deliveries VALUES (8, 3, false);
INSERT INTO public.deliveries VALUES (9, 3, false);
INSERT INTO public.deliveries VALUES (10, 3, false);
INSERT INTO public.deliveries VALUES (11, 3, false);
INSERT INTO public.deliveries VALUES (12, 3, false);
INSERT INTO public.deliveries VALUES (13, 3, false);
INSERT INTO public.deliveries VALUES (14, 3, false);
INSERT INTO public.deliveries VALUES (15, 3, false);
INSERT INTO public.deliveries VALUES (16, 3, false);
INSERT INTO public.deliveries VALUES (17, 3, false);
INSERT INTO public.deliveries VALUES (18, 3, false);
INSERT INTO public.deliveries VALUES (19, 3, false);
INSERT INTO public.deliveries VALUES (20, 3, false);
INSERT INTO public.deliveries VALUES (21, 3, false);
INSERT INTO public.deliveries VALUES (22, 3, false);
INSERT INTO public.deliveries VALUES (23, 3, false);
INSERT INTO public.deliveries VALUES (24, 3, false);
INSERT INTO public.deliveries VALUES (25, 3, false);
INSERT INTO public.deliveries VALUES (26, 3, false);
INSERT INTO public.deliveries VALUES (27, 3, false);
INSERT INTO public.deliveries VALUES (28, 3, false);
INSERT INTO public.deliveries VALUES (29, 3, false);
INSERT INTO public.deliveries VALUES (30, 3, false);
INSERT INTO public.deliveries VALUES (31, 3, false);
INSERT INTO public.deliveries VALUES (32, 3, false);
INSERT INTO public.deliveries VALUES (33, 3, false);
INSERT INTO public.deliveries VALUES (34, 3, false);
INSERT INTO public.deliveries VALUES (35, 3, false);
INSERT INTO public.deliveries VALUES (36, 3, false);
INSERT INTO public.deliveries VALUES (37, 3, false);
INSERT INTO public.deliveries VALUES (38, 3, false);
INSERT INTO public.deliveries VALUES (39, 3, false);
INSERT INTO public.deliveries VALUES (40, 3, false);
INSERT INTO public.deliveries VALUES (41, 3, false);
INSERT INTO public.deliveries VALUES (42, 3, false);
INSERT INTO public.deliveries VALUES (43, 3, false);
INSERT INTO public.deliveries VALUES (44, 3, false);
INSERT INTO public.deliveries VALUES (45, 3, false);
INSERT INTO public.deliveries VALUES (46, 3, false);
INSERT INTO public.deliveries VALUES (47, 3, false);
INSERT INTO public.deliveries VALUES (48, 3, false);
INSERT INTO public.deliveries VALUES (49, 3, false);
INSERT INTO public.deliveries VALUES (50, 3, false);
INSERT INTO public.deliveries VALUES (51, 3, false);
INSERT INTO public.deliveries VALUES (52, 3, false);
INSERT INTO public.deliveries VALUES (53, 3, false);
INSERT INTO public.deliveries VALUES (54, 3, false);
INSERT INTO public.deliveries VALUES (55, 3, false);
INSERT INTO public.deliveries VALUES (56, 3, false);
INSERT INTO public.deliveries VALUES (57, 3, false);
INSERT INTO public.deliveries VALUES (58, 3, false);
INSERT INTO public.deliveries VALUES (59, 3, false);
INSERT INTO public.deliveries VALUES (60, 3, false);
INSERT INTO public.deliveries VALUES (61, 3, false);
INSERT INTO public.deliveries VALUES (62, 3, false);
INSERT INTO public.deliveries VALUES (63, 3, false);
INSERT INTO public.deliveries VALUES (64, 3, false);
INSERT INTO public.deliveries VALUES (65, 3, false);
INSERT INTO public.deliveries VALUES (66, 3, false);
INSERT INTO public.deliveries VALUES (67, 3, false);
INSERT INTO public.deliveries VALUES (68, 3, false);
INSERT INTO public.deliveries VALUES (69, 3, false);
INSERT INTO public.deliveries VALUES (70, 3, false);
INSERT INTO public.derivation VALUES ('[6, 7, {}, ""]', '{"bots":[],"humans":[],"main_branches":[],"idioms":{},"aliases":{}}');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'opened', 'ana', 1779148800, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, '', false, NULL, NULL, 1, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'opened', 'ana', 1779148800, 'Grease the axle', '', NULL, 0, NULL, '', false, NULL, NULL, 2, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'opened', 'ana', 1779148800, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, '', false, NULL, NULL, 3, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'approved', 'bo', 1779170400, NULL, '', 5001, 0, NULL, '', false, NULL, NULL, 4, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'checked', NULL, 1779174000, NULL, 'unit', NULL, 0, NULL, 'failed', false, NULL, NULL, 5, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'opened', 'ana', 1779148800, 'Grease the axle', '', NULL, 0, NULL, '', false, NULL, NULL, 6, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'pushed', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 7, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'opened', 'ana', 1779148800, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, '', false, NULL, NULL, 8, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'opened', 'ana', 1779148800, 'Tighten the belt', '', NULL, 0, NULL, '', false, NULL, NULL, 9, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'opened', 'ana', 1779148800, 'Grease the axle', '', NULL, 0, NULL, '', false, NULL, NULL, 10, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'opened', 'ana', 1779148800, 'Win a free teapot', '', NULL, 0, NULL, '', false, NULL, NULL, 11, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'opened', 'ana', 1779148800, 'Paint the frame', '', NULL, 0, NULL, '', false, NULL, NULL, 12, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'pull-seen', NULL, 1779170400, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, 'open', false, NULL, NULL, 13, '', '', NULL, NULL, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'labelled', NULL, 1779170400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 13, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'pull-seen', NULL, 1779170400, 'Tighten the belt', '', NULL, 0, NULL, 'open', false, NULL, NULL, 14, '', '', NULL, NULL, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'labelled', NULL, 1779170400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 14, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'pull-seen', NULL, 1779166800, 'Grease the axle', '', NULL, 0, NULL, 'open', false, NULL, NULL, 15, '', '', NULL, NULL, '2222222222222222222222222222222222222222', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'labelled', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 15, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'pull-seen', NULL, 1779148800, 'Win a free teapot', '', NULL, 0, NULL, 'open', false, NULL, NULL, 16, '', '', NULL, NULL, '4444444444444444444444444444444444444444', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'labelled', NULL, 1779148800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 16, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'pull-seen', NULL, 1779148800, 'Paint the frame', '', NULL, 0, NULL, 'open', false, NULL, NULL, 17, '', '', NULL, NULL, '5555555555555555555555555555555555555555', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'labelled', NULL, 1779148800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 17, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'approved', 'bo', 1779170400, NULL, '', 5001, 0, NULL, '', false, NULL, NULL, 18, '', '', NULL, true, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'approved', 'bo', 1779170400, NULL, '', 5003, 0, NULL, '', false, NULL, NULL, 19, '', '', NULL, true, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'pushed', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 20, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'conflict-seen', NULL, 1779170400, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 21, '', '', NULL, NULL, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'checked', NULL, 1779170400, NULL, 'unit', NULL, 0, NULL, 'failed', false, NULL, NULL, 22, '', '', NULL, NULL, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'files-seen', NULL, 1779170400, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 23, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'conflict-seen', NULL, 1779170400, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 24, '', '', NULL, NULL, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'checked', NULL, 1779170400, NULL, '', NULL, 0, NULL, 'running', false, NULL, NULL, 25, '', '', NULL, NULL, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'files-seen', NULL, 1779170400, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 26, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'conflict-seen', NULL, 1779166800, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 27, '', '', NULL, NULL, '2222222222222222222222222222222222222222', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'checked', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 28, '', '', NULL, NULL, '2222222222222222222222222222222222222222', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'files-seen', NULL, 1779166800, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 29, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'conflict-seen', NULL, 1779148800, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 30, '', '', NULL, NULL, '4444444444444444444444444444444444444444', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'checked', NULL, 1779148800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 31, '', '', NULL, NULL, '4444444444444444444444444444444444444444', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'files-seen', NULL, 1779148800, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 32, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'conflict-seen', NULL, 1779148800, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 33, '', '', NULL, NULL, '5555555555555555555555555555555555555555', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'checked', NULL, 1779148800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 34, '', '', NULL, NULL, '5555555555555555555555555555555555555555', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'files-seen', NULL, 1779148800, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 35, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'checked', NULL, 1779185940, NULL, '', NULL, 0, NULL, 'passed', false, NULL, NULL, 36, '', '', NULL, NULL, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'opened', 'ana', 1779148800, 'Paint the frame', '', NULL, 0, NULL, '', false, NULL, NULL, 37, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'commented', 'bo', 1779188400, NULL, 'Going in.', 5005, 0, NULL, '', false, NULL, NULL, 38, '', '', NULL, true, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'pull-seen', NULL, 1779188400, 'Paint the frame', '', NULL, 0, NULL, 'open', false, NULL, NULL, 39, '', '', NULL, NULL, '5555555555555555555555555555555555555555', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'labelled', NULL, 1779188400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 39, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'files-seen', NULL, 1779188400, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 40, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'resolved-seen', NULL, 1779188400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 41, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'checked', NULL, 1779188400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 42, '', '', NULL, NULL, '5555555555555555555555555555555555555555', '');
INSERT INTO public.events VALUES ('apache/widget', 5, 'pull', 'conflict-seen', NULL, 1779188400, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 43, '', '', NULL, NULL, '5555555555555555555555555555555555555555', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'opened', 'ana', 1779148800, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, '', false, NULL, NULL, 44, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'approved', 'bo', 1779170400, NULL, '', 5001, 0, NULL, '', false, NULL, NULL, 45, '', '', NULL, true, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'opened', 'ana', 1779148800, 'Tighten the belt', '', NULL, 0, NULL, '', false, NULL, NULL, 46, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'approved', 'bo', 1779170400, NULL, '', 5003, 0, NULL, '', false, NULL, NULL, 47, '', '', NULL, true, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'opened', 'ana', 1779148800, 'Grease the axle', '', NULL, 0, NULL, '', false, NULL, NULL, 48, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'pushed', 'ana', 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 49, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'opened', 'ana', 1779148800, 'Win a free teapot', '', NULL, 0, NULL, '', false, NULL, NULL, 50, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'pull-seen', NULL, 1779170400, 'WIDGET-7: Oil the gears', '', NULL, 0, NULL, 'open', false, NULL, NULL, 51, '', '', NULL, NULL, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'labelled', NULL, 1779170400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 51, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'files-seen', NULL, 1779170400, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 52, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'resolved-seen', NULL, 1779170400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 53, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'checked', NULL, 1779170400, NULL, 'unit', NULL, 0, NULL, 'failed', false, NULL, NULL, 54, '', '', NULL, NULL, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 1, 'pull', 'conflict-seen', NULL, 1779170400, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 55, '', '', NULL, NULL, '1111111111111111111111111111111111111111', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'pull-seen', NULL, 1779170400, 'Tighten the belt', '', NULL, 0, NULL, 'open', false, NULL, NULL, 56, '', '', NULL, NULL, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'labelled', NULL, 1779170400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 56, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'files-seen', NULL, 1779170400, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 57, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'resolved-seen', NULL, 1779170400, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 58, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'checked', NULL, 1779170400, NULL, 'unit', NULL, 0, NULL, 'failed', false, NULL, NULL, 59, '', '', NULL, NULL, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 3, 'pull', 'conflict-seen', NULL, 1779170400, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 60, '', '', NULL, NULL, '3333333333333333333333333333333333333333', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'pull-seen', NULL, 1779166800, 'Grease the axle', '', NULL, 0, NULL, 'open', false, NULL, NULL, 61, '', '', NULL, NULL, '2222222222222222222222222222222222222222', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'labelled', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 61, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'files-seen', NULL, 1779166800, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 62, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'resolved-seen', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 63, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'checked', NULL, 1779166800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 64, '', '', NULL, NULL, '2222222222222222222222222222222222222222', '');
INSERT INTO public.events VALUES ('apache/widget', 2, 'pull', 'conflict-seen', NULL, 1779166800, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 65, '', '', NULL, NULL, '2222222222222222222222222222222222222222', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'pull-seen', NULL, 1779148800, 'Win a free teapot', '', NULL, 0, NULL, 'open', false, NULL, NULL, 66, '', '', NULL, NULL, '4444444444444444444444444444444444444444', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'labelled', NULL, 1779148800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 66, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'files-seen', NULL, 1779148800, NULL, 'src/frob.py', NULL, 0, NULL, '', false, NULL, NULL, 67, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'resolved-seen', NULL, 1779148800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 68, '', '', NULL, NULL, '', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'checked', NULL, 1779148800, NULL, '', NULL, 0, NULL, '', false, NULL, NULL, 69, '', '', NULL, NULL, '4444444444444444444444444444444444444444', '');
INSERT INTO public.events VALUES ('apache/widget', 4, 'pull', 'conflict-seen', NULL, 1779148800, NULL, '', NULL, 0, NULL, 'no', false, NULL, NULL, 70, '', '', NULL, NULL, '4444444444444444444444444444444444444444', '');
INSERT INTO public.feeds VALUES ('apache/widget', 1, false, 1779148800, 1779148800);
INSERT INTO public.feeds VALUES ('apache/widget', 3, false, 1779148800, 1779188400);
INSERT INTO public.indexed VALUES ('apache/widget', 1, 29849526118031866, 3906919382);
INSERT INTO public.indexed VALUES ('apache/widget', 3, 29849526117646549, 2896315685);
INSERT INTO public.indexed VALUES ('apache/widget', 2, 29849465719615556, 4128713859);
INSERT INTO public.indexed VALUES ('apache/widget', 4, 29849163723199863, 3967612027);
INSERT INTO public.indexed VALUES ('apache/widget', 5, 29849828101416416, 1385920873);
INSERT INTO public.items VALUES ('apache/widget', 4, 'pull', 'open', 'ana', 1779148800, 1779148800, ' ana ', 'win a free teapot ana ', '{"ref":["apache/widget",4],"kind":"pull","title":"Win a free teapot","author":"ana","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/4","waiting_since":"2026-05-19T00:00:00Z","participants":["ana"],"changed_files":["src/frob.py"],"opened_at":"2026-05-19T00:00:00Z","last_human_at":"2026-05-19T00:00:00Z"}');
INSERT INTO public.items VALUES ('apache/widget', 5, 'pull', 'open', 'ana', 1779148800, 1779188400, ' ana bo ', 'paint the frame ana ', '{"ref":["apache/widget",5],"kind":"pull","title":"Paint the frame","author":"ana","state":"open","turn":"reviewers","reason":"no-verdict","reason_url":"https://github.com/apache/widget/pull/5#issuecomment-5005","waiting_on":["bo"],"waiting_since":"2026-05-19T00:00:00Z","participants":["ana","bo"],"comments":1,"changed_files":["src/frob.py"],"opened_at":"2026-05-19T00:00:00Z","first_response_at":"2026-05-19T11:00:00Z","last_human_at":"2026-05-19T11:00:00Z"}');
INSERT INTO public.items VALUES ('apache/widget', 1, 'pull', 'open', 'ana', 1779148800, 1779174000, ' ana ', 'widget-7: oil the gears widget-7 ana ', '{"ref":["apache/widget",1],"kind":"pull","title":"WIDGET-7: Oil the gears","author":"ana","state":"open","turn":"committer","reason":"approved","reason_url":"https://github.com/apache/widget/pull/1#pullrequestreview-5001","waiting_since":"2026-05-19T06:00:00Z","approved_by":["bo"],"participants":["ana","bo"],"changed_files":["src/frob.py"],"tickets":["WIDGET-7"],"opened_at":"2026-05-19T00:00:00Z","first_response_at":"2026-05-19T06:00:00Z","last_human_at":"2026-05-19T06:00:00Z"}');
INSERT INTO public.items VALUES ('apache/widget', 2, 'pull', 'open', 'ana', 1779148800, 1779166800, ' ana ', 'grease the axle ana ', '{"ref":["apache/widget",2],"kind":"pull","title":"Grease the axle","author":"ana","state":"open","turn":"reviewers","reason":"no-review","reason_url":"https://github.com/apache/widget/pull/2","waiting_since":"2026-05-19T00:00:00Z","participants":["ana"],"changed_files":["src/frob.py"],"opened_at":"2026-05-19T00:00:00Z","last_human_at":"2026-05-19T05:00:00Z"}');
INSERT INTO public.items VALUES ('apache/widget', 3, 'pull', 'open', 'ana', 1779148800, 1779185940, ' ana ', 'tighten the belt ana ', '{"ref":["apache/widget",3],"kind":"pull","title":"Tighten the belt","author":"ana","state":"open","turn":"committer","reason":"approved","reason_url":"https://github.com/apache/widget/pull/3#pullrequestreview-5003","waiting_since":"2026-05-19T06:00:00Z","approved_by":["bo"],"participants":["ana","bo"],"changed_files":["src/frob.py"],"opened_at":"2026-05-19T00:00:00Z","first_response_at":"2026-05-19T06:00:00Z","last_human_at":"2026-05-19T06:00:00Z"}');
INSERT INTO public.lookups VALUES ('(GitHub)', 'apache/widget', 5, 1779192000, '{"parts": {"rest/pull": ["42c28451933fed85", "2026-05-19T00:00:00+00:00"], "rest/mergeable": ["9526bfc93c86cc4a", "2026-05-19T00:00:00+00:00"], "rest/checks": ["8330c8112b53d524", "2026-05-19T00:00:00+00:00"], "rest/files": ["9727105c906d6eeb", "2026-05-19T00:00:00+00:00"], "graphql/pull": ["779394e5333412ee", "2026-05-19T11:00:00+00:00"], "graphql/files": ["1893669ec7bbdf3e", "2026-05-19T11:00:00+00:00"], "graphql/threads": ["256c953c306fee0a", "2026-05-19T11:00:00+00:00"], "graphql/checks": ["bc5472d250f314b8", "2026-05-19T11:00:00+00:00"], "graphql/mergeable": ["9485ca42bda8988c", "2026-05-19T11:00:00+00:00"]}, "stamp": "97d92dd4da84abf0", "read_at": "2026-05-19T12:00:00+00:00", "checks_at": "2026-05-19T12:00:00+00:00"}');
INSERT INTO public.lookups VALUES ('(GitHub)', 'apache/widget', 1, 1779192000, '{"parts": {"rest/pull": ["7f3f23cd4ed8144e", "2026-05-19T06:00:00+00:00"], "rest/mergeable": ["d1c04e57d702bf7f", "2026-05-19T06:00:00+00:00"], "rest/checks": ["095e3119aca04bfb", "2026-05-19T06:00:00+00:00"], "rest/files": ["9727105c906d6eeb", "2026-05-19T06:00:00+00:00"], "graphql/pull": ["e29c6a0590e4fdfb", "2026-05-19T06:00:00+00:00"], "graphql/files": ["1893669ec7bbdf3e", "2026-05-19T06:00:00+00:00"], "graphql/threads": ["256c953c306fee0a", "2026-05-19T06:00:00+00:00"], "graphql/checks": ["a938c3af301084c1", "2026-05-19T06:00:00+00:00"], "graphql/mergeable": ["18cbc4e587ce4c91", "2026-05-19T06:00:00+00:00"]}, "stamp": "1f8b15227c915385", "read_at": "2026-05-19T12:00:00+00:00", "checks_at": "2026-05-19T12:00:00+00:00"}');
INSERT INTO public.lookups VALUES ('(GitHub)', 'apache/widget', 3, 1779192000, '{"parts": {"rest/pull": ["6e55791a77302a2d", "2026-05-19T06:00:00+00:00"], "rest/mergeable": ["a70a66399a798f1c", "2026-05-19T06:00:00+00:00"], "rest/checks": ["0ca6f4592fa267f5", "2026-05-19T10:19:00+00:00"], "rest/files": ["9727105c906d6eeb", "2026-05-19T06:00:00+00:00"], "graphql/pull": ["792265b5f57b3f59", "2026-05-19T06:00:00+00:00"], "graphql/files": ["1893669ec7bbdf3e", "2026-05-19T06:00:00+00:00"], "graphql/threads": ["256c953c306fee0a", "2026-05-19T06:00:00+00:00"], "graphql/checks": ["d0074076dc64dee1", "2026-05-19T06:00:00+00:00"], "graphql/mergeable": ["89707bc1e023564f", "2026-05-19T06:00:00+00:00"]}, "stamp": "73fe61f36bbd70d4", "read_at": "2026-05-19T12:00:00+00:00", "checks_at": "2026-05-19T12:00:00+00:00"}');
INSERT INTO public.lookups VALUES ('(GitHub)', 'apache/widget', 2, 1779192000, '{"parts": {"rest/pull": ["52c97a8d5a0bd5a0", "2026-05-19T05:00:00+00:00"], "rest/mergeable": ["67a3df345a7261cf", "2026-05-19T05:00:00+00:00"], "rest/checks": ["d0bb26aa6d549d84", "2026-05-19T05:00:00+00:00"], "rest/files": ["9727105c906d6eeb", "2026-05-19T05:00:00+00:00"], "graphql/pull": ["4722d91ae2b7c04e", "2026-05-19T05:00:00+00:00"], "graphql/files": ["1893669ec7bbdf3e", "2026-05-19T05:00:00+00:00"], "graphql/threads": ["256c953c306fee0a", "2026-05-19T05:00:00+00:00"], "graphql/checks": ["da4c9516affed6bf", "2026-05-19T05:00:00+00:00"], "graphql/mergeable": ["bdf1a11bd0df3aa0", "2026-05-19T05:00:00+00:00"]}, "stamp": "9286e217b637cb08", "read_at": "2026-05-19T12:00:00+00:00", "checks_at": "2026-05-19T12:00:00+00:00"}');
INSERT INTO public.lookups VALUES ('(GitHub)', 'apache/widget', 4, 1779192000, '{"parts": {}, "stamp": "", "read_at": "2026-05-19T12:00:00+00:00", "checks_at": "2026-05-19T12:00:00+00:00"}');
INSERT INTO public.packs VALUES (1, '\x28b52ffd606603650e0016de5d26e070ac0ee3b460d814ae51249c1b8c39cd15f7fbd5dcbd9b115743994640aea5093364870d0e560055005000cf3b66c425e78feea6cbce93f232308eb9d9d71bcbcfaac425c44c0c15cac3c5332826302e336d0daaab7890dc575539265487e57a5ddee9255cdc853446e73627b95e070718a03a875c2b9fd522f06927c0a576b9866d613bb988b17287901b7313a337b075665b932f9d2f7beb98986c3bdbbbf0122e97caf59ac409a128398f55452c8934a1459b8a906541102c90220861654922508a1c5c521e98be26c61df1208490e012c2c7070697b3aebdea3cb59bbb793b8feb71c5a6778679ef0d64db9a76e9af15f8ff9ed3344da35d0a691a89b79cb14b080a8b279d803f32ee6ea3b96759b79da3ede7abb6bdddf772a5a2cbcbd6ea52cbc07001cf1389224902678c908af189948a548a144011945027c6761a929aa2e8ecec32df58e62a0f42ab55696ff85e6db9d47ce3ee959db7f7d7cdde7876b6fd71f32b7b37dcdceff4204dab85eb8a2b68011d00374089c0bcd0202d9221124ba66da243665b198947a03634006862410de1be660d2a9456b9266da9dd65651376b5f741c49abd3548c18e0bb3437366a7a0b202ced2ad0790b188ee3a70350a874ded01', 348082273);
INSERT INTO public.packs VALUES (3, '\x28b52ffd607a00cd05006249202150853a07a8205b132bcb8d7316698e94bf1ee66a79dc06082194e7946466e63c01d5b633d825d60e4e2df06e7f8e17cf71bf35549c5272b2d6d21c13a16adbe16584e6a9d56301263fd24badcf21d46990a760201c127fedba1f351720b8c45872949fab4772a8314185b3d633489065218cb294e6d56319f2aab33336e31d08150072c3042cf20d286db005c6c96d063c5cd9f1821a0302048b603086a9d63016372a72cf78938a0f5570a942830a56770a589309', 3516704027);
INSERT INTO public.packs VALUES (6, '\x28b52ffd20d8ed0300b246171b7069756c0df492eceee447cab569fb1ae1ae25b9117a5ee2ff0f338fd91bd340c379ccee0e1f129f70227f5968be6d9ed147c29755767f608a02f09628d4071f9d681d4134ce702855180492a19260a9b5ea4456a7cec3f16da276020b00592040886e1df2f419ad676849c5872ab854a14105ab3b05acc904', 1616152628);
INSERT INTO public.packs VALUES (8, '\x28b52ffd60a8021d0700a2cc2924208db60da0505576da9747c5daa76a59576245440f0380ce8b9b454c2b40aa12009201019363f1a0cf695e4d0880227de3ff1c54e46d3077117a49ff1800edfee0f7d3b6991c0a54d96f6c21127f201a6932e04ae7aff1f22328d1d21fe3754854d3a410495a59791be4dea588f4f40dff34ba45c035a034068c8283c65d6f27aa5c58cbd2102894c5a208300b93b8b2b581bdf50f92a89c8b30ae9430e891135ca9ad2c270115007db743ec56ab0728d3776b020750c1308467da3a402ff76c88cf5a73110d8ea6968295442df1950c9e31a08626c391475923ca50d93a28', 257163302);
INSERT INTO public.packs VALUES (13, '\x28b52ffd60b905750900724f3024408b9b039e0a8492b28d4506b2665946d5b74e0b5321a4683de8bf598402b7544751042ecf1fcb51bfb6078f522808dc77fe1ce5e66b0dc5e33c770ffbb86786936877c77b4f5283121505787f6c72d1bec4da04f18961e16a74762e02111dcffa5a0382524ba9b5509040c33c8a5938cad15d062391f7527eea74cd205700031130060a1aae5b6b2efa0e21daf1b16ffee44d725e60eff888c3f9bd92c650735148c8a5d1ddb14e73a968a35364fb497379741be5d28e96995272e9f632a5042b2090820a88aa3a0189caa2d1b06ad5350d589e3b19a118ce2b56cdbaa600cb73272314735e089285502e29c0f224132b2d4edea2359714e0f2124683df0496cdb22a380c63ddff7637d6188b305771510ff23c1adafd0507562ae4da004409823530b01af96ab3b0f2', 1011414482);
INSERT INTO public.packs VALUES (18, '\x28b52ffd602c001d0600320b25205089dbf08add494942334afc0859b11bafc426045025212c284e70213333c3098f414294cf8dd50f033b966d9b05a8f2809de11fbbc51a21113dcf4083bc2bac1b9ee0f8358928095495aa4aa8802215105a481cf4b0c9e2ff6694e639ee5a5bfefd9788922a62f183db61f78c1d4eab936f86f105b25c494419b000602c18892a99f76f2ffede26ce1ddf6c4650e5feae8c0412000fc31ad80db57b851e3b8b135c9ae78b03c2f5600ad148251cc0691c2b53aeac80ab4b73ef65c16b9d65', 2230086979);
INSERT INTO public.packs VALUES (19, '\x28b52ffd602c001d0600320b25205089dbf08add494942334afc0859b11bafc42604509508d15076164bccccac4e118282299f17ab1b09339a6d9b07a832815df28fdd62ad9098a2a8a039de19d60b5f70fc9ec49406aa4a55219420000039288230a86197c5ffed30cf83dcb5b6fcfb2f3129aa87c50d6e88dd33865859bd7c3b8e378ee54c62ca81848022a14854c9bc7fbbf1f77671cef867f3812af777e52312000fc31ad80db57b851e3b8b135c9ae78b03c2f5600ad148251cc0691c2b53aeac80ab4b73ef65c16b9d65', 521486654);
INSERT INTO public.packs VALUES (20, '\x28b52ffd20ef5d0400d2071a1c7069db3843b689fe61d102d76fb4f902003e2431859f58a6ff7f98014f9210bd19b16b71f0a268d31f50b61a9619b7e6e8c76ed94aa42fef8892c729a0fa6bc64edb117d9bb1828fe8392153652a2407028081a41148998eeadcba8ebb17c334ca1d54d7d6bd130c000313a255382098c71029c6bd2e22bd70057861c2b066abb72e6a3d214c26', 2755845904);
INSERT INTO public.packs VALUES (21, '\x28b52ffd20b9bd03003247181c806b3a6b65727e4d0b3df2355b661c64ce08ce6adb994d13ce000001917ffc013ffeb87c205048e0c8a25cf1a1370d8eeae34b0575c9abcc6a1e89324436d284432752b28f363b8d421d6d0fad8b432ad394e14b9195d9b35299a143e7e632140700358320ba850a36deb4185c619a0ba350ea', 2489217785);
INSERT INTO public.packs VALUES (22, '\x28b52ffd602100bd0500a2ca211e70a76d03f2bf454f5087b7b6f8dd2482fb000008e894a7a6cf45e2ffbf19cd3353264066ca4c841c104044401204238d5603db6584e7bd05c7628a4d941ee891755c34af3b5b4a81690ba2b8c62cbfd666f4848fa7d0bc177b3750763c28f17cdd5b9622c774d616bf45b1a68ea7418930fd58dbeb3101a6337bcea0a84dd40f98aeadc70f011100440ba389084f0b0744089e5de1c36662f6b2acd88808173ba38205e085b9617f578b13a9f78612ba21e618', 1023053057);
INSERT INTO public.packs VALUES (23, '\x28b52ffd208dbd030012c7181c706b7315af446cf19ffd5f992d6a8e503d3119b8b5487b5ea2aa1233f1aaab0a505dd55d9430481081228ba20a6443eb7e4fc424890e1ba1982375a26187bf5082af9d6a4cf14491897f388143c3add4b8f7dc37835b21f7af176cfdc93d43567f020600650d07425cccc0b29a67cf90792877', 1447050837);
INSERT INTO public.packs VALUES (24, '\x28b52ffd20b9bd03003247181c806b3a6b65e5fdeb167ae46bb6cc38c89c11fcb44567364d3803000411fff8037efcb139611048044f9ae58b0fbd7980549b2f19984b5e75d403517425d2912e1c5a91946dca0c3d0b7db03db43210a90ed3862f45cc783595ba1c1d3a3795a30700358320ba850a36deb4185c619a0ba350ea', 3321002904);
INSERT INTO public.packs VALUES (25, '\x28b52ffd601c00ad0500920a221f6067db06fab1d79bd24e8bb609d909a184007084b15144131612664b92ac12cd111311003111f3c0010183108084c380865fbe516255f970e7ad0588620a9a247480aed0850bcdba7c958260d852280b63945ba3fee109ff0ea279ab6d3740fb3b07de59abede597296e2b2d4bbfd318685c1e51daaa31c1e579db92509226e98bcba346c8170110009a88a0b4704084b8d9158ed938ccde93151b114162aeacb22ebcb034ecc76af1c1734309dd10730c', 4140108839);
INSERT INTO public.packs VALUES (26, '\x28b52ffd208dc503001207191d606d7335e4dd1b766d1f57660b75290008b24ea08d083b50a220082d01f1aaab0a505dd55dd4501024044d164515c888d6fd9e8819243a6c856290d48b861dfe4209be76aa31c61345263ee204120fb752e3de73df0e6e87dcbf6eb0f527f70c59fd090600650d07425cccc0b29a67cf90792877', 480362686);
INSERT INTO public.packs VALUES (27, '\x28b52ffd20b9bd0300e286171b706b73012fe4bebe57a34551ab2eb7aa2796d21b9b7b5ea2aa123311fff8037efc7139611048962782f4cd83a3da7cc8900e7995510d44d1954847ba70680552b629b3d32cf4c1f6d0ca40a4324c1b3e1471f26a2a75f939746e2a3f0108003218f99ae112dd42051b6f5a0cae30cd85512875', 4083850530);
INSERT INTO public.packs VALUES (28, '\x28b52ffd20d23d0400c2471a1c70c76d12ffb211ea46fcc06d82c385e847384a8c02e6b948fcff370389676a26205333f548c220501c590854aa5ea4312b4c6f3eb0053258598bd827ec9ed18fdd51cfdac21c53a2699e06394dc23807e2f7f4f6d595774c8602ea5f7b1cc22c56d623d46f2f7b140a005aa390d805809913c2c43e1adbe271236859655db8c2f73a9d', 415549773);
INSERT INTO public.packs VALUES (29, '\x28b52ffd208dbd030012c7181c604d75532cb74c24bec5cad9423c150004b574eda9c1d5481804e125f1aaab0a505dd555b44010248a2683a409f2a175bfe759529ec34e28f640ad60b8e1af83e06ba71a5b3c4f5ce2214d00e1700b31ee3df7dde066c8fd6b065b8fe49e21ab47020600650d07425cccc0b29a67cf90792877', 3714345910);
INSERT INTO public.packs VALUES (30, '\x28b52ffd20b9c50300e2c6171c706d3a9817e559ebc83d623344993d00205cd5228806cba7feff37039111131190880542201160325870f1a55711cfdf7ce9c05cf2be514e44f952e8436db8f42229dbcefc388c43d85efa8d84be6177f85264c6ab29fd3274695d5586020800a413a81918d1855430f7a675e1aad15c2d855207', 3612748058);
INSERT INTO public.packs VALUES (31, '\x28b52ffd20d23d040072c7191c708973c15ecb1226a01991c92dab3402154fc2570b9db7925055f10cd155952a40a916088142a0c5e0d0a33779cc48a63723d8f218dcd626f60ac3687464f854676f71cf14318cf39e86511c6c1e8e4e6f1f798bcf7430a47a7c0e4cdce2b60ea5faf6b243010b003a515aa390d805809913c2c43e1adbe271236859655db8c2f73a9d', 3184261269);
INSERT INTO public.packs VALUES (32, '\x28b52ffd208db50300c206181c606d7335e4dd1b766d1f57660b75290008b21fd9d7a2099858926495f1aaab9aacaaa1105006aa10165d20235af77b224690e8b0158a41522f1a76f80b25f8daa9c6184f1499f88803483cdc4a8d7bcf7d3bb81d72ffbac1d69fdc3364f52707003a51650d07425cccc0b29a67cf90792877', 27366319);
INSERT INTO public.packs VALUES (33, '\x28b52ffd20b9b50300e246171b706b73012fe4bebe57a3c530aa2eb7aa27965336d8988b84ffff661123262220110983409230112cb8f8d2ab07e76f3e644887bc67540351be12ea50172ead40cab6333bcde20fb6973e03a167d81b3e1471f26a4abffc5c5a57959f0800a413a81918d1855430f7a675e1aad15c2d855207', 2105746457);
INSERT INTO public.packs VALUES (34, '\x28b52ffd20d23504007287191c70c73a12ef85289868ab7e2104870bd14f0c5a6003f6f924fcff370389ab2a558052250c0245d24270e8d18b3ce694e8cd07a63806b7b5887dc2301a1d193ed5d953dc132596a5790eb3240e320ec7a6b79fdee213190aa91e5f0311b7b8ad3fa9bebdec4f0b003a515aa390d805809913c2c43e1adbe271236859655db8c2f73a9d', 2351947236);
INSERT INTO public.packs VALUES (35, '\x28b52ffd208db50300c206181c706b7315af446cf19ffd5f992d6a8e503db194b628d23e3ff9ff8719f1aaab8aac2a611048164d048a2a900dadfb3d11b3243a6c84628ed489861dfe4209be76aa31c5134526fee1000e0db752e3de73df0c6e85dcbf5eb0f527f70c59fd0907003a51650d07425cccc0b29a67cf90792877', 1217170555);
INSERT INTO public.packs VALUES (36, '\x28b52ffd602100c50500920a221f6047ac03d53011e4755b2bd911c24da09c00709aa6c25ff0bf39e1304c2901cf5595ea40552549690a481201a00462a8d18be076f948f4de81a539c5326c15ac171616cd0bef5aa338cf5068e0739663afe6e30c3f91f2bc9b8b2758ee89104d74e6652cf253ddbdc6d1c0dc634ff4244da9beb4ed165920d5d9454868d832ec87545fbd961f021100440ba389084f0b8fd8599e75e1636762ebb24cd9080b176ba3c20ae085b9617f578b13a9f78612ba21e618', 2189791020);
INSERT INTO public.packs VALUES (37, '\x28b52ffd20d72d0500020a211f5067ecf0181fdc5167eedd852ccae7c57ddbd86c0dc9f798224f163233739e9140a269bf1b7b0747bb85256f80ae657aaea66dfebc653ca081933c1bf34730196df7fafe3801fffd6a82d0f1c710df3004584a290c042351460151c81f583ff75c1e16075653b4ececaf45b89a7676b3585ddb05ec2d9f579419dd3bbc90aee567b6500c00107446803f22b1e1faa5c8908a4b778aa61d5006665a9aa68d6e0b18', 1854973307);
INSERT INTO public.packs VALUES (38, '\x28b52ffd601f005d0600928b2722408bdb786a96236d21578b2d0a5901d296097bd6cd027aa8eb37a1d2361dc7300c0813069510f9dc583f28d86916da5c482b210c15cec18116b6d70dce45afd9f2719d5255acc17199fd2d702e8228a82ed5a52808024a42692260a18b6730fe65d800bc4eedb51b44983307cb80637178ff76e3313226e9ccebe60e724c80ee7cb49910f98f9fc709388ab19169253ffb188afce39192b4727f594a0210005e835ce98d86595204323d83682a14a482f58c83334e5441a48af2f322aa8a74159aa8809c25aa0c', 3152950228);
INSERT INTO public.packs VALUES (39, '\x28b52ffd60eb02f509009610372520ab5607734c5746ed9b68d8b1495b1564ba5e9a130e6ec7f96b2086be581b820003006b052a002d002c00aac9401e6f9344e3231cdf6c81d3711ad929b6ed781a50b8aad9c52ab60d36dca1c67f8b516cb9b92d266c2d9648300c24108b8510502c4533da9b9baca7f074eaaf554b901d1b1bb6c2e3686cd3a6af95439743cbe7064e34e96b968bc92c003b483f5dd54016aad9bea4c18bf317b1e47d28b6ee33c62a9d587992a74482936d582b0f0201e339809e84085f324f89b14a8aadac314e5001add31bd68549f41735fe7c4d1fa18364f6410644a6e902232020428290853b331c02271858e29f601bec2e3b01b00d00dc02d9f435f040e80ac3a1e8764b23d09f0af703f860d21c91aa88d57a34b0d250fc62e30009b0a8bab837c6a509e90de0894c177403034e0285ceb23b518ecdac720595000f', 824252055);
INSERT INTO public.packs VALUES (44, '\x28b52ffd60d5061d0f003696462510ab6c0386ff8ee4e438699894309049242fad71668864e718aeef7de4480089aaaaaaaa663c003c003c00353a263d656800314c25d01c12cc41e130ce2fb07eee793560d2dab774cb91a36712ee5b763625d8076d6f1c9b6bf8c9644aed2b6fe541cbcfd856024fbb263405619d3a49f396fdce305f40b47631c77bf0a0a5f4cca2c7e6240226681ccf0c8b8e402777f65afb071df2a080432535224704beffbe05c2be5995465201849aa6c5f3d3665d6e855b6b1826e168ca163f4710564ad7f953be53c935252b8dd629328392061ed243fab35f92d285b416da159a0a9d044072dcffba27e5f18b1e71788275d735b14a06e4974f3ff664ce794b22c2fabb7abd6f9b64380d19b829f76c3ccff33c6c2bf66b99578a0f4aa83131325250242392a4291c6082214345c60312006415433214c618658431650446cc889bb24a93161eac081206351299013b172eb7aefa47c656a660cbc71cfdd0361ba68889e20d4940052d703fa5093cc9c17eb799bb0db06de1bbc355d6c529844123391a46ae0cf22e39952dfb3ca77f95e7e877b46bee8d0a0d120893cae91285ceba470c5e6cd45984a20bef3c3063845bad11c5e16cd1e49f9028509f616a5c004066a2ab73bcf85499ed08bfe86741ceb220daec88081598d77c727aa89d0869', 4156122687);
INSERT INTO public.packs VALUES (51, '\x28b52ffd602f118d1500261d5b2600cde8012e21dbb05e56d8b5d6fc1fcf1d08e146b2481c256fb7aff6ac46b09750fdffff1f424e0051005100d7d676cc79f64ec68893041494c961f06060f9f1219324c26fdffa7df089c663c62bbbc45671708b4e2b9d6ae9df9958256e655f4ee2bfba1ad8c82ec10e3b89ad18b97c62b567bc7112f7b7c59b956795d55eb3b72ee355d938420ba068bd1655b5d9b7c69b8d01da32dd2dbb44c571097ec7aca8597856b5d6ece024bebc4a79b5857cc8b4aed88c176e784f7a4f623cca80a3889e82011ffc86e5df961605d6747acd8763ad6dfc71def7a6c902c2a371c034da2bab49ab6d731e6e9b729cc4d529cc85cc5babe5a7675c43e575a954c32e21e59d5acf8be9e95ac45b2cbc81f09fb4d2ae947452602ff58f57e1120f7a1004410f7ad0831ed5dadfb9d7cbb59b91018a60042184118c6004239710edb6bd3ae0f33c8ce7795e3a35fd332c529e0981a03139265302d58e55c76cec3857b1963c84436c67ef394c6dbd018081a801498490a999912449328c0170021121ab310f12a0f324823010448020040881c6101aa125204450040e0a89514ef65cde1a3ece20477f7c04eaf8f01f7813c1a8d48e50135b842aee57b848a97d0f087bcfdaee7d073bfaeb07e03a592471b3902e41319b4a2bb48963605247a98d8d821471c51695e0ec4920058e9a95a80448aa7e1dddd707a977b941257925b58e538b1be4dd323942b8e1adb46a2c117065d2821dba7848615721480f8e0510e27228050abd47d657c113c0354933cdda7027db1aee47110df09a316ea16ca46b10ed03ecba010db770f8616d8c654b729f02379038ab955651078b359484fb9ed1bf97e6b0d13e24ff9a0eb02409a29fb50106b8190f9aa2fc3cd09904df037cf0390e321576cc995b5e6791ba316e5581d6e5cffc93cf6d9ef395278d2678b30e267d6a46976a7d78cb85a6042a6a', 3714501184);
INSERT INTO public.records VALUES (1, true, 'mail', NULL, NULL, NULL, 1, 0, 567, '\x006a0ba8000ce0781057efb4e329a3d1', 'read', 'gitbox', 1779148800, 'apache/widget', 1);
INSERT INTO public.records VALUES (2, true, 'mail', NULL, NULL, NULL, 1, 567, 559, '\x006a0ba800f916e680aabad80a9a03eb', 'read', 'gitbox', 1779148800, 'apache/widget', 2);
INSERT INTO public.records VALUES (3, true, 'github', 'apache/widget', NULL, NULL, 3, 0, 138, '\x006a0ba800c69b89e26b2434bd237a23', 'read', 'github-api', 1779148800, 'apache/widget', 1);
INSERT INTO public.records VALUES (4, true, 'github', 'apache/widget', NULL, NULL, 3, 138, 117, '\x006a0bfc60c4985efc9896377703b10d', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (5, true, 'github', 'apache/widget', NULL, NULL, 3, 255, 123, '\x006a0c0a702a9f31470651e2074f6cf6', 'read', 'github-api', 1779174000, 'apache/widget', 1);
INSERT INTO public.records VALUES (6, true, 'github', 'apache/widget', NULL, NULL, 6, 0, 130, '\x006a0ba800d553e0de2f1c2de246032e', 'read', 'github-api', 1779148800, 'apache/widget', 2);
INSERT INTO public.records VALUES (7, true, 'github', 'apache/widget', NULL, NULL, 6, 130, 86, '\x006a0bee508dcf603864517ba0cae5a9', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (8, true, 'github-reply', 'apache/widget', NULL, NULL, 8, 0, 193, '\x006a0ba8009fb673c4959554e42fa740', 'read', 'github-api', 1779148800, 'apache/widget', 1);
INSERT INTO public.records VALUES (9, true, 'github-reply', 'apache/widget', NULL, NULL, 8, 193, 186, '\x006a0ba800d75eddc28895abb5528576', 'read', 'github-api', 1779148800, 'apache/widget', 3);
INSERT INTO public.records VALUES (10, true, 'github-reply', 'apache/widget', NULL, NULL, 8, 379, 185, '\x006a0ba800187dc4909e78a917cee685', 'read', 'github-api', 1779148800, 'apache/widget', 2);
INSERT INTO public.records VALUES (11, true, 'github-reply', 'apache/widget', NULL, NULL, 8, 564, 187, '\x006a0ba80065b0853f9bbee9ba509f2b', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (12, true, 'github-reply', 'apache/widget', NULL, NULL, 8, 751, 185, '\x006a0ba8007bcc8b305234aa6ffad006', 'read', 'github-api', 1779148800, 'apache/widget', 5);
INSERT INTO public.records VALUES (13, true, 'github-reply', 'apache/widget', NULL, NULL, 13, 0, 350, '\x006a0bfc605c9e5d133d4bd5e0de5e8f', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (14, true, 'github-reply', 'apache/widget', NULL, NULL, 13, 350, 343, '\x006a0bfc60163d92a3d27d022caec3a5', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (15, true, 'github-reply', 'apache/widget', NULL, NULL, 13, 693, 342, '\x006a0bee50995add1c9453704cf6adc0', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (16, true, 'github-reply', 'apache/widget', NULL, NULL, 13, 1035, 344, '\x006a0ba80019f2057df950882c0fcb01', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (17, true, 'github-reply', 'apache/widget', NULL, NULL, 13, 1379, 342, '\x006a0ba800e00ca9d5f99e14fef5ae56', 'read', 'github-api', 1779148800, 'apache/widget', 5);
INSERT INTO public.records VALUES (18, true, 'github-reply', 'apache/widget', NULL, NULL, 18, 0, 300, '\x006a0bfc60d8cccb008467b674b86a0a', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (19, true, 'github-reply', 'apache/widget', NULL, NULL, 19, 0, 300, '\x006a0bfc60c9eee7a501facce01f83ff', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (20, true, 'github-reply', 'apache/widget', NULL, NULL, 20, 0, 239, '\x006a0bee508f74b28b999da74b4f97f0', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (21, true, 'github-reply', 'apache/widget', NULL, NULL, 21, 0, 185, '\x006a0bfc60b0e9b6f52b130f0ea6bc97', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (22, true, 'github-reply', 'apache/widget', NULL, NULL, 22, 0, 289, '\x006a0bfc603b7b68b565502c16d32364', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (23, true, 'github-reply', 'apache/widget', NULL, NULL, 23, 0, 141, '\x006a0bfc6038a5f06f60442713c3ddaa', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (24, true, 'github-reply', 'apache/widget', NULL, NULL, 24, 0, 185, '\x006a0bfc607243f60638b702fdc08932', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (25, true, 'github-reply', 'apache/widget', NULL, NULL, 25, 0, 284, '\x006a0bfc6097297e22201be24da09c96', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (26, true, 'github-reply', 'apache/widget', NULL, NULL, 26, 0, 141, '\x006a0bfc604b7997f6b7fb163b7ae94a', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (27, true, 'github-reply', 'apache/widget', NULL, NULL, 27, 0, 185, '\x006a0bee50627112eee335ffa5929ee0', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (28, true, 'github-reply', 'apache/widget', NULL, NULL, 28, 0, 210, '\x006a0bee50740222cf236aa31d5c84bb', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (29, true, 'github-reply', 'apache/widget', NULL, NULL, 29, 0, 141, '\x006a0bee50d8154617432c618fc37c04', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (30, true, 'github-reply', 'apache/widget', NULL, NULL, 30, 0, 185, '\x006a0ba800b34ebec3d4caf18fcfa901', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (31, true, 'github-reply', 'apache/widget', NULL, NULL, 31, 0, 210, '\x006a0ba80090c948882999715a145f0e', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (32, true, 'github-reply', 'apache/widget', NULL, NULL, 32, 0, 141, '\x006a0ba800acd9c8515bf0fe487a1392', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (33, true, 'github-reply', 'apache/widget', NULL, NULL, 33, 0, 185, '\x006a0ba8002c6cc516c8b99457d3df98', 'read', 'github-api', 1779148800, 'apache/widget', 5);
INSERT INTO public.records VALUES (34, true, 'github-reply', 'apache/widget', NULL, NULL, 34, 0, 210, '\x006a0ba800c597dfb3fa034579ee22ac', 'read', 'github-api', 1779148800, 'apache/widget', 5);
INSERT INTO public.records VALUES (35, true, 'github-reply', 'apache/widget', NULL, NULL, 35, 0, 141, '\x006a0ba80034058ad3cf707d3ecfa1f4', 'read', 'github-api', 1779148800, 'apache/widget', 5);
INSERT INTO public.records VALUES (36, true, 'github-reply', 'apache/widget', NULL, NULL, 36, 0, 289, '\x006a0c39144c75f279e5f922d8448410', 'read', 'github-api', 1779185940, 'apache/widget', 3);
INSERT INTO public.records VALUES (37, true, 'github-reply', 'apache/widget', NULL, NULL, 37, 0, 215, '\x006a0ba800bc556569c666272e53f9fc', 'read', 'github-api', 1779148800, 'apache/widget', 5);
INSERT INTO public.records VALUES (38, true, 'github-reply', 'apache/widget', NULL, NULL, 38, 0, 287, '\x006a0c42b0fc96b0debcebbb77de2b2d', 'read', 'github-api', 1779188400, 'apache/widget', 5);
INSERT INTO public.records VALUES (39, true, 'github-reply', 'apache/widget', NULL, NULL, 39, 0, 339, '\x006a0c42b0de6055ce7b743b51b1da9e', 'read', 'github-api', 1779188400, 'apache/widget', 5);
INSERT INTO public.records VALUES (40, true, 'github-reply', 'apache/widget', NULL, NULL, 39, 339, 140, '\x006a0c42b0fa2689fcd2c2a34dbb2c51', 'read', 'github-api', 1779188400, 'apache/widget', 5);
INSERT INTO public.records VALUES (41, true, 'github-reply', 'apache/widget', NULL, NULL, 39, 479, 119, '\x006a0c42b0d7e3bf9fec1b355c87b288', 'read', 'github-api', 1779188400, 'apache/widget', 5);
INSERT INTO public.records VALUES (42, true, 'github-reply', 'apache/widget', NULL, NULL, 39, 598, 213, '\x006a0c42b0cc1b49027a7122e47e13f5', 'read', 'github-api', 1779188400, 'apache/widget', 5);
INSERT INTO public.records VALUES (43, true, 'github-reply', 'apache/widget', NULL, NULL, 39, 811, 192, '\x006a0c42b0da527340861c5b77d45bdb', 'read', 'github-api', 1779188400, 'apache/widget', 5);
INSERT INTO public.records VALUES (44, true, 'github-reply', 'apache/widget', NULL, NULL, 44, 0, 223, '\x006a0ba8009537105a0b4c1d657bdcd6', 'read', 'github-api', 1779148800, 'apache/widget', 1);
INSERT INTO public.records VALUES (45, true, 'github-reply', 'apache/widget', NULL, NULL, 44, 223, 407, '\x006a0bfc6094bc73adf28a5acaf9466d', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (46, true, 'github-reply', 'apache/widget', NULL, NULL, 44, 630, 216, '\x006a0ba80001ac9f218c64f1227fcb4e', 'read', 'github-api', 1779148800, 'apache/widget', 3);
INSERT INTO public.records VALUES (47, true, 'github-reply', 'apache/widget', NULL, NULL, 44, 846, 407, '\x006a0bfc6003e83cc3b6fb2622dceb48', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (48, true, 'github-reply', 'apache/widget', NULL, NULL, 44, 1253, 215, '\x006a0ba800cf04313506fb0b592f6adc', 'read', 'github-api', 1779148800, 'apache/widget', 2);
INSERT INTO public.records VALUES (49, true, 'github-reply', 'apache/widget', NULL, NULL, 44, 1468, 320, '\x006a0bee509d460c606b707ccdfbd4e3', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (50, true, 'github-reply', 'apache/widget', NULL, NULL, 44, 1788, 217, '\x006a0ba8009c2bd35d1c1ffde9111f7b', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (51, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 0, 347, '\x006a0bfc607d1778b48123236d466084', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (52, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 347, 140, '\x006a0bfc604bbaf6622e43a4d0b7577c', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (53, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 487, 119, '\x006a0bfc604deab41f2af10c355af666', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (54, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 606, 529, '\x006a0bfc60aaad1e57139e37bcd8367a', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (55, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 1135, 192, '\x006a0bfc60f63c05e56c1e23e09398f1', 'read', 'github-api', 1779170400, 'apache/widget', 1);
INSERT INTO public.records VALUES (56, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 1327, 340, '\x006a0bfc60506553eeacadbec5838f68', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (57, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 1667, 140, '\x006a0bfc60f7483f455b7ef6febdfc6f', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (58, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 1807, 119, '\x006a0bfc607c978869c947af51f28387', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (59, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 1926, 529, '\x006a0bfc60f7ad49c07fd71210c5a867', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (60, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 2455, 192, '\x006a0bfc60016de71a73a0c2f4d73e72', 'read', 'github-api', 1779170400, 'apache/widget', 3);
INSERT INTO public.records VALUES (61, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 2647, 339, '\x006a0bee50448f38624f0b3f137431ea', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (62, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 2986, 140, '\x006a0bee50b7af668786b01cf809f764', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (63, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 3126, 119, '\x006a0bee5064a682ff5bc01734ea072f', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (64, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 3245, 213, '\x006a0bee5011a445c0f80221f7f370f0', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (65, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 3458, 192, '\x006a0bee500ba90e109800da78db2ccb', 'read', 'github-api', 1779166800, 'apache/widget', 2);
INSERT INTO public.records VALUES (66, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 3650, 341, '\x006a0ba80028c24db93eda30d1d80b04', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (67, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 3991, 140, '\x006a0ba8000e6546e7e09f6c30fe123c', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (68, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 4131, 119, '\x006a0ba800f77faa2dc3a526065e9f64', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (69, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 4250, 213, '\x006a0ba80033b4e0725445f870de5cb5', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.records VALUES (70, true, 'github-reply', 'apache/widget', NULL, NULL, 51, 4463, 192, '\x006a0ba80035adfa643fa22e5357767b', 'read', 'github-api', 1779148800, 'apache/widget', 4);
INSERT INTO public.requests VALUES ('50f67cacadc64d41b49b52d28d82b4f8', 1779181200);
INSERT INTO public.requests VALUES ('f8e2a93f99624069b81eaf5bcfce26e0', 1779181200);
INSERT INTO public.requests VALUES ('ed24e508188d4912b5f99f38cd1dd5b9', 1779186000);
INSERT INTO public.requests VALUES ('9178a5c676384c3895bcf7af0aa8b971', 1779192000);
INSERT INTO public.reviews VALUES ('apache/widget', 5, 1779188400, '["ana", {"bo": 1779188400}, ["paint", "frame"], ["src/frob.py", "src"], ["bo"]]');
INSERT INTO public.reviews VALUES ('apache/widget', 1, 1779170400, '["ana", {"bo": 1779170400}, ["oil", "gears"], ["src/frob.py", "src"], []]');
INSERT INTO public.reviews VALUES ('apache/widget', 3, 1779170400, '["ana", {"bo": 1779170400}, ["tighten", "belt"], ["src/frob.py", "src"], []]');
INSERT INTO public.search VALUES (29849526118031866, 'apache/widget', '''7'':2A ''ana'':6A ''frob'':8 ''gear'':5A ''oil'':3A ''py'':9 ''src'':7 ''widget'':1A');
INSERT INTO public.search VALUES (29849526117646549, 'apache/widget', '''ana'':4A ''belt'':3A ''frob'':6 ''py'':7 ''src'':5 ''tighten'':1A');
INSERT INTO public.search VALUES (29849465719615556, 'apache/widget', '''ana'':4A ''axl'':3A ''frob'':6 ''greas'':1A ''py'':7 ''src'':5');
INSERT INTO public.search VALUES (29849163723199863, 'apache/widget', '''ana'':5A ''free'':3A ''frob'':7 ''py'':8 ''src'':6 ''teapot'':4A ''win'':1A');
INSERT INTO public.search VALUES (29849828101416416, 'apache/widget', '''ana'':4A ''frame'':3A ''frob'':6 ''go'':8 ''paint'':1A ''py'':7 ''src'':5');
INSERT INTO public.seen VALUES (1, 'ccbd80fc14a6d98a416f6cec4a1d891b');
INSERT INTO public.seen VALUES (1, '7fe817a9e36d3216151d4f7bf97c549e');
INSERT INTO public.seen VALUES (3, '9fb673c4959554e42fa740bc0cbd3e2b');
INSERT INTO public.seen VALUES (3, 'd75eddc28895abb552857635d63d00b9');
INSERT INTO public.seen VALUES (3, '187dc4909e78a917cee68501a61391d2');
INSERT INTO public.seen VALUES (3, '65b0853f9bbee9ba509f2be782fa7a62');
INSERT INTO public.seen VALUES (3, '7bcc8b305234aa6ffad006b9487e9b79');
INSERT INTO public.seen VALUES (3, '1@2026-05-19T06:00:00Z');
INSERT INTO public.seen VALUES (3, '3@2026-05-19T06:00:00Z');
INSERT INTO public.seen VALUES (3, '2@2026-05-19T05:00:00Z');
INSERT INTO public.seen VALUES (3, '4@2026-05-19T00:00:00Z');
INSERT INTO public.seen VALUES (3, '5@2026-05-19T00:00:00Z');
INSERT INTO public.seen VALUES (3, 'd8cccb008467b674b86a0ac2717397d8');
INSERT INTO public.seen VALUES (3, 'c9eee7a501facce01f83ff82e2c6bb8f');
INSERT INTO public.seen VALUES (3, '8f74b28b999da74b4f97f024748f11f4');
INSERT INTO public.seen VALUES (3, 'bc556569c666272e53f9fcc85ced1a4d');
INSERT INTO public.seen VALUES (3, 'fc96b0debcebbb77de2b2d044acd8298');
INSERT INTO public.seen VALUES (3, '5@2026-05-19T11:00:00Z');
INSERT INTO public.seen VALUES (3, '6@2026-05-19T11:20:00Z');
INSERT INTO public.sources VALUES (1, 'github@widget.apache.org', false, '{"started": 1779181200, "covered": 1771405200, "polled": 1779192000, "swept": 1779192000, "total": 0, "skew": 0, "busy": false, "newest": 0}', 1779181200, 1779192000, 1779192000, NULL, NULL, 'ponymail http://127.0.0.1:42527 github@widget.apache.org', 1771405200, '[]', NULL);
INSERT INTO public.sources VALUES (2, '(GitHub)', false, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL);
INSERT INTO public.sources VALUES (3, 'github:apache/widget', false, '{"start": "2026-02-18T10:00:00Z", "etag": "W/\"ce5e06d52991d367d0994259df1ac509962d1329\"", "private": false, "marks": {"pulls": "2026-05-19T11:20:00Z", "issues/comments": "2026-05-19T06:00:00Z", "pulls/comments": "2026-05-19T06:00:00Z"}, "backfills": {}, "timelines": {}, "details": {}, "set_aside": []}', 1779184800, 1779192000, 1779192000, NULL, NULL, 'github apache/widget', 1771408800, '[]', NULL);
SELECT pg_catalog.setval('public.outbox_id_seq', 1, false);
SELECT pg_catalog.setval('public.sources_id_seq', 3, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (repo, login);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (channel);
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT corrections_pkey PRIMARY KEY (repo, number, claimant);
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
ALTER TABLE ONLY public.indexed
    ADD CONSTRAINT indexed_pkey PRIMARY KEY (repo, number);
ALTER TABLE ONLY public.item_errors
    ADD CONSTRAINT item_errors_pkey PRIMARY KEY (repo, number);
ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (repo, number);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (repo, number, seq);
ALTER TABLE ONLY public.lookups
    ADD CONSTRAINT lookups_pkey PRIMARY KEY (via, repo, number);
ALTER TABLE ONLY public.mergers
    ADD CONSTRAINT mergers_pkey PRIMARY KEY (repo, login);
ALTER TABLE ONLY public.model_replies
    ADD CONSTRAINT model_replies_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.model_usage
    ADD CONSTRAINT model_usage_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public.moved_channels
    ADD CONSTRAINT moved_channels_pkey PRIMARY KEY (old);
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
ALTER TABLE ONLY public.related
    ADD CONSTRAINT related_pkey PRIMARY KEY (repo, number, other);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (repo, number);
ALTER TABLE ONLY public.search
    ADD CONSTRAINT search_pkey PRIMARY KEY (id);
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
CREATE INDEX closes_by_subject ON public.closes USING btree (repo, subject, at);
CREATE INDEX closes_by_time ON public.closes USING btree (repo, at);
CREATE INDEX commits_by_seq ON public.commits USING btree (seq);
CREATE INDEX commits_by_subject ON public.commits USING btree (repo, subject, at);
CREATE INDEX commits_by_time ON public.commits USING btree (repo, at);
CREATE INDEX events_by_item ON public.events USING btree (repo, number);
CREATE UNIQUE INDEX indexed_by_id ON public.indexed USING btree (id);
CREATE INDEX items_by_author ON public.items USING btree (repo, author);
CREATE INDEX items_by_number ON public.items USING btree (number);
CREATE INDEX items_by_time ON public.items USING btree (repo, last_at);
CREATE INDEX links_by_seq ON public.links USING btree (seq);
CREATE INDEX outbox_by_state ON public.outbox USING btree (state, channel, id);
CREATE INDEX records_by_fingerprint ON public.records USING btree (fingerprint);
CREATE INDEX records_by_time ON public.records USING btree (repo, at);
CREATE INDEX related_by_other ON public.related USING btree (repo, other);
CREATE INDEX reviews_by_time ON public.reviews USING btree (repo, at);
CREATE INDEX search_by_words ON public.search USING gin (words);
