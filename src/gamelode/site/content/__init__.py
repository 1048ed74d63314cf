"""The data scripts and pictures that the pages load on demand."""
