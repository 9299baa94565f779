"""The scenario editor. It draws a draft and asks the engine what each gesture does to it."""
