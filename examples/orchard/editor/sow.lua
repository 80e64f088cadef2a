-- Tools > Sow plants a sapling for each metre that the pointer is dragged. Esc takes the stroke back.

local sapling = require("editor.sapling")

---@type number[]?
local last

---@param point number[]
---@return number
local function distanceFromLast(point)
  return last and math.sqrt((point[1] - last[1]) ^ 2 + (point[3] - last[3]) ^ 2) or math.huge
end

---@param event ToolEvent
local function sow(event)
  if event.point and distanceFromLast(event.point) >= 1 then
    last = event.point
    sapling.plant(last)
  end
end

local function lift()
  last = nil
end

editor.tool {
  name = "Sow",
  press = sow,
  drag = sow,
  release = lift,
  cancel = lift,
  guides = function(event)
    local point = event.point
    return point and { { from = point, to = { point[1], point[2] + 1, point[3] }, color = "#9be564" } }
  end,
}
