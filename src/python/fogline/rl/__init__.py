"""PettingZoo environments for every game and variant. They need `pip install fogline[rl]`.

environment = fogline.rl.env("stratego", variant="mini", opponent="easy")
"""

try:
    from ._env import env, raw_env
except ModuleNotFoundError as error:
    hint = f"fogline.rl needs {error.name}: install the package as fogline[rl]"
    raise ModuleNotFoundError(hint, name=error.name) from error

__all__ = ["env", "raw_env"]
