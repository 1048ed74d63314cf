"""A real MediaWiki on loopback, as Debian packages it."""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest

HOME = Path(os.environ.get("MEDIAWIKI", "/usr/share/mediawiki"))
ADMIN, ADMIN_PASSWORD = "Admin", "a-long-test-password"
BOT_PASSWORD = "abcdefghijklmnopqrstuvw012345678"
BOT = {"GAMELODE_WIKI_USER": "Lodebot@push", "GAMELODE_WIKI_PASSWORD": BOT_PASSWORD}

_SETTINGS = """
$wgEnableUploads = true;
$wgUploadDirectory = "$dir/images";
$wgUploadPath = "/pictures";
$wgCacheDirectory = "$dir/cache";
$wgMainCacheType = CACHE_DB;
$wgScribuntoDefaultEngine = "luasandbox";
$wgUseImageMagick = false;
$wgJobRunRate = 0;
$wgRateLimits = [];
$wgGroupPermissions["sysop"]["deleterevision"] = true;
$wgPasswordAttemptThrottle = [];
$wgPasswordConfig["pbkdf2"]["cost"] = "1";
$wgHooks["ApiBeforeMain"][] = function ($main) use ($dir) {
    $request = $main->getRequest();
    $seen = $request->getValues("action", "titles", "maxlag");
    $seen["agent"] = $request->getHeader("User-Agent");
    file_put_contents("$dir/requests.jsonl", json_encode($seen) . "\\n", FILE_APPEND);
};
eval(file_get_contents("$dir/more.php"));
"""
_ROUTER = """<?php
$path = urldecode(parse_url($_SERVER["REQUEST_URI"], PHP_URL_PATH));
if (!str_starts_with($path, "/pictures/")) return false;
header("Content-Type: image/png");
readfile(__DIR__ . "/images/" . substr($path, 10));
"""


class MediaWiki:
    """`Admin` plays the editors. The bot is an account of its own, set up as the manual says."""

    def __init__(self, folder: Path):
        if not (shutil.which("php") and (HOME / "api.php").is_file()):
            pytest.skip("MediaWiki is not installed; .ci/run names its packages")
        self.folder, self.intercepted = folder, folder / "intercepted"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.root, self.url = f"http://{address}", f"http://{address}/api.php"
        self._environment = os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
        self._install()
        command = ["php", "-d", "opcache.enable_cli=1", "-S", address, "-t", HOME, folder / "router.php"]
        with (folder / "server.log").open("wb") as log:
            self._server = subprocess.Popen(command, env=self._environment, stdout=log, stderr=log)
        self.http = httpx.Client(timeout=120, trust_env=False)
        try:
            self._log_in()
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.http.close()
        self._server.terminate()
        self._server.wait()

    def intercept(self, php):
        """Run this before the wiki sees a request of gamelode's, and count them in `intercepted`."""
        self.intercepted.write_text("")
        self.configure(
            'if (str_starts_with($_SERVER["HTTP_USER_AGENT"], "gamelode")) {'
            f'file_put_contents("$dir/intercepted", ".", FILE_APPEND); {php} }}'
        )

    def configure(self, php=""):
        """Settings on top of the usual ones, from the next request on."""
        (self.folder / "more.php").write_text(php)

    def call(self, action, files=None, **parameters):
        sent = {"action": action, "format": "json", "formatversion": 2} | parameters
        answer = self.http.post(self.url, data=sent, files=files).json()
        assert "error" not in answer, answer
        return answer[action]

    def write(self, action, **parameters):
        return self.call(action, token=self._token, **parameters)

    def edit(self, title, text):
        self.write("edit", title=title, text=text, summary="by hand")

    def start_afresh(self, title, text):
        """Write a page by hand, with no history."""
        if self.text(title):
            self.write("delete", title=title)
        self.edit(title, text)

    def text(self, title):
        [page] = self.call("query", titles=title, prop="revisions", rvprop="content", rvslots="main")["pages"]
        return None if page.get("missing") else page["revisions"][0]["slots"]["main"]["content"]

    def revision(self, title):
        return self.call("query", titles=title, prop="info")["pages"][0]["lastrevid"]

    def html(self, title):
        return self.call("parse", page=title, prop="text")["text"]

    def changes(self):
        """The title and summary of everything that the bot has done, oldest first."""
        asked = {"list": "usercontribs", "ucuser": "Lodebot", "uclimit": "max", "ucdir": "newer"}
        return [(each["title"], each.get("comment")) for each in self.call("query", **asked)["usercontribs"]]

    def requests(self):
        """Those that gamelode has made since this was last asked."""
        log = self.folder / "requests.jsonl"
        seen = [json.loads(line) for line in log.read_text().splitlines()]
        log.write_text("")
        return [each for each in seen if each["agent"].startswith("gamelode/")]

    def maintain(self, script, *arguments, environment=None):
        command = ["php", HOME / "maintenance" / f"{script}.php", *arguments]
        done = subprocess.run(command, env=environment or self._environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def _install(self):
        folder = self.folder
        (folder / "images").mkdir(parents=True)
        (folder / "router.php").write_text(_ROUTER)
        self.configure()
        self.maintain(
            "install",
            *("--dbtype", "sqlite", "--dbpath", folder, "--confpath", folder, "--server", self.root),
            *("--scriptpath", "", "--extensions", "Scribunto", "--skins", "Vector", "--pass", ADMIN_PASSWORD),
            *("Test Wiki", ADMIN),
            environment=os.environ,
        )
        with (folder / "LocalSettings.php").open("a") as settings:
            settings.write(f"$dir = __DIR__;{_SETTINGS}")
        self.maintain("createAndPromote", "--bot", "Lodebot", "another-long-password")
        grants = "basic,highvolume,editpage,createeditmovepage,uploadfile,uploadeditmovefile"
        self.maintain("createBotPassword", "--appid", "push", "--grants", grants, "Lodebot", BOT_PASSWORD)

    def _log_in(self):
        for _ in range(100):
            try:
                token = self.call("query", meta="tokens", type="login")["tokens"]["logintoken"]
                break
            except httpx.ConnectError:
                time.sleep(0.1)
        login = {"username": ADMIN, "password": ADMIN_PASSWORD, "loginreturnurl": self.root}
        assert self.call("clientlogin", logintoken=token, **login)["status"] == "PASS"
        self._token = self.call("query", meta="tokens")["tokens"]["csrftoken"]
