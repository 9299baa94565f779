"""Forms and sentences that are edited by mouse, for the scenario editor and for the builders."""
