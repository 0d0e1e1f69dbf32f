"""What can be wrong with a table."""


class TableError(OSError):
    """A table cannot be read, built or written."""


class MissingTableError(TableError):
    """There is no such table yet."""


class DamagedTableError(TableError):
    """A file is not a whole table that this release can read."""
