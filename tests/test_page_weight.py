from benchmarks.loads import first_page_bytes
from benchmarks.tables import family_tables


def test_the_first_table_page_is_under_150_kb_with_all_that_it_loads(site):
    weight = first_page_bytes(site, family_tables(1)[0])
    assert 50_000 < weight < 150_000
