"""The benchmark's sections. Each yields rows of the table."""
from collections.abc import Callable, Iterator
from statistics import median

from workbench import VESSELS, Failure, Result, Row, Workbench, configure, install, run, spread

METHODS = ["fit", "panorama", "panorama-unrolled", "bf-sift", "bf-dsift", "bf-sift-local"]
SCALE_SIDES = 40  # about 3,000 triangles, so that 10,000 vessels take 600 MB of disk


def ms(value: float) -> str:
    if value >= 1000:
        return f"{value / 1000:.3g} s" if value < 999_500 else f"{value / 1000:,.0f} s"
    return f"{value:.3g} ms" if value < 999.5 else "1 s"


def faster(work: str, ours: float, peer: str, theirs: float, least: float) -> Row:
    ratio = theirs / ours
    times = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.1f}"
    return Row(work, f"{ms(ours)}, {times}×", f"{peer}: {ms(theirs)}", f"{least:,}× as fast",
               ratio >= least)


def within(work: str, value: float, most: float) -> Row:
    return Row(work, ms(value), "", f"under {ms(most)}", value < most)


def panorama_peers(bench: Workbench) -> Result:
    return bench.words("panorama", 40, 80)


def index(bench: Workbench) -> Iterator[Row]:
    """From an empty cache, with the files already in memory."""
    for path in bench.vessels:
        path.read_bytes()
    bench.forget("usual")
    one = bench.cli("index", bench.collection, "--threads", 1, "--format", "json", store="one")
    bench.forget("one")
    two = bench.cli("index", bench.collection, "--threads", 2)
    count = one.json()["vessels"]
    size = one.json()["index_bytes"]["fit"] / count / 1000
    yield within("`fit` index, CPU a vessel, reading included", one.cpu_ms / count, 15)
    yield Row("`fit` index, size a vessel", f"{size:.0f} kB", "", "at most 250 kB", size <= 250)
    yield faster("`fit` index on two cores", two.wall_ms, "one core", one.wall_ms, 1.8)
    words = bench.cli("index", bench.collection, "--method", "panorama")
    yield Row("Adding `panorama` to that index, codebook included", ms(words.wall_ms))


def fit(bench: Workbench) -> Iterator[Row]:
    ours = bench.tool("bench-query", bench.collection, "fit", *spread(bench.queries, 80))["wall_ms"]
    work = f"`fit` query, all {len(bench.vessels):,} ranked"
    for side, name in ("peer", "same keypoints"), ("grid", "upright grid"):
        peer = panorama_peers(bench)[f"{side}_query_ms"]
        yield Row(work, f"{ms(ours)}, {ours / peer:.1f}× as long",
                  f"`panorama` query on VLFeat, {name}: {ms(peer)}", "at most 3× as long",
                  ours <= 3 * peer)
    pair = bench.python_peer("open3d", *spread(bench.vessels, 24), "--",
                             *spread(bench.queries, 24))["pair_ms"]
    yield faster(work, ours, f"Open3D, {ms(pair)} a vessel", pair * len(bench.vessels), 10000)
    yield within("`ostrakon-cli search`, start to exit",
                 median(bench.cli("search", bench.collection, query).wall_ms
                        for query in spread(bench.queries, 9)), 300)


def panorama(bench: Workbench) -> Iterator[Row]:
    times = panorama_peers(bench)
    for side, name in ("peer", "same keypoints"), ("grid", "upright grid"):
        yield faster("`panorama` index, a vessel", times["our_index_ms"],
                     f"VLFeat and BLAS, {name}", times[f"{side}_index_ms"], 4)
        yield faster("`panorama` query", times["our_query_ms"], f"VLFeat, {name}",
                     times[f"{side}_query_ms"], 5)


def bf_sift(bench: Workbench) -> Iterator[Row]:
    times = bench.words("bf-sift", 10, 8)
    opencv = bench.python_peer("opencv", bench.work / "bf-sift")["index_ms"]
    for step, work in ("index", "`bf-sift` index, a vessel"), ("query", "`bf-sift` query"):
        yield faster(work, times[f"our_{step}_ms"], "VLFeat and BLAS", times[f"peer_{step}_ms"], 5)
    yield faster("`bf-sift` index, a vessel", times["our_index_ms"], "OpenCV's SIFT alone",
                 opencv, 2)
    local = bench.words("bf-sift-local", 10, 1)
    yield faster(f"`bf-sift-local` matching with {len(bench.vessels):,}", local["our_match_ms"],
                 "BLAS", local["peer_match_ms"], 2)


def reading(bench: Workbench) -> Iterator[Row]:
    """The best of three runs, for both."""
    programs = [bench.program("tests/bench/bench-read"),
                bench.program("tests/bench/peer-assimp", "libassimp-dev")]
    files = {"OBJ": "scan.obj", "text PLY": "scan-text.ply", "binary PLY": "scan.ply"}
    for kind, name in files.items():
        ours, peer = (min((run(program, bench.scan.with_name(name)) for _ in range(3)),
                          key=lambda result: result["wall_ms"]) for program in programs)
        work = f"Reading {ours['triangles'] / 1e6:.1f}M triangles of {kind}"
        yield faster(work, ours["wall_ms"], "assimp", peer["wall_ms"], 2)
        yield Row(f"{work}, memory", f"{ours['peak_mb']:.0f} MB",
                  f"assimp: {peer['peak_mb']:.0f} MB", "no more",
                  ours["peak_mb"] <= peer["peak_mb"])


