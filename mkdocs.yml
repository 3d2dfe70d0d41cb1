site_name: ASJP Portal
site_url: !ENV [SITE_URL, null]
docs_dir: site
site_dir: _site

theme:
  name: null
  custom_dir: templates

plugins:
  - asjp-portal:
      # A file or folder, relative to this one, or a release: asjp, asjp-v20. Empty is the starter set.
      # Several are combined: [mine.xlsx, asjp]
      data:
      # Left empty, each setting is what an ASJP text file's header says, or else the default shown.
      synonyms:           # 2
      min_items:          # 28
      loans:              # drop; or keep
      extinction_cutoff:  # 1700; 0 keeps all lists
      classification:     # glottolog; or wals, ethnologue
      typology:           # none; or wals, or the path of a CLDF StructureDataset
      glottolog:          # none; or 5.1, or the path of glottolog-cldf
      items:              # 40; or 100, all, or a file with an item a line
      transcription:      # asjp; or ipa, to compare IPA segments
      tone:               # drop; or keep, to compare IPA segments and tones
      cognates:           # given if most words have a set; or detect
      written_in:         # ipa, americanist or asjp, for lists whose words do not show it
      roles:              # what a column, row, sheet or list is, such as [Italian=skip]
      # Which lists to show. Left empty, all.
      only: []            # IDs or codes
      only_from:          # a file of them
      family: []          # families or subgroups
      without: []         # proto, extinct, creole, artificial
      one_per_language:   # false
