"""The two stored formats. Entry n takes a file from version n to n + 1, and is never changed."""

BOARDS = [
    """
    CREATE TABLE boards (
        number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
        threads INTEGER NOT NULL DEFAULT 0, posts INTEGER NOT NULL DEFAULT 0,
        stamp TEXT NOT NULL DEFAULT '', platform TEXT NOT NULL DEFAULT '',
        root TEXT NOT NULL DEFAULT '', synced REAL NOT NULL DEFAULT 0,
        problem TEXT NOT NULL DEFAULT '', memo TEXT NOT NULL DEFAULT '{}');
    CREATE TABLE threads (
        number INTEGER PRIMARY KEY, board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
        position INTEGER NOT NULL, stamp TEXT NOT NULL DEFAULT '', fetched REAL NOT NULL DEFAULT 0,
        id TEXT NOT NULL, title TEXT NOT NULL, flat INTEGER NOT NULL, flags TEXT NOT NULL,
        withheld TEXT NOT NULL, posts INTEGER NOT NULL, latest TEXT NOT NULL,
        unanswered INTEGER NOT NULL, digest TEXT NOT NULL, UNIQUE (board, id));
    CREATE INDEX threads_in_order ON threads (board, position);
    CREATE TABLE posts (
        thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE, id TEXT NOT NULL,
        parent TEXT, version TEXT NOT NULL, flags TEXT NOT NULL, to_her INTEGER NOT NULL,
        words INTEGER NOT NULL, format TEXT NOT NULL, author TEXT, created TEXT,
        subject TEXT NOT NULL, address TEXT, attachments TEXT NOT NULL, body TEXT NOT NULL);
    CREATE INDEX posts_in_brief ON posts (thread, id, parent, version, flags, to_her, words);
    CREATE TABLE earlier_posts (
        board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE, thread TEXT NOT NULL,
        id TEXT NOT NULL, version TEXT NOT NULL, format TEXT NOT NULL, body TEXT NOT NULL,
        UNIQUE (board, thread, id, version));
    CREATE TABLE outlines (
        thread INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE, recipe TEXT NOT NULL,
        provisional INTEGER NOT NULL, topics INTEGER NOT NULL, outline TEXT NOT NULL);
    CREATE TABLE embeddings (
        board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE, thread TEXT NOT NULL,
        model TEXT NOT NULL, keys BLOB NOT NULL, vectors BLOB NOT NULL, UNIQUE (board, thread));
    CREATE TABLE timelines (
        board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE, thread TEXT NOT NULL,
        recipe TEXT NOT NULL, timeline TEXT NOT NULL, UNIQUE (board, thread));
    CREATE TABLE dates (
        thread INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE, recipe TEXT NOT NULL,
        dates TEXT NOT NULL);
    CREATE TABLE addresses (
        digest TEXT PRIMARY KEY, board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
        thread TEXT);
    CREATE TABLE courses (
        address TEXT PRIMARY KEY, platform TEXT NOT NULL, root TEXT NOT NULL,
        forums TEXT NOT NULL, checked REAL NOT NULL)
    """
]

STATE = [
    """
    CREATE TABLE places (
        visit INTEGER PRIMARY KEY AUTOINCREMENT, board TEXT NOT NULL, thread TEXT, post TEXT,
        focus TEXT NOT NULL, paragraph INTEGER NOT NULL, sentence INTEGER NOT NULL,
        said INTEGER NOT NULL);
    CREATE INDEX places_by_thread ON places (board, thread);
    CREATE TABLE heard (
        board TEXT NOT NULL, thread TEXT NOT NULL, post TEXT NOT NULL, version TEXT NOT NULL,
        PRIMARY KEY (board, thread, post)) WITHOUT ROWID;
    CREATE TABLE corrections (
        board TEXT NOT NULL, thread TEXT NOT NULL, post TEXT NOT NULL,
        starts_topic INTEGER NOT NULL, PRIMARY KEY (board, thread, post)) WITHOUT ROWID;
    CREATE TABLE mutes (
        board TEXT NOT NULL, thread TEXT NOT NULL, post TEXT NOT NULL, muted INTEGER NOT NULL,
        PRIMARY KEY (board, thread, post)) WITHOUT ROWID;
    CREATE TABLE bookmarks (
        board TEXT NOT NULL, thread TEXT NOT NULL, post TEXT NOT NULL, label TEXT NOT NULL,
        note TEXT NOT NULL, UNIQUE (board, thread, post));
    CREATE TABLE drafts (
        board TEXT NOT NULL, thread TEXT NOT NULL, post TEXT NOT NULL, target TEXT NOT NULL,
        title TEXT NOT NULL, text TEXT NOT NULL, attempt TEXT NOT NULL DEFAULT '',
        UNIQUE (board, thread, post))
    """
]
