from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.conf import settings
from django.db import Error
from django.db.backends.postgresql import base, schema

from games.table import transactions
from server.backups.schema import mark

TRUSTED_SECONDS = 0.5
_returned_at: WeakKeyDictionary[Any, float] = WeakKeyDictionary()


class SchemaEditor(schema.DatabaseSchemaEditor):
    def create_model(self, model: Any) -> None:
        super().create_model(model)
        self.leave_mark(model._meta.db_table)

    def alter_db_table(self, model: Any, old_db_table: str, new_db_table: str) -> None:
        super().alter_db_table(model, old_db_table, new_db_table)
        self.leave_mark(new_db_table)

    def leave_mark(self, table: str) -> None:
        self.execute(f"COMMENT ON TABLE {self.quote_name(table)} IS %s", [mark(table)])


class DatabaseWrapper(base.DatabaseWrapper):
    """It keeps nothing on a session, as PgBouncer may give each transaction a different one."""

    SchemaEditorClass = SchemaEditor

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and settings.LIMIT_TRANSACTIONS:
            try:
                with self.wrap_database_errors:
                    self.connection.execute(
                        f"SET LOCAL lock_timeout = {transactions.lock_timeout.get()};"
                        f"SET LOCAL idle_in_transaction_session_timeout = {transactions.IDLE_TIMEOUT}"
                    )
            except Error:
                self.close()  # `atomic` has not begun, so it would not end this transaction
                raise

    def chunked_cursor(self) -> Any:
        """A server-side cursor outside a transaction belongs to the session."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def close(self) -> None:
        if self.connection is not None:
            _returned_at[self.connection] = monotonic()
        super().close()

    def get_new_connection(self, conn_params: Any) -> Any:
        """After a restart every pooled connection is dead. The pool's own check would find them one by one, with ever
        longer sleeps between, so the first dead one has them all replaced."""
        connection = super().get_new_connection(conn_params)
        # A check is a round trip, and one that was in use a moment ago has shown that it is alive.
        if self.pool and monotonic() - _returned_at.get(connection, 0) > TRUSTED_SECONDS:
            try:
                self.pool.check_connection(connection)
            except psycopg.OperationalError:
                self.pool.putconn(connection)
                self.pool.check()
                return super().get_new_connection(conn_params)
        return connection
