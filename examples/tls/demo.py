"""Starts nginx on the loopback address with a hybrid HQC group, and fetches a page from it with curl."""

from __future__ import annotations

import argparse
import contextlib
import os
import shlex
import socket
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOST = "127.0.0.1"


def write_configuration(folder: Path, **values: object) -> None:
    for name in ("openssl.cnf", "nginx.conf"):
        text = (HERE / name).read_text("utf-8")
        for key, value in values.items():
            text = text.replace(f"@{key}@", str(value))
        (folder / name).write_text(text, "utf-8")


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def shown(*command: str) -> tuple[str, ...]:
    print("$", shlex.join(command), flush=True)
    return command


def wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + 30
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(ConnectionRefusedError), socket.create_connection((HOST, port)):
            return
        time.sleep(0.02)
    sys.exit("nginx did not start")


def demonstrate(options: argparse.Namespace) -> None:
    folder, port = options.folder.resolve(), free_port()
    folder.mkdir(parents=True, exist_ok=True)
    write_configuration(folder, MODULE=options.module.resolve(), PORT=port, GROUP=options.group)
    os.chdir(folder)
    os.environ["OPENSSL_CONF"] = str(folder / "openssl.cnf")
    shown("cd", str(folder))
    shown("export", f"OPENSSL_CONF={os.environ['OPENSSL_CONF']}")

    request = (
        f"req -x509 -noenc -keyout server.key -out server.crt -subj /CN=localhost -addext subjectAltName=IP:{HOST}"
    )
    subprocess.run(shown(options.openssl, *request.split(), "-newkey", options.key), check=True)
    with subprocess.Popen(shown(options.nginx, "-p", ".", "-c", "nginx.conf", "-e", "stderr")) as server:
        try:
            wait_for(server, port)
            fetch = ("curl", "-sS", "--noproxy", HOST, "--cacert", "server.crt", "--curves", options.group)
            subprocess.run(shown(*fetch, f"https://{HOST}:{port}/"), check=True)
            print("The group's number is provisional: only peers that agree on it can connect.")
            if options.serve:
                print("nginx goes on until you press Ctrl-C.", flush=True)
                server.wait()
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="the provider's file")
    parser.add_argument("folder", type=Path, help="where the configuration and the certificate are written")
    parser.add_argument("--group", default="X25519HQC1v51")
    parser.add_argument("--key", default="ed25519", help="the certificate's key; snova-i-k needs OpenSSL 3.2")
    parser.add_argument("--serve", action="store_true", help="keep nginx running")
    parser.add_argument("--nginx", default="nginx")
    parser.add_argument("--openssl", default="openssl")
    try:
        demonstrate(parser.parse_args())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
