name: "Wide \uD801\uDC50"
languages: nb
overrideWidths: {Custom1: 0.2}
attributes: &shared {width: Regular}
rows:
  - numbers: 1 2 3
  - letters: [{type: base, spec: a, attributes: {width: Custom1}, moreKeys: "à,ä"}, [b, ж], $gap, "!text/keyspec_nordic_row2_10"]
    rowHeight: 1.5
    attributes: *shared
  - letters: [{type: case, normal: c, shifted: C}, d, "'", ch, "x|y", {type: gap}]
  - letters: $shift s t u $delete
  - bottom: $symbols e $space $enter
