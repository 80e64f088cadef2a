-- Switches off what is slow without a graphics card, when frames stay long or the player clicks a button named Detail.

local settings = require "scripts.settings"

---@class Detail: Script
---@field sun Entity
---@field extras Entity[]
---@field buttons Entity[]
local Detail = { properties = {
  sun = { type = "entity", help = "At low detail it casts no shadows." },
  extras = { type = "list", of = "entity", help = "At low detail they are inactive." },
  buttons = { type = "list", of = "entity", help = "Their labels show the choice." },
} }

local LONG_FRAME = 0.09 -- Seconds.
local PATIENCE = 6 -- Long frames in a row.

function Detail:apply()
  local isHigh = settings.detail ~= "low"
  self.sun.light.shadows = isHigh
  for _, extra in ipairs(self.extras) do
    extra.active = isHigh
  end
  for _, button in ipairs(self.buttons) do
    button.ui_button.text = isHigh and "Detail: high" or "Detail: low"
  end
end

function Detail:onStart()
  self.longFrames = 0
  self:apply()
end

function Detail:onUpdate()
  self.longFrames = world.realDt > LONG_FRAME and self.longFrames + 1 or 0
  if self.longFrames == PATIENCE and not settings.detail then
    settings.detail = "low"
    self:apply()
  end
end

---@param button Entity
function Detail:onClick(button)
  if button.name == "Detail" then
    settings.detail = settings.detail == "low" and "high" or "low"
    self:apply()
  end
end

return Detail
