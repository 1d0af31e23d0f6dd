version: 1
operator: &name The Lab
contact: swipes@example.org
purpose: *name
minimum_age: 18
licence: CC0-1.0
retention_days: unlimited
layouts: [qwerty]
languages: [en, pl]
prompts:
  - {file: named.txt, language: en, source: Tests, licence: CC0}
starter_prompts: false
lexicon_words: yes
quota: 100
goal: 50000
storage_mb: 20
texts: named.txt
