-- Switches off what is slow without a graphics card, when frames stay long or the player clicks a button named Detail.
-- At low detail it also draws as many pixels as the computer can keep up with.

local settings = require "scripts.settings"

---@class Detail: Script
---@field camera Entity
---@field sun Entity
---@field extras Entity[]
---@field buttons Entity[]
local Detail = { properties = {
  camera = { type = "entity", help = "At low detail it draws fewer pixels." },
  sun = { type = "entity", help = "At low detail it casts no shadows." },
  extras = { type = "list", of = "entity", help = "At low detail they are inactive." },
  buttons = { type = "list", of = "entity", help = "Their labels show the choice." },
} }

local LONG_FRAME = 0.09 -- Seconds.
local PATIENCE = 4 -- Long frames in a row.
local WANTED_FRAME = 0.05 -- Seconds, at low detail.
local LEAST_SCALE = 0.3

function Detail:apply()
  local isHigh = settings.detail ~= "low"
  self.camera.camera.antialias = isHigh
  self.camera.camera.render_scale = isHigh and 1 or 0.5
  self.sun.light.shadows = isHigh
  for _, extra in ipairs(self.extras) do
    extra.active = isHigh
  end
  for _, button in ipairs(self.buttons) do
    button.ui_button.text = isHigh and "Detail: high" or "Detail: low"
  end
end

-- In steps, and seldom, because each change makes new pictures.
function Detail:fitScale()
  self.seconds, self.frames = self.seconds + world.realDt, self.frames + 1
  if self.seconds < 1 then return end

  local camera, mean = self.camera.camera, self.seconds / self.frames
  if mean > WANTED_FRAME * 1.2 then
    camera.render_scale = math.max(camera.render_scale - 0.05, LEAST_SCALE)
  elseif mean < WANTED_FRAME * 0.7 then
    camera.render_scale = math.min(camera.render_scale + 0.05, 1)
  end
  self.seconds, self.frames = 0, 0
end

function Detail:onStart()
  self.longFrames, self.seconds, self.frames = 0, 0, 0
  self:apply()
end

function Detail:onUpdate()
  self.longFrames = world.realDt > LONG_FRAME and self.longFrames + 1 or 0
  if self.longFrames == PATIENCE and not settings.detail then
    settings.detail = "low"
    self:apply()
  end

  if settings.detail == "low" then self:fitScale() end
end

---@param button Entity
function Detail:onClick(button)
  if button.name == "Detail" then
    settings.detail = settings.detail == "low" and "high" or "low"
    self:apply()
  end
end

return Detail
