"""A small scene graph: nodes in inches, a camera, cached layers and tweens."""
