"""Pictures every screen in each language and size, and lists the text that is too small, cut or overlaps.

    python tests/benchmarks/screens.py FOLDER [VISIT...]

The visits are those of `tests/visits.py`. It needs no display.
"""

import os
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])
SIZES = (1280, 720), (1920, 1080)


def main(folder, *names):
    import pygame
    from PIL import Image

    from engine.text.locales import LANGUAGES
    from tests.proofreading import proofread
    from tests.visits import VISITS, Visitor

    def resize(size):
        pygame.display.set_mode(size)
        window.post(pygame.WINDOWSIZECHANGED)

    window, stops, found = Visitor(), 0, {}
    Path(folder).mkdir(parents=True, exist_ok=True)
    for visit in (visit for visit in VISITS if visit.__name__ in names or not names):
        for stop in window.stops(visit):
            stops, name = stops + 1, re.sub(r"\W+", "-", stop.name).strip("-").lower()
            for size in SIZES[::-1]:
                resize(size)
                for code in LANGUAGES:
                    proof = proofread(window.app, partial(window.speak, code, stop))
                    picture = Image.frombytes("RGB", size, pygame.image.tobytes(window.app.surface, "RGB"))
                    picture.save(
                        Path(folder, f"{name}.{code}.{size[1]}.png"), compress_level=1
                    )  # pygame's PNGs are slow
                    for fault in proof.faults:
                        if found.setdefault(fault, (name, code, size)) == (name, code, size):
                            print(f"{name} {code} {size[1]}: {fault}", flush=True)
    print(f"{stops} screens, {len(found)} faults")
    return bool(found)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            INCHWISE_HOME=home, INCHWISE_LANG="en", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
        )
        sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
