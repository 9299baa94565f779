"""pygame_gui's file dialog, made fit for people who are not programmers."""

from __future__ import annotations

import pygame
import pygame_gui
from pygame_gui.core import ObjectID
from pygame_gui.windows import UIFileDialog

from engine.core.errors import BadInput
from engine.files.disk import reason
from scenes.ui.words import tr


class FileDialog(UIFileDialog):
    """Without hidden folders, which would fill a home folder's first page, or names that cannot be drawn."""

    def update_current_file_list(self, should_try_again: bool = True) -> None:
        super().update_current_file_list(should_try_again)
        rows = self.current_file_list or ()
        self.current_file_list = [row for row in rows if row[0][0] != "." and row[0].isprintable()]

    def word_buttons(self, scale: float) -> None:
        """pygame_gui's own are tiny glyphs, and keep their size in a large window."""
        self.delete_button.kill()  # choosing a file is no time to be deleting one
        self.refresh_button.kill()
        width, height = self.get_container().get_size()
        gap, tall, wide = round(8 * scale), round(30 * scale), round(150 * scale)
        ways = (self.parent_directory_button, tr("Folder above")), (self.home_button, tr("Home folder"))
        for place, (button, label) in enumerate(ways):
            button.change_object_id(ObjectID(None, "@plain0"))
            button.set_text(label)
            button.tool_tip_text = None
            button.set_dimensions((wide, tall))
            button.set_relative_position((10 + place * (wide + gap), gap))
        self.file_path_text_line.set_dimensions((width - 20, tall))
        self.file_path_text_line.set_relative_position((10, tall + 2 * gap))
        self.file_selection_list.set_dimensions((width - 20, height - 3 * tall - 5 * gap))
        self.file_selection_list.set_relative_position((10, 2 * tall + 3 * gap))
        for button in (self.cancel_button, self.ok_button):
            button.set_dimensions((wide, tall))
            button.set_relative_position((-10 - wide, -tall - gap))

    def process_event(self, event: pygame.Event) -> bool:
        """A double click on a file opens it, as does Enter after its name."""
        try:
            handled = super().process_event(event)
        except (OSError, ValueError) as fault:
            self.current_directory_path, self.current_file_path = self.last_valid_directory_path, None
            self.ok_button.disable()
            raise BadInput(tr("no file can have that name ({fault})", fault=reason(fault))) from None
        if event.type == pygame_gui.UI_SELECTION_LIST_DOUBLE_CLICKED_SELECTION:
            opening = event.ui_element is self.file_selection_list
        else:
            opening = (
                event.type == pygame_gui.UI_TEXT_ENTRY_FINISHED
                and event.ui_element is self.file_path_text_line
            )
        if opening and self.ok_button.is_enabled:
            pygame.event.post(pygame.Event(pygame_gui.UI_BUTTON_PRESSED, ui_element=self.ok_button))
        return handled
