---Is picked when the picker comes close.
---@class Apple: Script
---@field picker Entity?
local Apple = { properties = { picker = { type = "entity" } } }

function Apple:onUpdate()
  if self.picker and self.picker.valid and self.picker:worldPosition():distance(self.entity:worldPosition()) < 0.9 then
    world:publish { "picked" }
    self.entity:destroy()
  end
end

return Apple
