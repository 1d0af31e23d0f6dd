version: 1
operator: A lab
contact: lab@example.org
purpose: Testing
minimum_age: 18
licence: MIT
retention_days: 30
languages: [en]
task: transcription
conditions:
  - qwerty
  - name: Small
    language: en
    board_width: 300
    board_height: 140
    layout: {keys: [{letter: a, cx: 0.25, cy: 0.5, rx: 0.25, ry: 0.5}, {letter: h, cx: 0.75, cy: 0.5, rx: 0.25, ry: 0.5}]}
blocks: 2
phrases: 3
practice: 0
order: fixed
