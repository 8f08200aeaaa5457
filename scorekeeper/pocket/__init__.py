"""The app on a phone with no server: `site` writes the static site, and `phone` runs inside its worker."""
