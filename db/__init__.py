"""SQLite through aiosqlite: connection, migrations and queries. Knows no game rule."""
