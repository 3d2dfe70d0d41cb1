site_name: My word lists
# The public address, for the sitemap and the 404 page. The GitHub workflow fills it in; or write it here.
site_url: !ENV [SITE_URL, null]
# Your own pages and images. A file here replaces the portal's file of the same name, such as index.md.
docs_dir: site
site_dir: _site

theme:
  name: null
  # A file here replaces the portal's template of the same name.
  custom_dir: templates

plugins:
  - asjp-portal:
      # A table, a CLDF word list or an ASJP text file. To see your lists among ASJP's: [lists.xlsx, asjp]
      data: lists.xlsx
      tone:               # drop; or keep, to compare IPA segments and tones
      cognates:           # given if most words have a set; or detect
      written_in:         # ipa, americanist or asjp, for lists whose words do not show it
      roles:              # what a column, row, sheet or list is, such as [Italian=skip]

      logo:               # an image under site/, such as logo.png
      colour:             # of links and buttons, in quotes: "#0f6467"
      dark_colour:        # the same on a dark background: "#72cdc8"
      citation:           # how to cite your portal, in quotes

      # Left empty, each setting has the default shown.
      items:              # 40; or 100, all, or a file with an item a line
      synonyms:           # 2
      min_items:          # 28
      loans:              # drop; or keep
      extinction_cutoff:  # 1700; 0 keeps all lists
      classification:     # glottolog; or wals, ethnologue
      transcription:      # asjp; or ipa, to compare IPA segments
      typology:           # wals, or the path of a CLDF StructureDataset
      glottolog:          # 5.1, or the path of glottolog-cldf
      family: []          # show only these families of the database, such as [Uralic, Turkic]
