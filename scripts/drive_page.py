"""Play the example server's page in Chromium, and save screenshots in build/screenshots.

Name some scenes as arguments to play only those.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts.page_scenes import defending, devices, new_games, playing, scores
from scripts.page_stage import Stage

SCENES = {
    name: scene
    for module in (playing, defending, scores, new_games, devices)
    for name, scene in vars(module).items()
    if hasattr(scene, "is_scene")
}


def main(names):
    chromium = shutil.which("chromium")
    if chromium is None:
        sys.exit("Install Chromium: no `chromium` is on the PATH.")
    if not SCENES.keys() >= set(names):
        sys.exit(f"The scenes are: {' '.join(SCENES)}.")
    flags = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
    flags += ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # The sandbox does not run as root.
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=flags, chromium_sandbox=not is_root
        )
        stage = Stage(browser, Path(folder, "games.sqlite"))
        stage.start_server()
        try:
            for name in names or SCENES:
                began = time.monotonic()
                SCENES[name](stage)
                for context in browser.contexts:
                    context.close()
                print(f"{name}: {time.monotonic() - began:.0f} s", flush=True)
        finally:
            stage.stop_server()
            for fault in stage.faults:
                print("In the page:", fault)
    sys.exit(bool(stage.faults))


if __name__ == "__main__":
    main(sys.argv[1:])
