"""A measure of a database's work that no other load can move."""

import threading
from contextlib import contextmanager

import sqlalchemy as sa


@contextmanager
def sqlite_steps():
    """Gives a list that gets the thread's name at every 20 steps of SQLite's virtual machine, on new connections."""
    steps = []

    def count_steps(connection, _record):
        connection.set_progress_handler(lambda: steps.append(threading.current_thread().name), 20)

    sa.event.listen(sa.pool.Pool, "connect", count_steps)
    try:
        yield steps
    finally:
        sa.event.remove(sa.pool.Pool, "connect", count_steps)
