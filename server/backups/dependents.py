"""What an operator has built on the site's PostgreSQL tables, which must outlast a restore's making them anew."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from server.problems import Refused, reason

# Each row has a stage, a name, a statement that detaches the thing, and one that puts it back. A view is only emptied,
# so it keeps its owner, its grants and the views that stand on it. A foreign key comes back unchecked, as the rows that
# it names may be newer than the backup. With any other kind of dependent, PostgreSQL refuses to drop the table.
DEPENDENTS = """
WITH ours AS (SELECT unnest(%s::regclass[])::oid AS id),
views AS (
    SELECT oid AS id, oid::regclass::text AS name, relkind, pg_get_viewdef(oid) AS query,
        ' WITH (' || array_to_string(reloptions, ', ') || ')' AS options
    FROM pg_class WHERE oid IN (
        SELECT ev_class FROM pg_rewrite JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = pg_rewrite.oid
        WHERE refclassid = 'pg_class'::regclass AND refobjid IN (TABLE ours)
    )
),
copies AS (SELECT id FROM views WHERE relkind = 'm')
SELECT 1, name,
    concat('CREATE OR REPLACE VIEW ', name, ' AS SELECT ', (
        SELECT string_agg('NULL::' || format_type(atttypid, atttypmod) || ' AS ' || quote_ident(attname), ', '
            ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = id AND attnum > 0
    )),
    concat('CREATE OR REPLACE VIEW ', name, options, ' AS ', query)
FROM views WHERE relkind = 'v'
UNION ALL
SELECT 2, name, 'DROP MATERIALIZED VIEW ' || name, concat('CREATE MATERIALIZED VIEW ', name, options, ' AS ', query)
FROM views WHERE relkind = 'm'
UNION ALL
SELECT 3, indexrelid::regclass::text, NULL, pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid IN (TABLE copies)
UNION ALL
SELECT 3, conname, concat('ALTER TABLE ', conrelid::regclass, ' DROP CONSTRAINT ', quote_ident(conname)),
    concat('ALTER TABLE ', conrelid::regclass, ' ADD CONSTRAINT ', quote_ident(conname), ' ',
        pg_get_constraintdef(oid), CASE WHEN convalidated THEN ' NOT VALID' END)
FROM pg_constraint WHERE confrelid IN (TABLE ours) AND conrelid NOT IN (TABLE ours)
UNION ALL
SELECT 3, tgname, NULL, pg_get_triggerdef(oid) FROM pg_trigger WHERE tgrelid IN (TABLE ours) AND NOT tgisinternal
UNION ALL
SELECT 3, relname, NULL, concat('DO $$ BEGIN GRANT ', privilege_type, ' ON ', oid::regclass, ' TO ',
    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
    '; EXCEPTION WHEN undefined_table THEN END $$')
FROM pg_class, aclexplode(relacl) WHERE oid IN (TABLE ours UNION TABLE copies) AND grantee != relowner
ORDER BY 1
"""


@contextmanager
def set_aside(tables: list[str]) -> Iterator[None]:
    """Call it in a transaction."""
    with connection.cursor() as cursor:
        cursor.execute(DEPENDENTS, [tables])
        found = cursor.fetchall()
    for _, name, detach, _ in found:
        if detach:
            _run(detach, name)
    yield
    for _, name, _, put_back in found:
        _run(put_back, name)


def _run(statement: str, name: str) -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute(statement)
    except Error as error:
        raise Refused(f"Your own {name} could not be kept: {reason(error)}. Change or drop it first.") from error
