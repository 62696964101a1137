"""conda-forge's OpenSearch, started on loopback."""

import os
import shutil
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from support.served import free_port


@contextmanager
def opensearch():
    program = shutil.which("opensearch")
    assert program, "live tests need opensearch on PATH"
    prefix, port = Path(program).parents[1], free_port()
    # It refuses to run as root, and another user may not be able to reach the prefix.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        home, java = Path(folder) / "home", Path(folder) / "prefix"
        shutil.copytree(prefix / "libexec" / "opensearch", home)
        shutil.copytree(prefix / "lib" / "jvm", java / "lib" / "jvm", ignore_dangling_symlinks=True)
        for library in (prefix / "lib").glob("lib[zsg]*.so*"):
            shutil.copy(library, java / "lib")
        for name in ("plugins", "logs"):
            (home / name).mkdir(exist_ok=True)
        for path in (Path(folder), home, *home.rglob("*")) if user else ():
            shutil.chown(path, user)
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        server = subprocess.Popen(
            [home / "bin" / "opensearch", *(f"-E{key}={value}" for key, value in settings.items())],
            env={
                "PATH": "/usr/bin:/bin",
                "OPENSEARCH_JAVA_HOME": str(java / "lib/jvm"),
                "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m",
            },
            user=user,
            cwd=home,
            stdout=subprocess.DEVNULL,
        )
        try:
            for _ in range(360):
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/_cluster/health?wait_for_status=yellow").close()
                    break
                except OSError:
                    assert server.poll() is None, "OpenSearch stopped"
                    time.sleep(0.5)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
            server.wait()
