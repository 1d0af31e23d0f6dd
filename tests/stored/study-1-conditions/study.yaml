version: 1
operator: A lab
contact: lab@example.org
purpose: Comparing two layouts
minimum_age: 18
licence: CC0-1.0
retention_days: unlimited
prompts:
  - {file: prompts.txt, language: qaa, source: A test, licence: MIT}
task: transcription
conditions:
  - name: Wide
    board_width: 390
    board_height: 160
    layout:
      keys:
        - {letter: a, cx: 0.25, cy: 0.5, rx: 0.25, ry: 0.5}
        - {letter: h, cx: 0.75, cy: 0.5, rx: 0.25, ry: 0.5}
  - name: Mirrored
    language: qaa
    layout:
      keys:
        - {letter: h, cx: 0.25, cy: 0.5, rx: 0.25, ry: 0.5}
        - {letter: a, cx: 0.75, cy: 0.5, rx: 0.25, ry: 0.5}
blocks: 1
phrases: 1
practice: 1
order: balanced
