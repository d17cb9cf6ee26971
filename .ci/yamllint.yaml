extends: relaxed
rules:
  braces: disable
  brackets: disable
  colons: disable
  commas: disable
  indentation: disable
  line-length: disable
