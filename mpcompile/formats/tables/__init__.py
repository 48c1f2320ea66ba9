"""Tables as people save them: CSV, TSV, text, Markdown, LaTeX and Excel workbooks."""
