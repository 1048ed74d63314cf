"""Every parser of ours, with valid inputs to start from.

Each module here has `TARGETS = {name: (read, seeds)}`. `read(data)` may raise only `GamelodeError`.
"""

import pkgutil
from importlib import import_module


def targets():
    modules = [module.name for module in pkgutil.iter_modules(__path__) if module.name != "__main__"]
    return {
        name: target
        for module in modules
        for name, target in import_module(f"{__name__}.{module}").TARGETS.items()
    }
