"""The last step of a stop: moves SQLite's log into the database file. It runs as a script, without Django."""

import os
import sqlite3
import sys
from contextlib import closing, suppress


def main(database: str, farewell: str) -> None:
    status = 0
    try:
        # The last connection to close also removes the -wal and -shm files.
        with closing(sqlite3.connect(database, timeout=5)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        status, farewell = 1, f"\nStopped. The latest moves are still in {database}-wal, so keep that file: {error}.\n"
    with suppress(OSError):  # the terminal may have been closed
        print(farewell, end="", flush=True)
    os._exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
