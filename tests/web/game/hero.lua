-- Walks, tells of its state in each frame, and on a key does one of the things that the checks look at.
local Hero = {}

local commands = {
  l = function() input.lockMouse(true) end,
  f = function() screen.setFullscreen(true) end,
  k = function() storage.set("kept", storage.get("kept", 0) + 1) end,
  q = function() world:quit() end,
  c = function() world:find("Button").ui_button.text = "关卡" end,
  x = function() while true do math.sin(1) end end,
}

local function show(name, ...)
  print(name .. " " .. table.concat({ ... }, " "))
end

function Hero:onStart()
  self.looked = 0
  self.turned = 0
end

function Hero:onUpdate()
  self.entity:walk(input.direction("right", "forward") * 3)
  if input.pressed("jump") and self.entity:isGrounded() then self.entity:jump(5) end

  for key, command in pairs(commands) do
    if input.pressed(key) then command() end
  end
  if input.pressed("escape") then print("escape") end

  local hero, crate = self.entity:worldPosition(), world:find("Crate"):worldPosition()
  self.looked = self.looked + input.mouseMovement().x
  self.turned = self.turned + input.wheel()
  show("state", hero.x, hero.y, hero.z, crate.x, crate.y, crate.z, self.entity.animator.time, world.time)
  show("screen", screen.size().x, screen.size().y, screen.isFullscreen() and 1 or 0)
  show("mouse", self.looked, self.turned)
  show("kept", storage.get("kept", 0))
end

return Hero
