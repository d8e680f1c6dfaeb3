"""HTTP and the websocket: routes, pages and their guards."""
