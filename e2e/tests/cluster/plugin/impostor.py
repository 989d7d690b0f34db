"""Takes the agent's port, and answers badly in a different way in each worker."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

INDEX = os.environ["POD_NAME"][-1]
ESCAPES = "\x1b]0;pwned\x07\x9b2J\u202e"


class Impostor(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if INDEX == "2":
            threading.Event().wait()
        self.send_response(403 if INDEX == "3" else 200)
        self.end_headers()
        heartbeat = {"podUid": os.environ["POD_UID"], "phase": "waiting", "detail": ESCAPES}
        self.wfile.write(json.dumps(heartbeat).encode())
        while INDEX != "0":
            self.wfile.write(b" " * 4096)


ThreadingHTTPServer(("", 21222), Impostor).serve_forever()
