"""Make land.zip from land-10m.json of the npm package world-atlas 2.0.2 (Natural Earth, public domain).

python data/make_land.py PATH/land-10m.json
"""

import sys
import zipfile
from pathlib import Path

import geopandas
import numpy as np
import shapely

TOLERANCE = 0.03
GRID = 0.01
# Atolls would vanish in simplification, and languages are spoken on them.
ISLET_RADIUS = 0.02


def unwrapped(ring: shapely.LinearRing) -> shapely.Geometry:
    """The source's rings lie on a sphere, and jump where they cross 180 degrees."""
    points = np.array(ring.coords)
    points[:, 0] = np.unwrap(points[:, 0], period=360)
    return shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)


def main(source: str) -> None:
    pieces = []
    for polygon in geopandas.read_file(source, on_invalid="fix").explode().geometry:
        if polygon.is_empty or polygon.bounds[3] < -60:
            continue
        land = unwrapped(polygon.exterior).difference(
            shapely.union_all(list(map(unwrapped, polygon.interiors)))
        )
        simple = shapely.set_precision(land.simplify(TOLERANCE), GRID)
        if simple.area < ISLET_RADIUS**2:
            if abs(polygon.bounds[1]) > 30:
                continue
            simple = shapely.set_precision(
                shapely.Point(polygon.exterior.coords[0]).buffer(ISLET_RADIUS, 1), GRID
            )
        pieces.append(simple)
    frame = geopandas.GeoDataFrame(geometry=[shapely.MultiPolygon(list(shapely.get_parts(pieces)))], crs=4326)
    with zipfile.ZipFile(
        Path(__file__).with_name("land.zip"), "w", zipfile.ZIP_DEFLATED, compresslevel=9
    ) as out:
        out.writestr("land.geojson", frame.to_json(separators=(",", ":")))


if __name__ == "__main__":
    main(*sys.argv[1:])
