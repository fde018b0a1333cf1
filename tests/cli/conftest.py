import pytest


@pytest.fixture
def on_both(database, monkeypatch):
    monkeypatch.setenv("PRDIGEST_DB", database)
