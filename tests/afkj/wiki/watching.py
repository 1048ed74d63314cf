"""A user's repository that runs docs/watch.sh, with its remote, CDN, webhook and wiki all on this machine."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from gamelode.demo.afkj.cdn import write_cdn_of
from tests.afkj.loopback import Handler, Server
from tests.afkj.wiki.mediawiki import BOT, MediaWiki
from tests.project import ROOT

SCRIPT = ROOT / "docs/watch.sh"


class Webhook(Handler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


@dataclass
class Watcher:
    folder: Path
    wiki: MediaWiki
    cdn: Server
    posts: list = field(default_factory=list)

    @property
    def checkout(self):
        return self.folder / "checkout"

    @property
    def environment(self):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        return BOT | {"PATH": path, "DISCORD_WEBHOOK": f"{self.cdn.base}webhook", "no_proxy": "127.0.0.1"}

    def release(self, install, build):
        write_cdn_of(install, self.cdn.root, build)

    def clone(self):
        """As on a new runner whose cache was evicted."""
        shutil.rmtree(self.checkout, ignore_errors=True)
        self.git("clone", "--quiet", "remote.git", "checkout", folder=self.folder)

    def git(self, *arguments, folder=None):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(
            command, cwd=folder or self.checkout, check=True, capture_output=True, text=True
        ).stdout


@contextmanager
def watching(folder):
    with ExitStack() as stack:
        wiki = MediaWiki(folder / "wiki")
        stack.callback(wiki.stop)
        watcher = Watcher(folder, wiki, stack.enter_context(Server(folder / "www")))
        watcher.cdn.RequestHandlerClass, watcher.cdn.posts = Webhook, watcher.posts
        watcher.git("init", "--quiet", "--bare", "remote.git", folder=folder)
        watcher.clone()
        (watcher.checkout / "config.json").write_text(json.dumps({"wiki": wiki.url, "cdn": watcher.cdn.base}))
        watcher.git("add", "config.json")
        watcher.git("commit", "--quiet", "--message", "Name the wiki")
        watcher.git("push", "--quiet", "--set-upstream", "origin", "HEAD")
        yield watcher
