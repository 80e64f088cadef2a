-- A rule of this project, which the Problems panel and `diorama check` both report.

editor.check {
  name = "Mortals have names",
  severity = "warning",
  run = function(report)
    for _, id in ipairs(editor.entities("mortal")) do
      if editor.get(id, "name") == "" then
        report(id, "the game announces deaths by name", "give it a name")
      end
    end
  end,
}
