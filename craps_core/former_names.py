"""Import paths of earlier releases. Programs may use them; the project itself does not."""

import sys
from importlib import import_module
from types import ModuleType

# Modules that have moved whole, within craps_core.
MODULES = {
    "rolls.decoding": "tabular.decoding",
    "rolls.points": "rolls.scores",
    "rolls.sheet": "tabular.sheet",
    "rolls.splitting": "tabular.splitting",
    "rolls.unpacking": "tabular.unpacking",
    "rolls.workbook": "tabular.workbook",
    "strategies.purse": "strategies.stops",
}
# Names that have changed or moved. A module that no longer exists holds just these.
NAMES = {
    "bets.listing.Entry": "bets.listing.PricedBet",
    "bets.plan.LINES": "bets.plan.LINE_BETS",
    "classroom.reading.ClassTable": "classroom.class_list.ClassList",
    "classroom.reading.Line": "tabular.sheet.Row",
    "classroom.reading.MAX_ROWS": "classroom.class_list.MAX_ROWS",
    "classroom.reading.find_table": "classroom.class_list.class_list",
    "result_check.count_in_line": "printed.printed_count",
    "result_check.rate_in_line": "printed.printed_rate",
    "play.Table": "play.Scoreboard",
    "rolls.limits.MAX_BYTES": "tabular.limits.MAX_BYTES",
    "rolls.limits.check_bytes": "tabular.limits.check_bytes",
    "rolls.reader.Rows": "tabular.opening.Rows",
    "rolls.reader.read_rows": "tabular.opening.read_rows",
    "rolls.table.Table": "rolls.table.DataTable",
    "strategies.line.MAX_LINES": "strategies.strategy.MAX_LINES",
    "strategies.line.Strategy": "strategies.strategy.Strategy",
    "strategies.purse.Purse": "strategies.stops.Stops",
    "strategies.unstopped.unstopped_losses": "strategies.simulation.mean_losses",
}


def restore() -> None:
    """Make every former path lead to what stands in its place."""
    for former, present in MODULES.items():
        _register(former, _module(present))
    for former, present in NAMES.items():
        (old_home, _, old_name), (home, _, name) = former.rpartition("."), present.rpartition(".")
        setattr(_module_or_stand_in(old_home), old_name, getattr(_module(home), name))


def _module(path: str) -> ModuleType:
    return import_module(f"craps_core.{path}".rstrip("."))


def _module_or_stand_in(path: str) -> ModuleType:
    try:
        return _module(path)
    except ModuleNotFoundError:
        return _register(path, ModuleType(f"craps_core.{path}"))


def _register(path: str, module: ModuleType) -> ModuleType:
    package, _, name = path.rpartition(".")
    sys.modules[f"craps_core.{path}"] = module
    setattr(_module(package), name, module)
    return module
