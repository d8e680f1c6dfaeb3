"""A desk on a test's server, used as its pages do."""


class Desk:
    def __init__(self, server, key=None, **wish):
        self.server = server
        self.key = key or server.http.post("/api/desks", json=wish).json()["key"]

    def request(self, method, path, **options):
        return self.server.http.request(method, path, headers={"Gustlab-Desk": self.key}, **options)

    def get(self, path):
        return _answer(self.request("GET", f"/api/desk{path}"))

    def do(self, path, /, **body):
        return _answer(self.request("POST", f"/api/desk{path}", json=body))

    def refused(self, path, /, **body):
        """Post what must fail, and give the reason."""
        response = self.request("POST", f"/api/desk{path}", json=body)
        assert response.is_error, response.text
        return response.json()["reason"]

    def things(self):
        return {thing["id"]: thing for thing in self.get("")["things"]}

    def start_room(self, **body):
        return _answer(self.request("POST", "/api/rooms", json=body))

    def save(self, scene, name=""):
        return self.do("/scenes", scene=scene, name=name)["id"]

    def join(self, code, view="screen"):
        return self.server.join(code, view, desk=self.key)

    def replace_link(self):
        self.key = self.do("/keys")["key"]
        self.do("/keys/cancel-others")


def _answer(response):
    assert response.is_success, response.text
    return response.json()
