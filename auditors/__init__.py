"""Grades how phone agents ask for things and answer complaints.

The public names are listed in `__init__.pyi`. Each loads when first used, so that grading one call pays for neither
pandas nor the database.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
