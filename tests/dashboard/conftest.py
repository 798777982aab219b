import shutil
from pathlib import Path

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

import dashboard
from auditors.sources.background import BACKGROUND
from auditors.store import Store, open_samples
from dashboard.roles import Visitor

APP = Path(dashboard.__file__).with_name("app.py")


@pytest.fixture(scope="session")
def built_samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    open_samples(folder).close()
    return folder


@pytest.fixture(autouse=True)
def fresh_server(built_samples, tmp_path, monkeypatch):
    """Each test meets a server that has just started, with its own copy of the samples."""

    def own_samples():
        return open_samples(shutil.copytree(built_samples, tmp_path / "samples", dirs_exist_ok=True))

    def reraise(error):
        raise error

    monkeypatch.setattr("dashboard.components.stores.open_samples", own_samples)
    # Else the error boundary would turn a broken page into a passing test.
    monkeypatch.setattr("dashboard.components.errors.describe_fault", reraise)
    yield
    BACKGROUND.stop()
    st.cache_resource.clear()
    st.cache_data.clear()


@pytest.fixture
def store():
    """The user's store, which the dashboard shows in place of the samples once it holds a call."""
    with Store.open() as store:
        yield store


@pytest.fixture
def sign_in_as(monkeypatch):
    """After `sign_in_as("agent", "Karen")` or `sign_in_as("viewer")`, each run is that person's."""

    def sign_in_as(role, agent=None):
        monkeypatch.setattr("dashboard.access._admission", lambda cookies, headers: Visitor(role, agent))

    return sign_in_as


class Visit(AppTest):
    """An AppTest on which any run that raises fails the test."""

    def _run(self, *arguments, **options):
        super()._run(*arguments, **options)
        assert not self.exception, "\n".join([self.exception[0].message, *self.exception[0].stack_trace])
        return self


@pytest.fixture
def visit():
    """`visit("calls", having="bald")` opens a page by its URL, through app.py."""

    def visit(page="overview", **params):
        app = Visit(str(APP), default_timeout=60)
        app.query_params.update(params)
        if page != "overview":
            app.switch_page(f"app_pages/{page}.py")
        return app.run()

    return visit
