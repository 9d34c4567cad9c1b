"""Point at a place in a program in the way that each person grasps fastest."""

import lazy_loader

# The exports are listed in __init__.pyi. Each loads on first use, so that start-up is quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
