"""Pictures made in code."""

from PIL import Image

GREEN, PURPLE = (0, 200, 0), (200, 0, 200)


def halves(size=(80, 40), left=GREEN, right=PURPLE):
    image = Image.new("RGB", size, right)
    image.paste(left, (0, 0, size[0] // 2, size[1]))
    return image


def painted(path, colour=GREEN, right=None, size=(80, 40)):
    path.parent.mkdir(parents=True, exist_ok=True)
    halves(size, colour, right or colour).save(path)
    return path


def is_like(colour, wanted, slack=16):
    return all(abs(a - b) <= slack for a, b in zip(tuple(colour)[:3], wanted, strict=True))
