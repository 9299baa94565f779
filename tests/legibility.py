"""Measures of how readable the table is, for the tests and the benchmark."""

from itertools import product

from pygame import Rect

from scenes.ui.pen import to_pixels

_SAMPLES = 9


def acting_widths(screen, since):
    """For each move, charge, attack or spell from that event on: the pixels across a 25 mm base."""
    camera, widths = screen.table.camera, []
    for passage in reversed(screen.playback.story.passages):
        if passage.start < since:
            break
        if passage.deeds and passage.deeds[0].actors:
            models = [screen.playback.state.models[model] for model in passage.deeds[0].actors]
            places = [model.position for model in models if model.on_table] or passage.deeds[0].points
            if places:
                is_seen = any(camera.viewport.collidepoint(camera.to_screen(place)) for place in places)
                widths.append(camera.scale * 25 / 25.4 * is_seen)
    return widths


def table_share(app):
    screen = app.stack[0]
    view, layout = screen.table.camera.viewport, screen.layout
    panels = [rect for name, rect in layout._asdict().items() if name not in ("table", "overview")]
    panels += [screen._shelf_panel.rect, *[layout.overview] * screen.overview.is_shown]
    over = [to_pixels(rect, app.scale) for rect in panels] + [
        Rect(button.rect) for button in app.widgets.buttons
    ]
    hidden = sum(part.width * part.height for part in (view.clip(rect) for rect in over))
    return (view.width * view.height - hidden) / (app.surface.width * app.surface.height)


def covered_models(table):
    """Those with more than a third of their base under the labels and badges of the last frame."""
    camera, covered = table.camera, set()
    for model in table.standing():
        shape = model.shape.at(table.gliding.get(model.id, model.shape.centre))
        west, south, east, north = shape.bounds
        box = Rect(
            camera.to_screen((west, north)), ((east - west) * camera.scale, (north - south) * camera.scale)
        )
        if not (near := box.collideobjectsall(table.labelled)):
            continue
        shares = [(step + 0.5) / _SAMPLES for step in range(_SAMPLES)]
        grid = ((west + (east - west) * a, south + (north - south) * b) for a, b in product(shares, shares))
        pixels = [camera.to_screen(point) for point in grid if shape.distance(*point) <= 0]
        if 3 * sum(any(rect.collidepoint(pixel) for rect in near) for pixel in pixels) > len(pixels):
            covered.add(model.id)
    return covered
