"""The files of Team Operations."""
