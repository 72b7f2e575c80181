"""The benchmark's inputs, programs and peers, each made or installed when it is first needed."""
import json
import os
import resource
import shutil
import subprocess
import time
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MODELS = {".obj", ".ply", ".off", ".stl"}
VESSELS = 1009  # as many as the 3D Pottery Benchmark has
SIDES = 64  # about 8,000 triangles
SCAN_SIDES = 1000  # about 2 million


class Failure(Exception):
    """A program that the benchmark ran failed."""


@dataclass
class Row:
    work: str
    figure: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


@dataclass
class Result:
    text: str
    wall_ms: float
    cpu_ms: float

    def __getitem__(self, name: str) -> float:
        """A figure from the lines of "name value"."""
        return float(self.word(name))

    def word(self, name: str) -> str:
        for line in self.text.splitlines():
            if line.startswith(name + " "):
                return line.split()[1]
        raise Failure(f"no figure {name} in:\n{self.text}")

    def json(self) -> Any:
        return json.loads(self.text)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: object, env: dict[str, str] | None = None) -> Result:
    words = [str(word) for word in command]
    wall, cpu = time.perf_counter(), children_cpu()
    done = subprocess.run(words, env=env, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise Failure(f"{' '.join(words[:6])} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return Result(done.stdout, 1000 * (time.perf_counter() - wall), 1000 * (children_cpu() - cpu))


def install(*packages: str) -> bool:
    """Returns whether any was missing."""
    states = subprocess.run(["dpkg-query", "-W", "-f", "${db:Status-Status} ", *packages],
                            capture_output=True, text=True).stdout.split()
    missing = states != ["installed"] * len(packages)
    if missing:
        sudo = ["sudo"] if os.geteuid() != 0 else []
        run(*sudo, "apt-get", "update")
        run(*sudo, "apt-get", "install", "-y", "--no-install-recommends", *packages)
    return missing


@cache
def configure(build: Path, *options: str) -> None:
    again = ["--reconfigure"] if (build / "build.ninja").exists() else []
    run("meson", "setup", *again, *options, build, ROOT)


def list_models(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in MODELS)


def spread(paths: list[Path], count: int) -> list[Path]:
    """Up to `count` of them, evenly from all."""
    count = min(count, len(paths))
    return [paths[(2 * i + 1) * len(paths) // (2 * count)] for i in range(count)]


class Workbench:
    def __init__(self, work: Path, build: Path | None, collection: Path | None,
                 queries: Path | None, small: bool) -> None:
        self.work = work
        self.build = (build or ROOT / "build").resolve()
        self.shrink = 10 if small else 1
        self.notes: set[str] = set()
        self._collection, self._queries = collection, queries

    def env(self, store: str = "usual") -> dict[str, str]:
        """Each store has its own index, and none touches the user's."""
        env = dict(os.environ, LC_ALL="C.UTF-8")
        for kind in "CACHE", "DATA", "CONFIG":
            env[f"XDG_{kind}_HOME"] = str(self.work / "stores" / store / kind.lower())
        return env

    def forget(self, store: str) -> None:
        shutil.rmtree(self.work / "stores" / store, ignore_errors=True)

    @cache
    def program(self, target: str, *packages: str) -> Path:
        """Builds a program, which meson defines only once it finds these packages."""
        if packages and install(*packages):
            configure.cache_clear()
        configure(self.build)
        run("ninja", "-C", self.build, target)
        return self.build / target

    def tool(self, name: str, *arguments: object, store: str = "usual") -> Result:
        return run(self.program(f"tests/bench/{name}"), *arguments, env=self.env(store))

    def cli(self, *arguments: object, store: str = "usual") -> Result:
        return run(self.program("src/cli/ostrakon-cli"), *arguments, env=self.env(store))

    def python_peer(self, name: str, *arguments: object) -> Result:
        install(f"python3-{name}")
        return run("/usr/bin/python3", HERE / "peers.py", name, *arguments)

    @cache
    def words(self, method: str, vessels: int, queries: int) -> Result:
        """A method with words and its peers; the views are left in the folder of its name."""
        program = self.program("tests/bench/peer-words", "libopenblas-dev", "libvlfeat-dev")
        (self.work / method).mkdir()
        # OpenBLAS 0.3.21 falls back to SSE3 on a processor newer than itself.
        env = {name: value for name, value in self.env().items() if "OPENBLAS" not in name}
        flags = Path("/proc/cpuinfo").read_text().split()
        for flag, kernel in ("avx2", "Haswell"), ("avx512vl", "SkylakeX"):
            if flag in flags:
                env["OPENBLAS_CORETYPE"] = kernel
        result = run(program, method, len(self.vessels), self.work / method,
                     *spread(self.vessels, vessels), "--", *spread(self.queries, queries),
                     env=env | {"OPENBLAS_NUM_THREADS": "1"})
        self.notes.add(f"OpenBLAS with its {result.word('kernel')} kernel")
        return result

    def gather(self, name: str, paths: list[Path]) -> Path:
        """A new folder with copies of these files."""
        (self.work / name).mkdir()
        for i, path in enumerate(paths):
            shutil.copyfile(path, self.work / name / f"{i}{path.suffix}")
        return self.work / name

    def make_vessels(self, name: str, count: int, sides: int) -> Path:
        self.tool("bench-make", "vessels", self.work / name, count // self.shrink, sides)
        return self.work / name

    def make_slices(self, collection: Path, count: int, store: str = "usual") -> Path:
        folder = self.work / f"slices-of-{store}"
        self.cli("evaluate", collection, "--save-queries", folder, "--count", count // 2,
                 "--keep", "0.25,0.4", "--no-cap", "--seed", 8, store=store)
        return folder

    @cached_property
    def collection(self) -> Path:
        return self._collection or self.make_vessels("synthetic", VESSELS, SIDES)

    @cached_property
    def vessels(self) -> list[Path]:
        paths = list_models(self.collection)
        self.notes.add(f"{len(paths):,} {'given' if self._collection else 'synthetic'} vessels")
        return paths

    @cached_property
    def queries(self) -> list[Path]:
        return list_models(self._queries or self.make_slices(self.collection, 100))

    @cached_property
    def scan(self) -> Path:
        """A large scan as binary PLY. Beside it lie scan.obj and scan-text.ply."""
        self.tool("bench-make", "scan", self.work / "scan", int(SCAN_SIDES / self.shrink ** 0.5))
        return self.work / "scan.ply"
