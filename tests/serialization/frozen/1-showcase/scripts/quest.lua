-- Counts the crystals, and keeps the HUD up to date.

---@class Quest: Script
---@field hero Entity
---@field hints string[]
local Quest = { properties = {
  hero = { type = "entity" },
  hints = { type = "list", of = "string", help = "One for each crystal. Taking the last one wins the game." },
} }

local DIM = color(0.1, 0.1, 0.16, 0.55)

---@param row Entity
---@param count integer How many of its icons are lit.
---@param lit Color
local function fill(row, count, lit)
  for index, icon in ipairs(row:children()) do
    icon.ui_image.color = index <= count and lit or DIM
  end
end

function Quest:onStart()
  self.found = 0
  self.taken = world:subscribe { "treasure.taken" }
end

function Quest:onUpdate()
  for _ in self.taken:each() do
    self.found = self.found + 1
    audio.play("sounds/crystal.wav", { volume = 0.6 })
    if self.found == #self.hints then
      world:publish { "game.over", "won" }
    end
  end

  fill(self.entity:find("Crystals"), self.found, color(0.45, 0.92, 1))
  fill(self.entity:find("Hearts"), self.hero:script("scripts/health.lua").hearts, color(1, 0.36, 0.33))
  self.entity:find("Hint").ui_text.text = self.hints[self.found + 1] or ""
end

return Quest
