"""The table file: its format, safe writing, checked reading, and the cache folder.

Only `writer` imports h5py and NumPy.
"""

from .errors import DamagedTableError, MissingTableError, TableError
from .spec import Progress, Spec, make_spec

__all__ = ["DamagedTableError", "MissingTableError", "Progress", "Spec", "TableError", "make_spec"]
