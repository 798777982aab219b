import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, make_url

from auditors.store import Store

POSTGRES = os.environ.get("AUDITORS_TEST_POSTGRES")


@contextmanager
def own_schema():
    url = make_url(POSTGRES)
    name = f"test_{uuid.uuid4().hex}"
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {name}")
        yield url.update_query_dict({"options": f"-csearch_path={name}"}).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP SCHEMA {name} CASCADE")
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES else ["sqlite"])
def location(request, tmp_path):
    """A place for a store, on each database. PostgreSQL is used when AUDITORS_TEST_POSTGRES holds a URL."""
    if request.param == "sqlite":
        yield str(tmp_path / "store")
    else:
        with own_schema() as url:
            yield url


@pytest.fixture
def store(location):
    with Store.open(location) as opened:
        yield opened


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "sqlite"


@pytest.fixture
def sqlite_store(folder):
    with Store.open(folder) as opened:
        yield opened
