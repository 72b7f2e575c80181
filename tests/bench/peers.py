"""The peers that Debian offers through Python. Each prints lines of "name value".

peers.py opencv VIEWS_FOLDER
peers.py open3d VESSEL... -- QUERY...
"""
import sys
import time
from pathlib import Path
from typing import Any

POINTS = 20000  # sampled from a mesh, before the voxel grid thins them
VOXELS = 40  # across a vessel


def time_opencv(folder: Path) -> None:
    """SIFT alone, on one thread, for all the views of a vessel."""
    import cv2

    cv2.setNumThreads(1)
    sift = cv2.SIFT_create()
    paths = sorted(folder.glob("*.pgm"))
    views = [cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) for path in paths]
    start = time.process_time()
    for view in views:
        sift.detectAndCompute(view, None)
    vessels = {path.name.split("-")[0] for path in paths}
    print("index_ms", 1000 * (time.process_time() - start) / len(vessels))


def time_open3d(vessels: list[str], queries: list[str]) -> None:
    """Open3D's global registration as its tutorial sets it up: FPFH, RANSAC, then ICP.

    Each query is registered on one vessel, on all cores. Features are computed beforehand, and
    one scale is given to both, so the time is only what a search would spend on each vessel.
    """
    import open3d

    steps = open3d.pipelines.registration
    near = open3d.geometry.KDTreeSearchParamHybrid
    open3d.utility.set_verbosity_level(open3d.utility.VerbosityLevel.Error)
    open3d.utility.random.seed(1)
    voxel = 1 / VOXELS

    def prepare(path: str, size: float) -> tuple[Any, Any]:
        mesh = open3d.io.read_triangle_mesh(path)
        cloud = (mesh.sample_points_uniformly(POINTS) if mesh.has_triangles()
                 else open3d.io.read_point_cloud(path))
        cloud.scale(size / max(cloud.get_max_bound() - cloud.get_min_bound()), cloud.get_center())
        cloud = cloud.voxel_down_sample(voxel)
        cloud.estimate_normals(near(2 * voxel, 30))
        return cloud, steps.compute_fpfh_feature(cloud, near(5 * voxel, 100))

    pairs = [(prepare(query, 0.8), prepare(vessel, 1)) for query, vessel in zip(queries, vessels)]
    start = time.perf_counter()
    for (piece, piece_features), (pot, pot_features) in pairs:
        rough = steps.registration_ransac_based_on_feature_matching(
            piece, pot, piece_features, pot_features, True, 1.5 * voxel,
            steps.TransformationEstimationPointToPoint(False), 3,
            [steps.CorrespondenceCheckerBasedOnEdgeLength(0.9),
             steps.CorrespondenceCheckerBasedOnDistance(1.5 * voxel)],
            steps.RANSACConvergenceCriteria(100000, 0.999))
        steps.registration_icp(piece, pot, voxel, rough.transformation,
                               steps.TransformationEstimationPointToPlane())
    print("pair_ms", 1000 * (time.perf_counter() - start) / len(pairs))


if __name__ == "__main__":
    if sys.argv[1:2] == ["opencv"]:
        time_opencv(Path(sys.argv[2]))
    elif sys.argv[1:2] == ["open3d"]:
        split = sys.argv.index("--")
        time_open3d(sys.argv[2:split], sys.argv[split + 1:])
    else:
        sys.exit(__doc__)
