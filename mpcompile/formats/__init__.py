"""Files: tables, netlists, networks and exports."""
