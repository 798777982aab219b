import socket
import subprocess
from contextlib import suppress

import psutil

from tests.processes import AUDITORS, eventually


def listening(process):
    assert process.poll() is None
    with suppress(psutil.Error):
        return [each.laddr for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"]


def test_it_listens_on_loopback_whatever_the_folder_configures(tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit/config.toml").write_text('[server]\naddress = "127.0.0.2"\n')
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen([*AUDITORS, "dashboard", "--port", str(port), "--no-browser"], cwd=tmp_path) as server:
        try:
            assert eventually(lambda: listening(server)) == [("127.0.0.1", port)]
        finally:
            server.terminate()


def test_an_empty_address_is_refused(run):
    run("dashboard", "--address", "", status=2)
