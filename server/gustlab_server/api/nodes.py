"""The look-up that nginx makes, by `auth_request`, before it passes a request to a node."""

from http import HTTPStatus

from fastapi import APIRouter, Response

from gustlab_server.api.services import Shared
from gustlab_server.store import StoreError

NODE_HEADER = "Gustlab-Node"

router = APIRouter()


@router.get("/internal/node")
async def find_node(services: Shared, code: str = "") -> Response:
    """Name a room's node, or without a code the node for a new room."""
    # nginx turns any refusal into a bare 500. Without the header it asks any node instead,
    # and that one tells the client what is wrong.
    try:
        address = await services.storage.route(code.upper() or None)
    except StoreError:
        address = None
    headers = {} if address is None else {NODE_HEADER: address}
    return Response(status_code=HTTPStatus.NO_CONTENT, headers=headers)
