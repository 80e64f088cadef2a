-- What the command and the tool both plant.

local sapling = {}

---@param point number[]
---@param parent? string
---@return string id
function sapling.plant(point, parent)
  return editor.create {
    name = "Sapling",
    parent = parent,
    policies = { "render" },
    components = {
      transform = { position = { point[1], point[2] + 0.5, point[3] }, scale = { 0.2, 1, 0.2 } },
      mesh = { source = "builtin:cylinder" },
      material = { color = "#6b8f3c" },
    },
  }
end

return sapling
