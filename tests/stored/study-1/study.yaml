# A study file of version 1, with every field. Every release must read it alike.
version: 1
operator: The Language Lab, Example University
contact: swipes@example.org
purpose: Making swipe typing better
minimum_age: 16
licence: CC-BY-4.0
retention_days: 730
layouts: [board.json]
languages: [qaa]
prompts:
  - {file: prompts.txt, language: qaa, source: A test, licence: CC0-1.0}
starter_prompts: false
lexicon_words: false
quota: 500
goal: 50000
storage_mb: 100
texts: texts.json
