from tests.table.conftest import source  # noqa: F401 (seeds the dice here too)
