-- Tools > Plant a Row asks for its parameters, and plants that many saplings in one undo step.

local sapling = require("editor.sapling")

editor.command {
  name = "Plant a Row",
  help = "Plants saplings along X, on whatever lies below each.",
  parameters = {
    count = { default = 5, type = "integer", min = 1, max = 200 },
    start = { default = { 0, 0, 0 }, unit = "m" },
    spacing = { default = 2, min = 0.1, unit = "m" },
  },
  run = function(given)
    local row = editor.create { name = "Row", policies = { "spatial" } }
    for index = 0, given.count - 1 do
      local x, z = given.start[1] + index * given.spacing, given.start[3]
      local _, point = editor.raycast({ x, 100, z }, { 0, -1, 0 }, nil, row)
      sapling.plant(point or { x, given.start[2], z }, row)
    end
    editor.select { row }
  end,
}
