"""Generates clients from the example server's OpenAPI, and plays through them.

Run it as ``python -m scripts.generate_clients``. It needs Node.js and npm on the PATH.
"""

import importlib
import json
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn

import ginrummy as gin
from examples.server import create_app
from ginrummy import bots, records

NPM_PACKAGES = ["openapi-typescript@7", "openapi-fetch@0.17", "typescript@5"]
MOST_GAMES = 20


@contextmanager
def serving(database):
    """Serve the example on a free port of this machine, and yield its address."""
    server = uvicorn.Server(uvicorn.Config(create_app(database), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def run(folder, program, *arguments):
    path = shutil.which(program) or sys.exit(f"{program} is not on the PATH.")
    subprocess.run([path, *arguments], cwd=folder, check=True)


class PythonClient:
    """What openapi-python-client makes. It warns of any route or model that it leaves out."""

    def __init__(self, folder, url, operations):
        options = "--path openapi.json --output-path gin_client --meta none --fail-on-warning"
        run(folder, "openapi-python-client", "generate", *options.split())
        sys.path.insert(0, str(folder))
        self.url, self.package = url, importlib.import_module("gin_client")
        self.models = importlib.import_module("gin_client.models")
        self.routes = {
            route: importlib.import_module(f"gin_client.api.default.{name.replace('__', '_')}")
            for route, name in operations.items()
        }

    def call(self, route, token, *arguments, **body):
        with self.package.AuthenticatedClient(self.url, token) as client:
            answer = self.routes[route].sync_detailed(*arguments, client=client, **body)
        assert answer.status_code < 300, answer.content
        assert answer.parsed.to_dict() == json.loads(answer.content), route
        return answer.parsed

    def post(self, name, token, game_id, **fields):
        route = f"post /games/{{game_id}}/{name}"
        if not fields:
            return self.call(route, token, game_id)
        model = self.routes[route].sync_detailed.__annotations__["body"]
        return self.call(route, token, game_id, body=model.from_dict(fields))

    def play_oklahoma(self):
        """Play a game against a bot. Return how many lay-offs the server offered."""
        new = self.models.NewGame(
            names=["Ann", "Bot"],
            rules=self.models.RuleSet(preset="oklahoma"),
            bots=self.models.NewGameBots.from_dict({"1": 2}),
        )
        made = self.call("post /games", "none", body=new)
        seat, offered = (made.tokens[0], made.id), 0
        screen = self.call("get /games/{game_id}", *seat)
        assert self.call("get /games/{game_id}/resignation", *seat).balance < 0
        assert records.from_dict(screen.game.rules.to_dict()) == gin.OKLAHOMA
        while (seen := records.from_dict(screen.game.to_dict())).settlement is None:
            if seen.player not in seen.to_move:
                screen = self.post("bot-moves", *seat)
                continue
            if seen.hand.phase == "layoff":
                options = self.post("layoff-options", *seat, laid=[]).options
                assert len(options) == len(gin.layoff_options(seen.hand))
                offered += len(options)
                assert self.call("get /games/{game_id}/hint", *seat).action == "layoff"
                laid = [option.to_dict() for option in options[:1]]
                screen = self.post("layoffs", *seat, laid=laid, step=screen.step)
                continue
            action = str(bots.greedy_bot(seen.hand, random.Random(0)))
            screen = self.post("moves", *seat, action=action, step=screen.step)
            if screen.step <= 2:
                screen = self.post("take-backs", *seat, step=screen.step)
        return offered


def check_python(folder, url, operations):
    client = PythonClient(folder, url, operations)
    # The server deals at random, and a game need not have a card to lay off.
    assert any(client.play_oklahoma() for _ in range(MOST_GAMES))
    print(f"Python: has all {len(operations)} routes, and played a game of Oklahoma")


def check_typescript(folder, url, operations):
    (folder / "package.json").write_text('{"type": "module"}')
    run(folder, "npm", "install", "--silent", "--ignore-scripts", *NPM_PACKAGES)
    run(folder, "npx", "--no", "--", "openapi-typescript", "openapi.json", "-o", "api.ts")
    # These lines compile only if each route has a type.
    routes = [
        f'export type Route{n} = paths["{path}"]["{method}"]["responses"];\n'
        for n, (method, path) in enumerate(map(str.split, operations))
    ]
    program = Path(__file__).with_name("client.ts").read_text("utf-8")
    (folder / "client.ts").write_text(program + "".join(routes), "utf-8")
    options = "--strict --skipLibCheck --target es2022 --module nodenext"
    run(folder, "npx", "--no", "--", "tsc", *options.split(), "client.ts")
    run(folder, "node", "client.js", url)
    print(f"TypeScript: has all {len(operations)} routes, and started a game of Oklahoma")


def main():
    with tempfile.TemporaryDirectory() as name, serving(Path(name, "games.sqlite")) as url:
        folder, api = Path(name), httpx.get(f"{url}/openapi.json").json()
        (folder / "openapi.json").write_text(json.dumps(api))
        operations = {
            f"{method} {path}": operation["operationId"]
            for path, methods in api["paths"].items()
            for method, operation in methods.items()
        }
        check_python(folder, url, operations)
        check_typescript(folder, url, operations)


if __name__ == "__main__":
    main()
