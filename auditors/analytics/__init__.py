"""Every figure of the dashboard, the report and the gate, each defined once.

The names of `__init__.pyi` load when first used, so that the gate pays for neither pandas nor SciPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