def commands(bench: Workbench) -> Iterator[Row]:
    """Start to exit, on a vessel and then on the large scan, neither seen before."""
    bench.cli("index", bench.collection)
    small = spread(bench.vessels, 1)[0]
    options: dict[str, list[object]] = {
        "info": [],
        "slice": ["--keep", "0.25", "-o", bench.work / "piece.ply"],
        "draw": ["-o", bench.work / "drawing.pdf"],
    }
    for name, arguments in options.items():
        times = []
        for path in small, bench.scan:
            bench.forget("fresh")
            times.append(bench.cli(name, path, *arguments, store="fresh").wall_ms)
        yield Row(f"`{name}` of a vessel, and of the large scan", ", ".join(map(ms, times)))
    yield Row("`search` for the large scan",
              ms(bench.cli("search", bench.collection, bench.scan).wall_ms))
    tray = bench.gather("tray", spread(bench.queries, 10))
    report = bench.cli("report", bench.collection, tray, "-o", bench.work / "report.pdf")
    yield Row("`report` on 10 fragments", ms(report.wall_ms))
    yield Row("`evaluate`, 100 slices",
              ms(bench.cli("evaluate", bench.collection, "--count", 25).wall_ms))


def window(bench: Workbench) -> Iterator[Row]:
    install("xvfb", "xauth", "xdotool")
    driver = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24",
              bench.program("tests/app/bench-window")]
    # Only a member of the collection can be sliced, so the large scan joins it.
    folder = bench.work / "window"
    large = folder / "zz-large" / bench.scan.name
    large.parent.mkdir(parents=True, exist_ok=True)
    for link, target in [(large, bench.scan),
                         *((folder / entry.name, entry) for entry in bench.collection.iterdir())]:
        link.unlink(missing_ok=True)
        link.symlink_to(target.resolve())
    first = run(*driver, "open", folder, env=bench.env("window"))
    again = run(*driver, "reopen", folder, large.relative_to(folder), env=bench.env("window"))
    bench.forget("window")
    yield Row("Window: first vessel of a new collection", ms(first["first_vessel_ms"]))
    yield within("Window: longest stall while indexing", first["stall_ms"], 50)
    yield within("Window: gallery of an indexed collection", again["gallery_ms"], 500)
    yield within("Window: plane moved to new ranking", again["drag_ms"], 100)
    yield within("Window: the same on the large scan", again["drag_large_ms"], 100)
    yield within("Window: the same with that scan left out", again["drag_absent_ms"], 100)
    yield within("Window: longest stall in use", again["stall_ms"], 50)
    yield Row("Window: CPU when idle", f"{again['idle_cpu_percent']:.1f}%", "", "none",
              again["idle_cpu_percent"] < 0.5)


def scale(bench: Workbench) -> Iterator[Row]:
    """The smaller collection is part of the larger, and both get the same slices of it."""
    slices = None
    figures = []
    for store, count in ("tenth", VESSELS), ("tenfold", 10000):
        folder = bench.make_vessels(store, count, SCALE_SIDES)
        indexed = bench.cli("index", folder, "--format", "json", store=store)
        slices = slices or bench.make_slices(folder, 200, store)
        query = bench.tool("bench-query", folder, "fit", *spread(sorted(slices.glob("*/*")), 60),
                           store=store)
        scores = bench.cli("evaluate", folder, "--queries", slices, "--format", "json", store=store)
        count = indexed.json()["vessels"]
        figures.append((count, indexed.cpu_ms / count, query, scores.json()["top1"]))
        bench.forget(store)
    (few, small_index, small, small_top1), (many, large_index, large, large_top1) = figures
    work, peer = f"{many:,} synthetic vessels", f"{few:,}"
    yield Row(f"{work}: index, CPU a vessel", ms(large_index), f"{peer}: {ms(small_index)}",
              "linear, to within 25%", large_index <= 1.25 * small_index)
    yield Row(f"{work}: `fit` query", ms(large["wall_ms"]), f"{peer}: {ms(small['wall_ms'])}",
              "at most 4× as long", large["wall_ms"] <= 4 * small["wall_ms"])
    yield Row(f"{work}: top1 of 200 slices", f"{large_top1:.3f}", f"{peer}: {small_top1:.3f}",
              "loses at most 0.05", large_top1 >= small_top1 - 0.05 - 1e-6)
    yield Row(f"{work}: private memory", f"{large['private_mb']:.0f} MB",
              f"{peer}: {small['private_mb']:.0f} MB", "under 1 GB", large["private_mb"] < 1000)


def dispatch(bench: Workbench) -> Iterator[Row]:
    """Each build indexes for itself, and every distance that they print must agree."""
    plain = bench.build / "without-dispatch"
    configure(plain, "-Dvector_dispatch=false", "-Dapp=false", "-Dtests=false")
    run("ninja", "-C", plain, "src/cli/ostrakon-cli")
    folder = bench.gather("few", spread(bench.vessels, 12))
    different = []
    for method in METHODS:
        search = ["search", folder, *spread(bench.queries, 4), "--method", method, "--top", "all",
                  "--format", "csv"]
        usual = bench.cli(*search, store="vector").text
        if len(usual.splitlines()) <= len(list(folder.iterdir())):
            raise Failure(f"{method} did not rank every vessel:\n{usual}")
        if usual != run(plain / "src/cli/ostrakon-cli", *search, env=bench.env("plain")).text:
            different.append(method)
    yield Row(f"Rankings of {len(METHODS)} methods without vector dispatch",
              f"differ: {', '.join(different)}" if different else "the same", "", "the same",
              not different)


SECTIONS: dict[str, Callable[[Workbench], Iterator[Row]]] = {
    section.__name__.replace("_", "-"): section
    for section in (index, fit, panorama, bf_sift, reading, commands, window, scale, dispatch)
}
