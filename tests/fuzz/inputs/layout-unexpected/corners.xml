<?xml version="1.0" encoding="utf-8"?>
<keyboard name="A &amp; B" script="latin" width="6" bottom_row="false">
  <row><key key0="a" shift="1"/><key key0="b" width="2" key3="ж" key4="loc ф"/><key c="\?" ne="&#233;"/></row>
  <row height="2" shift="0.5" scale="5"><key c="d"/><key c="h"/><key c="ß"/><key c="e"/><key c="s"/><key c="backspace"/></row>
</keyboard>
