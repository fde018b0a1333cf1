"""The database: SQLite or PostgreSQL. Each module reads and writes its tables in the caller's transaction."""
