"""The forms of a trace: time table, spike raster and value change dump."""
