"""The plots of a training run. Each draws on axes that it is given."""
