site_name: ASJP Portal
docs_dir: site
site_dir: _site

theme:
  name: null
  custom_dir: templates

plugins:
  - asjp-portal:
      # A file or folder, relative to this one, or a release: asjp, asjp-v20. Empty is the starter set.
      data:
      # Left empty, each setting is what an ASJP text file's header says, or else the default shown.
      synonyms:           # 2
      min_items:          # 28
      loans:              # drop; or keep
      extinction_cutoff:  # 1700; 0 keeps all lists
      classification:     # glottolog; or wals, ethnologue

markdown_extensions:
  - attr_list
  - md_in_html

validation:
  links:
    # Prose links to the data pages, which the plugin writes past MkDocs.
    unrecognized_links: ignore
