"""What has been built under `out`, as the site and the database read it."""
