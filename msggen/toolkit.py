"""The parts of msggen that the tutor builds on, and that an ordinary host does not need."""

import lazy_loader

# The exports are listed in toolkit.pyi. Each loads on first use, so that start-up is quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__package__, __file__)
