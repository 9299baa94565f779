"""The steps that both editions share: each file has a controller and the decisions it asks."""
