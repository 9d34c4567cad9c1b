"""What the protocol says of a server's start and end, where pygls does otherwise."""

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest


class Lifecycle(LanguageServerProtocol):
    @property
    def exit_code(self) -> int:
        return 0 if self._shutdown else 1

    def handle_message(self, message: RPCMessage) -> None:
        """Before `initialize` and after `shutdown`, requests are refused and the rest dropped."""
        method = getattr(message, "method", None)
        if self._shutdown and method != types.EXIT:
            self._refuse(message, types.ErrorCodes.InvalidRequest, "The server is shut down.")
        elif self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
            self._refuse(message, types.ErrorCodes.ServerNotInitialized, "Send initialize first.")
        else:
            super().handle_message(message)

    def _refuse(self, message: RPCMessage, code: types.ErrorCodes, reason: str) -> None:
        if isinstance(message, RPCRequest):
            self._send_response(message.id, error=types.ResponseError(code, reason))
