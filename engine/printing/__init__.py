"""PDFs to print: a scenario's sheet and a battle's report. Import it late, as reportlab is slow to load."""
