"""Where a call or a problem comes from."""

from msgspec import Struct

from auditors.readers.options import Skipped
from auditors.text.masking import mask_name


class Origin(Struct, frozen=True):
    """The file that something was read from."""

    path: str  # from the folder or archive that the user named, with "/" between the steps
    folder: str | None  # the one that holds the file

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2].removesuffix(".gz")

    @property
    def suffix(self) -> str:
        _, dot, suffix = self.name.lower().rpartition(".")
        return suffix if dot else ""

    def call_id(self, position: int | str) -> str:
        """The id of a call that has none of its own."""
        return f"{self.name}#{position}"

    def skipped(self, cause: object, place: str = "", *, call_kept: bool = False) -> Skipped:
        """Tell of a problem in this file, whose name may be a phone number."""
        return Skipped("/".join(map(mask_name, self.path.split("/"))), place, str(cause), call_kept)
