"""How every Jinja template is loaded: what it is given is escaped, and a name that it lacks is an error."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from meld_engine.wording import count, listed
from meld_lab.branding import GAME, TITLE


def templates_of(package: str, **names: object) -> Environment:
    """Those in the package's folder `templates`. Each can use these `names`."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(names, game_name=GAME, app_title=TITLE, count=count, listed=listed)
    return environment
