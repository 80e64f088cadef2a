-- For a gate with a timeline. While it is shut, only the hero's side is active, and the other costs a frame nothing.
-- Both are active in the saved scene, so that the editor shows them and bakes their light.

---@class Rooms: Script
---@field hero Entity
---@field walls Entity
---@field inside Entity
---@field outside Entity
local Rooms = { properties = {
  hero = { type = "entity" },
  walls = { type = "entity", help = "The parent of the brushes that roof the inside." },
  inside = { type = "entity", help = "It lies along the gate's -Z." },
  outside = { type = "entity" },
} }

local UP = vec3(0, 1, 0)

---@return boolean
function Rooms:isHeroInside()
  local place = self.hero:worldPosition()
  local roof = world:raycast(place + UP, UP)
  local isPastGate = self.entity:forward():dot(place - self.entity:worldPosition()) > 0
  return isPastGate and roof ~= nil and roof.parent == self.walls
end

function Rooms:onLateUpdate()
  local isOpen = self.entity.timeline.time > 0
  local isInside = self:isHeroInside()
  self.inside.active = isOpen or isInside
  self.outside.active = isOpen or not isInside
end

return Rooms
