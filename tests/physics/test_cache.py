"""The folder of compiled kernels."""

import os
import subprocess
import sys
import time


def test_kernels_that_nobody_uses_are_deleted(tmp_path):
    def start():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        subprocess.run([sys.executable, "-c", "import gustlab"], env=environment, check=True)

    def last_used(folder, days_ago):
        folder.mkdir(exist_ok=True)
        (folder / "step.nbc").touch()
        os.utime(folder, (time.time() - days_ago * 86_400,) * 2)
        return folder

    start()
    [own] = tmp_path.iterdir()
    last_used(tmp_path / f"kernels-{'a' * 20}", days_ago=60)
    kept = {
        last_used(own, days_ago=60),
        last_used(tmp_path / f"kernels-{'b' * 20}", days_ago=7),
        last_used(tmp_path / "kernels-of-another-program", days_ago=60),
    }
    start()

    assert {file.parent for file in tmp_path.glob("*/step.nbc")} == set(tmp_path.iterdir()) == kept
