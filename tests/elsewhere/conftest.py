from built_site import address, site  # noqa: F401
