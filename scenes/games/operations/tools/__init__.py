"""One mouse tool for each kind of decision. A tool proposes; the engine checks."""
