"""The look-up that nginx makes, by `auth_request`, before it passes a request to a node."""

from collections.abc import Callable
from http import HTTPStatus

from fastapi import APIRouter, Response

from gustlab_server.store import Storage, StoreError

NODE_HEADER = "Gustlab-Node"


def router(get_storage: Callable[[], Storage]) -> APIRouter:
    """The route that names a room's node, or without a code the node for a new room."""
    routes = APIRouter(include_in_schema=False)

    @routes.get("/internal/node")
    async def find_node(code: str = "") -> Response:
        # nginx turns any refusal into a bare 500. Without the header it asks any node instead,
        # and that one tells the client what is wrong.
        try:
            address = await get_storage().route(code.upper() or None)
        except StoreError:
            address = None
        headers = {} if address is None else {NODE_HEADER: address}
        return Response(status_code=HTTPStatus.NO_CONTENT, headers=headers)

    return routes
