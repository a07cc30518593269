"""The campaign's world: pages, links, secrets, maps, and Markdown folders in and out."""
