class EngineError(Exception):
    """An `error` reply. The request changed nothing, and the engine is still usable."""

    __module__ = "fogline"  # As a traceback should name it.

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        """The protocol's code, such as `illegal-move`."""
        self.message = message
        """The cause, for people. Its wording may change."""

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class EngineTerminatedError(EOFError):
    """The engine has exited, the connection is lost, or either was closed."""

    __module__ = "fogline"
