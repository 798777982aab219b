"""The errors that users are meant to read."""


class AuditorsError(Exception):
    """A problem that the user can mend. Its message names the cause and never quotes unmasked speech."""


class InputError(AuditorsError):
    """A file, line or row cannot be read as calls."""


class SettingsError(AuditorsError):
    """A settings file, phrase or weight profile is not usable."""


class StoreError(AuditorsError):
    """The store cannot be opened, read or written."""
