import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ._encoding import Grid

SIDE = 32
"""The pixels of a square. Video encoders want a multiple of 16."""


def picture(grids: list[Grid]) -> NDArray[np.uint8]:
    """The grids side by side, a square apart."""
    height, width = len(grids[0]), len(grids[0][0])
    image = Image.new("RGB", (SIDE * ((width + 1) * len(grids) - 1), SIDE * height), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(SIDE * 0.6)
    for index, grid in enumerate(grids):
        for y, row in enumerate(grid):
            for x, (colour, label) in enumerate(row, index * (width + 1)):
                left, top = x * SIDE, y * SIDE
                pen.rectangle((left, top, left + SIDE - 1, top + SIDE - 1), colour, "white")
                pen.text((left + SIDE / 2, top + SIDE / 2), label, "black", font, anchor="mm")
    return np.array(image)
