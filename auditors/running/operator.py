"""Keys and addresses, which whoever runs the product sets in the environment or the secrets file."""

import os
import tomllib
from pathlib import Path

from auditors.errors import SettingsError

_USUAL_PLACE = ".streamlit/secrets.toml"


def configured(name: str) -> str:
    """The variable of this name, else the secrets file's top-level key, else "". A list has one item to a line."""
    if name in os.environ:
        return os.environ[name].strip()
    for path in _secrets_files():
        if (value := _read(path).get(name)) is not None:
            return "\n".join(map(str, value if isinstance(value, list) else [value])).strip()
    return ""


def _secrets_files() -> list[Path]:
    """By default Streamlit's own, so that the command and the dashboard agree."""
    if named := os.environ.get("AUDITORS_SECRETS"):
        return [Path(named)]
    return [Path(_USUAL_PLACE), Path(os.path.expanduser("~"), _USUAL_PLACE)]  # noqa: PTH111 (Path.home may raise)


def _read(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not os.environ.get("AUDITORS_SECRETS"):
            return {}
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError:  # its message may quote a secret
        raise SettingsError(f'{path} is not valid TOML. Write each setting as NAME = "value".') from None
