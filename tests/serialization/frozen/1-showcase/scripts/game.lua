-- Goes from screen to screen. Each is a child of this entity, and only one is active at a time.

---@class Game: Script
---@field hero Entity
---@field camera Entity
---@field ending Entity
local Game = { properties = {
  hero = { type = "entity" },
  camera = { type = "entity", help = "It follows the hero. The screens Title and Won have their own." },
  ending = { type = "entity", help = "Where the hero stands when the game is won." },
} }

---@param screen "Title"|"Playing"|"Paused"|"Won"|"Lost"
function Game:show(screen)
  self.screen = screen
  for _, child in ipairs(self.entity:children()) do
    child.active = child.name == screen
  end

  local frozen = screen == "Paused" or screen == "Lost"
  world.timeScale = frozen and 0 or 1
  audio.setPaused("effects", frozen)
  input.lockMouse(screen == "Playing")
  self.camera.active = screen == "Playing" or frozen
  self.hero:script("scripts/hero.lua").enabled = screen == "Playing"
end

function Game:onStart()
  self.outcomes = world:subscribe { "game.over" }
  self:show("Title")
end

function Game:win()
  self:show("Won")
  self.hero.transform.position = self.ending:worldPosition()
  self.hero.transform.rotation = self.ending:worldRotation()
  self.hero:crossFade("cheer")
end

function Game:onUpdate()
  for message in self.outcomes:each() do
    if message[2] == "won" then
      self:win()
    else
      self:show("Lost")
    end
  end

  -- A browser and the editor free the mouse at Escape, and only a click can take it back.
  if self.screen == "Playing" and input.pressed("mouse_left") then
    input.lockMouse(true)
  end

  if self.screen == "Playing" and input.pressed("pause") then
    self:show("Paused")
  elseif self.screen == "Paused" and input.pressed("pause") then
    self:show("Playing")
  end
end

---@param button Entity
function Game:onClick(button)
  audio.play("sounds/click.wav", { volume = 0.8, bus = "music" }) -- The effects may be paused.
  if button.name == "Play" or button.name == "Resume" then
    self:show("Playing")
  elseif button.name == "Restart" then
    world:load("main.scene.json")
  elseif button.name == "Quit" then
    world:quit()
  end
end

return Game
