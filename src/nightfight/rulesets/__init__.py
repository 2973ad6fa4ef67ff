"""The editions as TOML, and the loader that checks and layers them."""
