"""Builds the programs that are measured, and gives them a screen and a sound server of their own.

It needs Linux, the packages of `scripts/install-packages measure`, and an idle machine.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1280, 720
Process = subprocess.Popen[bytes]


@dataclass
class Scene:
    name: str
    arguments: str = ""
    # What xdotool does once the window is open.
    hands: str = ""
    # The side of each map in the player's folder, by its name.
    maps: dict[str, int] = field(default_factory=dict)
    settings: str = ""


def build() -> dict[str, str]:
    command = "cargo build --locked --release --bin coil --bench baseline --bench scenes"
    output = subprocess.check_output([*command.split(), "--message-format=json"], cwd=ROOT)
    built = [json.loads(line) for line in output.splitlines()]
    return {item["target"]["name"]: item["executable"] for item in built if item.get("executable")}


@contextmanager
def desktop() -> Iterator[Path]:
    """Starts Xvfb, and gives a folder to work in. The screen's pixels are a file there."""
    with tempfile.TemporaryDirectory() as folder:
        xvfb = f"Xvfb -displayfd 1 -noreset -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir".split()
        with subprocess.Popen([*xvfb, folder], stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            os.environ.pop("WAYLAND_DISPLAY", None)
            os.environ.update(HOME=folder, XDG_RUNTIME_DIR=folder)
            os.environ["PULSE_SERVER"] = f"unix:{folder}/pulse.socket"
            try:
                yield Path(folder)
            finally:
                server.terminate()


@contextmanager
def sound_server(folder: Path) -> Iterator[None]:
    """PulseAudio, with a null sink in place of a sound card."""
    socket = folder / "pulse.socket"
    (folder / ".asoundrc").write_text("pcm.!default { type pulse }")
    modules = ["module-null-sink", f"module-native-protocol-unix socket={socket}"]
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={it}" for it in modules)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            while not socket.exists() and server.poll() is None:
                time.sleep(0.1)
            yield
        finally:
            server.terminate()


def start(program: str, scene: Scene, folder: Path) -> Process:
    home = Path(tempfile.mkdtemp(dir=folder))
    (home / "maps").mkdir()
    (home / "settings.toml").write_text(scene.settings)
    for name, side in scene.maps.items():
        rows = (("#..." if y % 4 == 0 else "....") * (side // 4) for y in range(side))
        (home / f"maps/{name}.map").write_text("\n".join(rows))
    process = subprocess.Popen(
        [program, *scene.arguments.split()],
        cwd=folder,
        env={**os.environ, "COIL_HOME": str(home)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    if scene.hands:
        # In one run, xdotool would send each key to the window that it found, which winit ignores.
        for script in ("sleep 2 search --name ^Coil$ windowfocus", f"{scene.hands} mouseup 1"):
            subprocess.run(["xdotool", *script.split()], check=True)
    return process


def stop(process: Process) -> None:
    process.kill()
    process.wait()
